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
    return LF_FAIL(
        error, LF_ERROR_INPUT,
        "a pattern of %" PRIu64 "x%" PRIu64 " does not fit in a grid of %" PRId64 "x%" PRId64 "%s",
        width, height, grid.width, grid.height,
        width <= (uint64_t)grid.width && height <= (uint64_t)grid.height ? " at its position" : "");
}

lf_status lf_world_bound(lf_world *world, int64_t x, int64_t y, lf_topology grid, lf_error *error) {
    LF_TRY(check_bytes(world, (double)lf_ceil_div(grid.width, 64) * 8 * (double)grid.height,
                       "the grid", error));
    lf_box box;
    if (lf_world_bounding_box(world, &box) &&
        !lf_box_holds(lf_box_moved(lf_extent_of(grid), x, y), box))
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
    if ((double)frame.xmax - (double)frame.xmin >= (double)grid.width ||
        (double)frame.ymax - (double)frame.ymin >= (double)grid.height)
        lf_world_bounding_box(world, &frame);
    int64_t half_width = (int64_t)(((uint64_t)frame.xmax - (uint64_t)frame.xmin + 1) / 2);
    int64_t half_height = (int64_t)(((uint64_t)frame.ymax - (uint64_t)frame.ymin + 1) / 2);
    return lf_world_bound(world, frame.xmin + half_width - grid.width / 2,
                          frame.ymin + half_height - grid.height / 2, grid, error);
}

lf_status lf_world_resize(lf_world *world, int64_t width, int64_t height, lf_error *error) {
    LF_TRY(lf_check_grid_size(width, height, error));
    lf_topology old = lf_world_topology(world);
    lf_topology grid = {lf_is_grid(old) ? old.edges : LF_EDGES_DEAD, width, height};
    if (width == old.width && height == old.height) return LF_OK;
    /* A grid's own size is its pattern's, except where a file gives both. */
    bool is_a_pattern =
        lf_world_format(world) == LF_FORMAT_RLE || lf_world_format(world) == LF_FORMAT_MC;
    if (!is_a_pattern && (width < old.width || height < old.height))
        return fail_to_fit(lf_extent_of(old), grid, error);
    return lf_world_centre(world, grid, error);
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
    lf_topology grid = automaton->topology;
    if (lf_is_grid(grid)) {
        LF_TRY(lf_world_resize(world, grid.width, grid.height, error));
        LF_TRY(lf_world_set_edges(world, grid.edges, error));
    }
    lf_world_use_rule(world, &automaton->rule);
    return LF_OK;
}
