/* What /api/life sends about a world: files, snapshots, and its census. */
#include <string.h>

#include "core/bits.h"
#include "life.h"
#include "picture/life.h"

/* Past this, macrocell is far smaller for all but a soup, and RLE takes long to find that out. */
enum { MOST_RLE_POPULATION = 1 << 22 };
enum { CENSUS_GENERATIONS = 100000, MOST_KINDS = 200, MOST_THUMBNAIL_CELLS = 2000 };

typedef struct bounded_message {
    message *note;
    uint64_t most_bytes;
} bounded_message;

static lf_status append_bounded(void *user, const void *bytes, size_t size) {
    const bounded_message *to = user;
    return to->note->size + size > to->most_bytes ? LF_ERROR_MEMORY
                                                  : message_append(to->note, bytes, size);
}

/* LF_FORMAT_AUTO is a picture here. */
lf_status life_write(const life_table *table, const lf_world *world, lf_format format,
                     message *note, uint64_t most_bytes, lf_error *error) {
    LF_TRY(message_status(note, error));
    bounded_message to = {note, most_bytes};
    lf_output *output = NULL;
    LF_TRY(lf_output_open_sink(&output, append_bounded, &to, &table->settings, error));
    lf_status status = format == LF_FORMAT_AUTO ? life_write_png(world, (picture_scale){0},
                                                                 MOST_DEFAULT_SIDE, output, error)
                                                : lf_world_write(world, output, format, error);
    if (status == LF_OK) status = lf_output_commit(output, error);
    lf_output_free(output);
    message_status(note, error);
    return status;
}

static lf_status send_file(life_table *table, const char *type, const lf_world *world,
                           lf_format format, uint64_t most_bytes, lf_error *error) {
    message *note = api_reply(
        &table->link, type,
        json_pack("{ss so}", "format", format == LF_FORMAT_AUTO ? "png" : lf_format_name(format),
                  "generation", api_decimal((int64_t)lf_world_generation(world))));
    if (note && most_bytes < UINT64_MAX) most_bytes += note->size;
    return api_send_if(&table->link, note,
                       life_write(table, world, format, note, most_bytes, error));
}

/* In the first format whose file this server would take back. */
static lf_status send_what_fits(life_table *table, const char *type, const lf_world *world,
                                bool prefers_bits, lf_error *error) {
    uint64_t most_bytes = table->line.allowed->message_bytes;
    bool has_bits = lf_world_width(world) > 0 && lf_world_states(world) == 2;
    bool is_crowded = lf_world_population(world) > MOST_RLE_POPULATION;
    const struct {
        lf_format format;
        bool suits;
    } ways[] = {{LF_FORMAT_PBM, has_bits && prefers_bits},
                {LF_FORMAT_RLE, !is_crowded || lf_world_width(world) > 0},
                {LF_FORMAT_MC, true},
                {LF_FORMAT_PBM, has_bits && !prefers_bits},
                {LF_FORMAT_RLE, is_crowded && lf_world_population(world) < most_bytes}};
    for (size_t i = 0; i < LF_COUNT(ways); i++) {
        if (!ways[i].suits) continue;
        lf_status status = send_file(table, type, world, ways[i].format, most_bytes, error);
        if (status == LF_OK || status == LF_CANCELLED) return status;
    }
    return LF_FAIL(error, LF_ERROR_MEMORY,
                   "the world's file would be over the limit of a message (--max-message)");
}

lf_status life_save(life_table *table, const api_command *command, lf_error *error) {
    const char *name = api_text(command, "format");
    const lf_world *world = life_now(table);
    lf_format format = strcmp(name, "rle") == 0   ? LF_FORMAT_RLE
                       : strcmp(name, "png") == 0 ? LF_FORMAT_AUTO
                                                  : LF_FORMAT_MC;
    if (strcmp(name, "auto") == 0) {
        lf_status status = send_what_fits(table, "file", world, false, error);
        if (status == LF_OK || status == LF_CANCELLED) return status;
    } else if (format == LF_FORMAT_MC && strcmp(name, "mc") != 0) {
        return LF_FAIL(error, LF_ERROR_INPUT, "format must be auto, rle, mc or png");
    }
    return send_file(table, "file", world, format, UINT64_MAX, error);
}

lf_status life_snapshot(life_table *table, const api_command *command, lf_error *error) {
    int mark = api_flag(command, "start") ? MARK_START : MARK_EDITED;
    const lf_world *world = timeline_world(&table->line, mark);
    return send_what_fits(table, "snapshot", world, lf_world_population(world) > 1000, error);
}

/* As x, y, x, y and so on. What grows has none. */
static json_t *thumbnail_of(const life_table *table, const char *apgcode) {
    lf_world *object = NULL;
    lf_cell cells[MOST_THUMBNAIL_CELLS];
    uint64_t count = 0;
    if (lf_world_from_apgcode(&object, apgcode, &table->settings, NULL) == LF_OK &&
        lf_world_list_cells(object, cells, LF_COUNT(cells), NULL) == LF_OK)
        count = lf_world_population(object);
    lf_world_free(object);
    json_t *numbers = json_array();
    for (uint64_t i = 0; i < count; i++) {
        json_array_append_new(numbers, json_integer(cells[i].x));
        json_array_append_new(numbers, json_integer(cells[i].y));
    }
    return numbers;
}

static void send_census(life_table *table, const lf_census *census) {
    lf_census_totals totals = lf_census_summary(census);
    json_t *kinds = json_array();
    for (uint64_t i = 0; i < totals.kinds && i < MOST_KINDS; i++) {
        lf_census_row row = lf_census_kind(census, i);
        json_array_append_new(kinds, json_pack("{ss ss sI so}", "apgcode", row.apgcode, "name",
                                               row.name, "count", (json_int_t)row.count, "cells",
                                               thumbnail_of(table, row.apgcode)));
    }
    client_send(table->link.peer, api_reply(&table->link, "census",
                                            json_pack("{so sI sI sb}", "kinds", kinds, "kind_count",
                                                      (json_int_t)totals.kinds, "lifespan",
                                                      (json_int_t)totals.longest_lifespan,
                                                      "settles", totals.unsettled == 0)));
}

lf_status life_census(life_table *table, const api_command *command, lf_error *error) {
    lf_world *part = NULL;
    if (json_object_get(command->fields, "box"))
        LF_TRY(life_read_selection(table, command, &part, error));
    lf_census *census = NULL;
    table->may_give_way = true;
    lf_status status =
        lf_census_of_world(&census, part ? part : life_now(table), CENSUS_GENERATIONS, error);
    table->may_give_way = false;
    if (status == LF_OK) send_census(table, census);
    lf_census_free(census);
    lf_world_free(part);
    return status;
}
