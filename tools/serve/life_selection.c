/* The commands of /api/life that work on a rectangle of cells. */
#include <string.h>

#include "life.h"
#include "life/motion.h"
#include "life/world.h"

enum { MOST_SELECTED_CELLS = 1 << 24 };

/* A byte for each cell. The message only counts them against the server's memory. */
typedef struct window {
    lf_box box;
    message *store;
    uint8_t *cells;
} window;

/* Its cells start empty. Free `store` after a failure too. */
static lf_status make_window(life_table *table, lf_box box, window *made, lf_error *error) {
    *made = (window){box};
    if (lf_box_area(box) > MOST_SELECTED_CELLS) {
        table->link.cause = "selection";
        return LF_FAIL(error, LF_ERROR_INPUT, "a selection can have up to 2^24 cells");
    }
    size_t size = (size_t)lf_box_area(box);
    made->store = message_new(table->line.allowed);
    made->cells = made->store ? message_extend(made->store, size) : NULL;
    if (!made->cells) return LF_FAIL_NO_MEMORY(error);
    memset(made->cells, 0, size);
    return LF_OK;
}

static lf_status read_window(life_table *table, const lf_world *world, lf_box box, window *made,
                             lf_error *error) {
    LF_TRY(make_window(table, box, made, error));
    return lf_world_read_window(world, box, made->cells, error);
}

static lf_status check_inside(life_table *table, lf_box box, lf_error *error) {
    if (lf_box_holds(lf_extent_of(lf_world_topology(life_now(table))), box)) return LF_OK;
    table->link.cause = "outside";
    return LF_FAIL(error, LF_ERROR_INPUT, "these cells would reach past the world's edges");
}

static lf_status read_box(life_table *table, const api_command *command, lf_box *box,
                          lf_error *error) {
    const json_t *corners = json_object_get(command->fields, "box");
    int64_t *fields[] = {&box->xmin, &box->ymin, &box->xmax, &box->ymax};
    for (size_t i = 0; i < 4; i++)
        LF_TRY(api_integer(json_array_get(corners, i), "a corner of the box",
                           i < 2 ? -LF_MAX_COORDINATE : *fields[i - 2], LF_MAX_COORDINATE,
                           fields[i], error));
    return check_inside(table, *box, error);
}

static lf_status make_world_of(const life_table *table, const window *part, lf_world **world,
                               lf_error *error) {
    lf_box box = lf_box_moved(part->box, -part->box.xmin, -part->box.ymin);
    LF_TRY(lf_world_create(world, box.xmax + 1, box.ymax + 1, &table->settings, error));
    LF_TRY(lf_world_use_rule(*world, lf_world_any_rule(life_now(table)), error));
    LF_TRY(lf_world_write_window(*world, box, part->cells, error));
    lf_world_set_edges(*world, LF_EDGES_INFINITE, NULL);
    return LF_OK;
}

lf_status life_read_selection(life_table *table, const api_command *command, lf_world **copy,
                              lf_error *error) {
    lf_box box;
    window part = {0};
    *copy = NULL;
    LF_TRY(read_box(table, command, &box, error));
    lf_status status = read_window(table, life_now(table), box, &part, error);
    if (status == LF_OK) status = make_world_of(table, &part, copy, error);
    message_free(part.store);
    return lf_world_keep_if(status, copy);
}

lf_status life_copy(life_table *table, const api_command *command, lf_error *error) {
    lf_world *copy = NULL;
    LF_TRY(life_read_selection(table, command, &copy, error));
    message *note = api_reply(&table->link, "copy", json_object());
    lf_status status = life_write(table, copy, LF_FORMAT_RLE, note, UINT64_MAX, error);
    lf_world_free(copy);
    return api_send_if(&table->link, note, status);
}

static lf_status write_window(life_table *table, const window *part, lf_error *error) {
    lf_world *world = NULL;
    LF_TRY(timeline_edit(&table->line, true, &world, error));
    return lf_world_write_window(world, part->box, part->cells, error);
}

static lf_status erase(life_table *table, lf_box box, lf_error *error) {
    window empty;
    lf_status status = make_window(table, box, &empty, error);
    if (status == LF_OK) status = write_window(table, &empty, error);
    message_free(empty.store);
    return status;
}

lf_status life_erase(life_table *table, const api_command *command, lf_error *error) {
    lf_box box;
    LF_TRY(read_box(table, command, &box, error));
    return erase(table, box, error);
}

/* Lays the live cells of another world's box over this one, from (x, y) on, and says where. */
static lf_status lay_over(life_table *table, const lf_world *from, lf_box box, int64_t x, int64_t y,
                          lf_error *error) {
    window above = {0};
    window below = {0};
    lf_status status = read_window(table, from, box, &above, error);
    if (status == LF_OK) {
        box = (lf_box){x, y, x + (box.xmax - box.xmin), y + (box.ymax - box.ymin)};
        status = check_inside(table, box, error);
    }
    if (status == LF_OK) status = read_window(table, life_now(table), box, &below, error);
    for (size_t i = 0; status == LF_OK && i < below.store->size; i++)
        if (above.cells[i]) below.cells[i] = above.cells[i];
    if (status == LF_OK) status = write_window(table, &below, error);
    message_free(above.store);
    message_free(below.store);
    LF_TRY(status);
    client_send(table->link.peer,
                api_reply(&table->link, "selection", json_pack("{so}", "box", api_box(box))));
    return LF_OK;
}

lf_status life_paste(life_table *table, const api_command *command, lf_error *error) {
    lf_box place;
    LF_TRY(read_box(table, command, &place, error));
    lf_world *pattern = NULL;
    LF_TRY(lf_world_parse(&pattern, command->file->bytes, command->file->size,
                          api_file_name(command), LF_FORMAT_AUTO, &table->settings, error));
    lf_box box;
    lf_status status = lf_world_bounding_box(pattern, &box)
                           ? lay_over(table, pattern, box, place.xmin, place.ymin, error)
                           : LF_FAIL(error, LF_ERROR_INPUT, "there are no live cells to paste");
    lf_world_free(pattern);
    return status;
}

static lf_status read_orientation(const api_command *command, lf_orientation *way,
                                  lf_error *error) {
    static const char *const names[] = {
        [LF_FLIP_X] = "flip_x", [LF_FLIP_Y] = "flip_y", [LF_TURN_90] = "clockwise"};
    for (size_t i = 0; i < LF_COUNT(names); i++) {
        *way = (lf_orientation)i;
        if (names[i] && strcmp(names[i], api_text(command, "way")) == 0) return LF_OK;
    }
    return LF_FAIL(error, LF_ERROR_INPUT, "way must be clockwise, flip_x or flip_y");
}

/* About its middle. Division rounds towards zero, so four turns end where they began. */
lf_status life_turn(life_table *table, const api_command *command, lf_error *error) {
    lf_orientation way;
    lf_box box;
    LF_TRY(read_orientation(command, &way, error));
    LF_TRY(read_box(table, command, &box, error));
    lf_world *part = NULL;
    lf_world *turned = NULL;
    LF_TRY(life_read_selection(table, command, &part, error));
    lf_box inner = lf_box_moved(box, -box.xmin, -box.ymin);
    int64_t shift = way == LF_TURN_90 ? (inner.xmax - inner.ymax) / 2 : 0;
    lf_status status = lf_world_transform(&turned, part, way, 0, 0, error);
    if (status == LF_OK) status = erase(table, box, error);
    if (status == LF_OK) {
        inner = lf_world_width(turned) > 0 ? lf_extent_of(lf_world_topology(turned))
                                           : lf_box_turned(inner, way);
        status = lay_over(table, turned, inner, box.xmin + shift, box.ymin - shift, error);
    }
    lf_world_free(part);
    lf_world_free(turned);
    return status;
}
