#include <string.h>

#include "common/program.h"
#include "life.h"
#include "life/rules/automaton.h"
#include "life/world.h"

enum { MOST_RATE = 1000000000 };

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
static lf_status begin_with(life_table *table, const api_command *command, lf_world *world,
                            lf_status status, lf_error *error) {
    if (status == LF_OK)
        status = quota_check_cells(table->line.allowed, lf_world_width(world),
                                   lf_world_height(world), error);
    if (status != LF_OK) {
        lf_world_free(world);
        return status;
    }
    LF_TRY(timeline_put(&table->line, world, !api_flag(command, "keeps_start"), error));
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
        status = lf_world_use_rule(world, lf_world_any_rule(life_now(table)), error);
    return begin_with(table, command, world, status, error);
}

static lf_status do_open(life_table *table, const api_command *command, lf_error *error) {
    lf_world *world = NULL;
    lf_status status =
        lf_world_parse(&world, command->file->bytes, command->file->size, api_file_name(command),
                       LF_FORMAT_AUTO, &table->settings, error);
    return begin_with(table, command, world, status, error);
}

static lf_status do_rule(life_table *table, const api_command *command, lf_error *error) {
    lf_automaton *rule = NULL;
    LF_TRY(lf_automaton_parse(&rule, api_text(command, "rule"), error));
    lf_status status =
        quota_check_cells(table->line.allowed, rule->topology.width, rule->topology.height, error);
    lf_world *world = NULL;
    if (status == LF_OK) status = timeline_edit(&table->line, false, &world, error);
    if (status == LF_OK) status = lf_world_set_automaton(world, rule, error);
    lf_automaton_free(rule);
    return status;
}

static lf_status do_edges(life_table *table, const api_command *command, lf_error *error) {
    lf_world *world = NULL;
    lf_edges edges;
    LF_TRY(read_edges(command, &edges, error));
    LF_TRY(timeline_edit(&table->line, false, &world, error));
    bool is_infinite = lf_world_edges(world) == LF_EDGES_INFINITE;
    if (edges != LF_EDGES_INFINITE && (is_infinite || json_object_get(command->fields, "width"))) {
        int64_t width = 0;
        int64_t height = 0;
        LF_TRY(read_size(table, command, &width, &height, error));
        LF_TRY(lf_world_resize(world, width, height, error));
    }
    return lf_world_set_edges(world, edges, error);
}

/* A stroke may run off the grid, and one that changes no cell is no edit. */
static lf_status do_draw(life_table *table, const api_command *command, lf_error *error) {
    const json_t *cells = json_object_get(command->fields, "cells");
    if (!json_is_array(cells)) return LF_FAIL(error, LF_ERROR_INPUT, "cells must be a list");
    bool alive = !json_is_false(json_object_get(command->fields, "alive"));
    lf_box extent = lf_extent_of(lf_world_topology(life_now(table)));
    lf_world *world = NULL;
    for (size_t i = 0; i < json_array_size(cells); i++) {
        int64_t at[2];
        for (size_t axis = 0; axis < 2; axis++)
            LF_TRY(api_integer(json_array_get(json_array_get(cells, i), axis), "a cell's x or y",
                               -LF_MAX_COORDINATE, LF_MAX_COORDINATE, &at[axis], error));
        lf_box cell = {at[0], at[1], at[0], at[1]};
        uint8_t state = alive;
        if (lf_box_holds(extent, cell))
            LF_TRY(lf_world_read_window(life_now(table), cell, &state, error));
        if (state == alive) continue;
        if (!world)
            LF_TRY(timeline_edit(&table->line, api_flag(command, "new_start"), &world, error));
        LF_TRY(lf_world_set_cell(world, at[0], at[1], alive, error));
    }
    return LF_OK;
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
    int64_t now = (int64_t)lf_world_generation(life_now(table));
    int64_t by = 0;
    LF_TRY(api_field(command, "by", -(int64_t)LF_MAX_GENERATION, (int64_t)LF_MAX_GENERATION - now,
                     &by, error));
    table->is_playing = false;
    return life_jump(table, now + by > 0 ? (uint64_t)(now + by) : 0, error);
}

static lf_status do_jump(life_table *table, const api_command *command, lf_error *error) {
    int64_t generation = 0;
    LF_TRY(api_field(command, "generation", 0, LF_MAX_GENERATION, &generation, error));
    table->is_playing = false;
    return life_jump(table, (uint64_t)generation, error);
}

static bool has_same_settings(const lf_world *a, const lf_world *b) {
    char rules[2][LF_WORLD_RULE_TEXT_SIZE];
    return strcmp(lf_world_rule_text(a, rules[0]), lf_world_rule_text(b, rules[1])) == 0 &&
           lf_world_edges(a) == lf_world_edges(b) && lf_world_width(a) == lf_world_width(b) &&
           lf_world_height(a) == lf_world_height(b);
}

/* The rule and the edges are settings, which the user would not expect to go back. */
static lf_status do_reset(life_table *table, const api_command *command, lf_error *error) {
    (void)command;
    table->is_playing = false;
    bool is_as_it_was =
        has_same_settings(life_now(table), timeline_world(&table->line, MARK_START));
    lf_automaton settings = {*lf_world_any_rule(life_now(table)),
                             lf_world_topology(life_now(table))};
    settings.names_plane = !lf_has_edges(settings.topology);
    timeline_reset(&table->line);
    if (is_as_it_was) return LF_OK;
    lf_world *world = NULL;
    LF_TRY(timeline_edit(&table->line, true, &world, error));
    /* Under B0 a world cannot be infinite, so then the rule must change first. */
    if (settings.names_plane) LF_TRY(lf_world_use_rule(world, &settings.rule, error));
    return lf_world_set_automaton(world, &settings, error);
}

static lf_status do_undo(life_table *table, const api_command *command, lf_error *error) {
    table->is_playing = false;
    table->stroke = 0;
    if (timeline_undo(&table->line, strcmp(command->name, "redo") == 0)) return LF_OK;
    return LF_FAIL(error, LF_ERROR_INPUT, "there is nothing to %s", command->name);
}

/* More of a stroke needs no copy of the world to fall back on: its first part has made one. */
static lf_status change(life_table *table, life_command *run, const api_command *command,
                        lf_error *error) {
    int64_t stroke = json_integer_value(json_object_get(command->fields, "stroke"));
    bool may_be_undone = api_flag(command, "undoable") && (!stroke || stroke != table->stroke);
    if (run == do_draw && !may_be_undone) return run(table, command, error);
    uint64_t revision = table->line.revision;
    moment before = timeline_remember(&table->line);
    lf_status status = run(table, command, error);
    timeline_conclude(&table->line, &before, status != LF_OK, may_be_undone);
    if (status == LF_OK && table->line.revision != revision) table->stroke = stroke;
    return status;
}

lf_status life_obey(life_table *table, const api_command *command, lf_error *error) {
    enum { MOVES, CHANGES, LOOKS };
    static const struct {
        const char *name;
        life_command *run;
        int kind;
    } commands[] = {{"new", do_new, CHANGES},           {"open", do_open, CHANGES},
                    {"rule", do_rule, CHANGES},         {"edges", do_edges, CHANGES},
                    {"draw", do_draw, CHANGES},         {"reset", do_reset, CHANGES},
                    {"erase", life_erase, CHANGES},     {"paste", life_paste, CHANGES},
                    {"turn", life_turn, CHANGES},       {"play", do_play, MOVES},
                    {"pause", do_pause, MOVES},         {"step", do_step, MOVES},
                    {"jump", do_jump, MOVES},           {"undo", do_undo, MOVES},
                    {"redo", do_undo, MOVES},           {"save", life_save, LOOKS},
                    {"snapshot", life_snapshot, LOOKS}, {"copy", life_copy, LOOKS},
                    {"census", life_census, LOOKS}};
    for (size_t i = 0; i < LF_COUNT(commands); i++) {
        if (strcmp(command->name, commands[i].name) != 0) continue;
        if (commands[i].kind != LOOKS) table->is_jumping = false;
        return commands[i].kind == CHANGES ? change(table, commands[i].run, command, error)
                                           : commands[i].run(table, command, error);
    }
    return api_unknown(command, error);
}
