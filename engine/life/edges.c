#include "life/edges.h"

#include <inttypes.h>

#include "life/rules/automaton.h"

/* No machine holds a larger grid, and sums of its sides cannot overflow. */
static const uint64_t MOST_GRID_BYTES = UINT64_C(1) << 58;

static lf_status check_bytes(const lf_world *world, double bytes, const char *purpose,
                             lf_error *error) {
    uint64_t limit = lf_world_job(world)->budget.limit;
    if (bytes <= (double)MOST_GRID_BYTES) return LF_OK;
    return lf_budget_check(&(lf_budget){limit < MOST_GRID_BYTES ? limit : MOST_GRID_BYTES}, bytes,
                           purpose, error);
}

static lf_status fail_to_fit(lf_box pattern, lf_topology grid, lf_error *error) {
    uint64_t width = (uint64_t)pattern.xmax - (uint64_t)pattern.xmin + 1;
    uint64_t height = (uint64_t)pattern.ymax - (uint64_t)pattern.ymin + 1;
    char topology[LF_TOPOLOGY_TEXT_SIZE];
    if (!lf_is_grid(grid))
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "a pattern of %" PRIu64 "x%" PRIu64 " does not fit in %s at its position",
                       width, height, lf_topology_text(grid, topology));
    return LF_FAIL(
        error, LF_ERROR_INPUT,
        "a pattern of %" PRIu64 "x%" PRIu64 " does not fit in a grid of %" PRId64 "x%" PRId64 "%s",
        width, height, grid.width, grid.height,
        width <= (uint64_t)grid.width && height <= (uint64_t)grid.height ? " at its position" : "");
}

/* Whether the box lies in the topology once (x, y) has been moved to (0, 0). */
static bool fits(lf_box box, int64_t x, int64_t y, lf_topology topology) {
    return !__builtin_sub_overflow(box.xmin, x, &box.xmin) &&
           !__builtin_sub_overflow(box.xmax, x, &box.xmax) &&
           !__builtin_sub_overflow(box.ymin, y, &box.ymin) &&
           !__builtin_sub_overflow(box.ymax, y, &box.ymax) &&
           lf_box_holds(lf_extent_of(topology), box);
}

lf_status lf_world_bound(lf_world *world, int64_t x, int64_t y, lf_topology grid, lf_error *error) {
    LF_TRY(check_bytes(world, (double)lf_ceil_div(grid.width, 64) * 8 * (double)grid.height,
                       "the grid", error));
    lf_box box;
    if (lf_world_bounding_box(world, &box) && !fits(box, x, y, grid))
        return fail_to_fit(box, grid, error);
    return lf_world_move(world, grid, -x, -y, error);
}

/* The grid, or the file's frame grown to hold the cells; never empty. */
static lf_box frame_of(const lf_world *world) {
    if (lf_is_grid(lf_world_topology(world))) return lf_extent_of(lf_world_topology(world));
    lf_box box = LF_EMPTY_BOX;
    lf_world_bounding_box(world, &box);
    box = lf_box_union(box, lf_world_notes(world)->frame);
    return lf_box_is_empty(box) ? (lf_box){0} : box;
}

lf_status lf_world_centre(lf_world *world, lf_topology grid, lf_error *error) {
    lf_box frame = frame_of(world);
    /* A header may claim more than the grid has, when the cells do not. */
    lf_box room = lf_extent_of(grid);
    if ((double)frame.xmax - (double)frame.xmin > (double)room.xmax - (double)room.xmin ||
        (double)frame.ymax - (double)frame.ymin > (double)room.ymax - (double)room.ymin)
        lf_world_bounding_box(world, &frame);
    int64_t half_width = (int64_t)(((uint64_t)frame.xmax - (uint64_t)frame.xmin + 1) / 2);
    int64_t half_height = (int64_t)(((uint64_t)frame.ymax - (uint64_t)frame.ymin + 1) / 2);
    return lf_world_bound(world, frame.xmin + half_width - grid.width / 2,
                          frame.ymin + half_height - grid.height / 2, grid, error);
}

static lf_status move_to_grid(lf_world *world, lf_topology grid, lf_error *error) {
    lf_topology old = lf_world_topology(world);
    if (grid.width == old.width && grid.height == old.height)
        return lf_world_move(world, grid, 0, 0, error);
    /* A grid's own size is its pattern's, except where a file gives both. */
    lf_format format = lf_world_notes(world)->format;
    if (format != LF_FORMAT_RLE && format != LF_FORMAT_MC && format != LF_FORMAT_MCL &&
        (grid.width < old.width || grid.height < old.height))
        return fail_to_fit(lf_extent_of(old), grid, error);
    return lf_world_centre(world, grid, error);
}

/* A pattern that lies in the tube already stays where it is. */
static lf_status move_to_tube(lf_world *world, lf_topology tube, lf_error *error) {
    lf_box box = {0};
    lf_world_bounding_box(world, &box);
    if (lf_is_grid(lf_world_topology(world)) || !fits(box, 0, 0, tube))
        return lf_world_centre(world, tube, error);
    return lf_world_move(world, tube, 0, 0, error);
}

lf_status lf_world_resize(lf_world *world, int64_t width, int64_t height, lf_error *error) {
    LF_TRY(lf_check_grid_size(width, height, error));
    lf_topology old = lf_world_topology(world);
    lf_topology grid = lf_is_grid(old) ? old : (lf_topology){LF_EDGES_DEAD};
    LF_TRY(lf_topology_resize(&grid, width, height, error));
    return move_to_grid(world, grid, error);
}

lf_status lf_world_set_edges(lf_world *world, lf_edges edges, lf_error *error) {
    if (!lf_edges_name(edges))
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "there are no edges number %d", (int)edges);
    if (edges == lf_world_edges(world)) return LF_OK;
    lf_box frame = frame_of(world);
    if (edges == LF_EDGES_INFINITE) {
        LF_TRY(lf_world_move(world, LF_INFINITE_PLANE, 0, 0, error));
        lf_world_notes(world)->frame = frame;
        return LF_OK;
    }
    LF_TRY(check_bytes(world, lf_box_area(frame) / 8, "a grid that holds the pattern", error));
    return lf_world_move(world, (lf_topology){edges, lf_box_width(frame), lf_box_height(frame)},
                         -frame.xmin, -frame.ymin, error);
}

lf_status lf_world_set_automaton(lf_world *world, const lf_automaton *automaton, lf_error *error) {
    lf_topology topology = automaton->topology;
    if (lf_has_edges(topology))
        LF_TRY((lf_is_grid(topology) ? move_to_grid : move_to_tube)(world, topology, error));
    if (automaton->names_plane && lf_has_edges(lf_world_topology(world)))
        LF_TRY(lf_world_move(world, LF_INFINITE_PLANE, 0, 0, error));
    lf_any_rule rule = automaton->rule;
    if (automaton->names_history && lf_world_any_rule(world)->is_history)
        rule = lf_with_history(rule);
    bool may_lose = lf_states_of(&rule) < lf_world_states(world) ||
                    rule.is_history < lf_world_any_rule(world)->is_history;
    uint64_t before = may_lose ? lf_world_population(world) : 0;
    LF_TRY(lf_world_use_rule(world, &rule, error));
    const lf_settings *settings = &lf_world_job(world)->settings;
    if (may_lose && lf_world_population(world) < before && settings->on_warning)
        settings->on_warning(settings->user,
                             "cells of the states that the new rule lacks are now empty");
    return LF_OK;
}
