#include <string.h>

#include "common/program.h"
#include "life.h"
#include "life/rules/automaton.h"
#include "life/world.h"
#include "picture/life.h"

enum { MOST_RATE = 1000000000 };

typedef lf_status life_command(life_table *table, const api_command *command, lf_error *error);

static lf_status read_edges(const api_command *command, lf_edges *edges, lf_error *error) {
    for (*edges = LF_EDGES_DEAD; lf_edges_name(*edges); ++*edges)
        if (strcmp(api_text(command, "edges"), lf_edges_name(*edges)) == 0) return LF_OK;
    return LF_FAIL(error, LF_ERROR_INPUT, "edges must be dead, wrap or infinite");
}

static lf_status read_size(const life_table *table, const api_command *command, int64_t *width,
                           int64_t *height, lf_error *error) {
    LF_TRY(api_field(command, "width", 1, INT32_MAX, width, error));
    LF_TRY(api_field(command, "height", 1, INT32_MAX, height, error));
    return quota_check_cells(table->line.allowed, *width, *height, error);
}

/* Frees the world if `status` is a failure. */
static lf_status begin_with(life_table *table, lf_world *world, lf_status status, lf_error *error) {
    if (status == LF_OK)
        status = quota_check_cells(table->line.allowed, lf_world_width(world),
                                   lf_world_height(world), error);
    if (status != LF_OK) {
        lf_world_free(world);
        return status;
    }
    LF_TRY(timeline_begin(&table->line, world, error));
    table->is_playing = false;
    return LF_OK;
}

static lf_status do_new(life_table *table, const api_command *command, lf_error *error) {
    int64_t width = 0;
    int64_t height = 0;
    int64_t seed = 1;
    lf_edges edges;
    LF_TRY(read_size(table, command, &width, &height, error));
    LF_TRY(read_edges(command, &edges, error));
    if (json_object_get(command->fields, "seed"))
        LF_TRY(api_field(command, "seed", 0, INT64_MAX, &seed, error));
    const json_t *share = json_object_get(command->fields, "density");
    if (share && !json_is_number(share))
        return LF_FAIL(error, LF_ERROR_INPUT, "density must be a number from 0 to 1");
    double density = json_number_value(share);
    lf_world *world = NULL;
    lf_status status = lf_world_create(&world, width, height, &table->settings, error);
    if (status == LF_OK) status = lf_world_randomize(world, density, (uint64_t)seed, error);
    if (status == LF_OK) status = lf_world_set_edges(world, edges, error);
    if (status == LF_OK)
        status = lf_world_use_rule(world, lf_world_any_rule(table->line.world), error);
    return begin_with(table, world, status, error);
}

static lf_status do_open(life_table *table, const api_command *command, lf_error *error) {
    lf_world *world = NULL;
    lf_status status =
        lf_world_parse(&world, command->file->bytes, command->file->size, api_file_name(command),
                       LF_FORMAT_AUTO, &table->settings, error);
    return begin_with(table, world, status, error);
}

static lf_status do_rule(life_table *table, const api_command *command, lf_error *error) {
    lf_automaton *rule = NULL;
    LF_TRY(lf_automaton_parse(&rule, api_text(command, "rule"), error));
    lf_status status =
        quota_check_cells(table->line.allowed, rule->topology.width, rule->topology.height, error);
    if (status == LF_OK) status = lf_world_set_automaton(table->line.world, rule, error);
    lf_automaton_free(rule);
    LF_TRY(status);
    return timeline_edited(&table->line, error);
}

static lf_status do_edges(life_table *table, const api_command *command, lf_error *error) {
    lf_world *world = table->line.world;
    lf_edges edges;
    LF_TRY(read_edges(command, &edges, error));
    bool is_infinite = lf_world_edges(world) == LF_EDGES_INFINITE;
    if (edges != LF_EDGES_INFINITE && (is_infinite || json_object_get(command->fields, "width"))) {
        int64_t width = 0;
        int64_t height = 0;
        LF_TRY(read_size(table, command, &width, &height, error));
        LF_TRY(lf_world_resize(world, width, height, error));
    }
    lf_status status = lf_world_set_edges(world, edges, error);
    LF_TRY(timeline_edited(&table->line, error));
    return status;
}

static lf_status draw_cells(lf_world *world, const json_t *cells, bool alive, lf_error *error) {
    lf_box extent = lf_extent_of(lf_world_topology(world));
    for (size_t i = 0; i < json_array_size(cells); i++) {
        int64_t at[2];
        for (size_t axis = 0; axis < 2; axis++)
            LF_TRY(api_integer(json_array_get(json_array_get(cells, i), axis), "a cell's x or y",
                               -LF_MAX_COORDINATE, LF_MAX_COORDINATE, &at[axis], error));
        /* A stroke may run off the grid. */
        if (lf_box_holds(extent, (lf_box){at[0], at[1], at[0], at[1]}))
            LF_TRY(lf_world_set_cell(world, at[0], at[1], alive, error));
    }
    return LF_OK;
}

static lf_status do_draw(life_table *table, const api_command *command, lf_error *error) {
    const json_t *cells = json_object_get(command->fields, "cells");
    if (!json_is_array(cells)) return LF_FAIL(error, LF_ERROR_INPUT, "cells must be a list");
    bool alive = !json_is_false(json_object_get(command->fields, "alive"));
    LF_TRY(timeline_edited(&table->line, error));
    return draw_cells(table->line.world, cells, alive, error);
}

static lf_status do_play(life_table *table, const api_command *command, lf_error *error) {
    int64_t rate = 0;
    LF_TRY(api_field(command, "rate", 0, MOST_RATE, &rate, error));
    table->rate = rate;
    table->is_playing = true;
    table->due = lf_wall_seconds();
    table->slice = 1;
    return LF_OK;
}

static lf_status do_pause(life_table *table, const api_command *command, lf_error *error) {
    (void)command, (void)error;
    table->is_playing = false;
    return LF_OK;
}

static lf_status do_step(life_table *table, const api_command *command, lf_error *error) {
    int64_t now = (int64_t)lf_world_generation(table->line.world);
    int64_t by = 0;
    LF_TRY(api_field(command, "by", -(int64_t)LF_MAX_GENERATION, (int64_t)LF_MAX_GENERATION - now,
                     &by, error));
    table->is_playing = false;
    return life_go_to(table, now + by > 0 ? (uint64_t)(now + by) : 0, error);
}

static lf_status do_jump(life_table *table, const api_command *command, lf_error *error) {
    int64_t generation = 0;
    LF_TRY(api_field(command, "generation", 0, LF_MAX_GENERATION, &generation, error));
    table->is_playing = false;
    return life_go_to(table, (uint64_t)generation, error);
}

static lf_status do_reset(life_table *table, const api_command *command, lf_error *error) {
    (void)command;
    table->is_playing = false;
    lf_any_rule rule = *lf_world_any_rule(table->line.world);
    lf_topology grid = lf_world_topology(table->line.world);
    LF_TRY(timeline_reset(&table->line, error));
    /* The rule and a grid's edges are settings, which the user would not expect to go back. */
    lf_world *world = table->line.world;
    if (lf_is_grid(grid) && lf_world_edges(world) != LF_EDGES_INFINITE &&
        lf_topology_resize(&grid, lf_world_width(world), lf_world_height(world), NULL) == LF_OK)
        LF_TRY(lf_world_move(world, grid, 0, 0, error));
    LF_TRY(lf_world_use_rule(world, &rule, error));
    return timeline_edited(&table->line, error);
}

static lf_status do_save(life_table *table, const api_command *command, lf_error *error) {
    const char *format = api_text(command, "format");
    bool is_png = strcmp(format, "png") == 0;
    if (!is_png && strcmp(format, "rle") != 0 && strcmp(format, "mc") != 0)
        return LF_FAIL(error, LF_ERROR_INPUT, "format must be rle, mc or png");
    const lf_world *world = table->line.world;
    message *note = api_message(
        &table->link, json_pack("{ss ss so}", "type", "file", "format", format, "generation",
                                api_decimal((int64_t)lf_world_generation(world))));
    lf_output *output = NULL;
    lf_status status = message_status(note, error);
    if (status == LF_OK)
        status = lf_output_open_sink(&output, message_append, note, &table->settings, error);
    if (status == LF_OK)
        status = is_png
                     ? life_write_png(world, (picture_scale){0}, MOST_DEFAULT_SIDE, output, error)
                     : lf_world_write(world, output,
                                      format[0] == 'r' ? LF_FORMAT_RLE : LF_FORMAT_MC, error);
    if (status == LF_OK) status = lf_output_commit(output, error);
    lf_output_free(output);
    message_status(note, error);
    if (status == LF_OK)
        client_send(table->link.peer, note);
    else
        message_free(note);
    return status;
}

lf_status life_obey(life_table *table, const api_command *command, lf_error *error) {
    static const struct {
        const char *name;
        life_command *run;
    } commands[] = {{"new", do_new},     {"open", do_open}, {"rule", do_rule},
                    {"edges", do_edges}, {"draw", do_draw}, {"play", do_play},
                    {"pause", do_pause}, {"step", do_step}, {"jump", do_jump},
                    {"reset", do_reset}, {"save", do_save}};
    for (size_t i = 0; i < LF_COUNT(commands); i++)
        if (strcmp(command->name, commands[i].name) == 0)
            return commands[i].run(table, command, error);
    return api_unknown(command, error);
}
