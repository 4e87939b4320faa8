#include "life/choose/window.h"

#include "core/machine.h"
#include "life/dense/dense.h"
#include "life/sparse/sparse.h"

enum { LEAST_MARGIN = 32, MOST_MARGIN = 1024, SIDE_PER_MARGIN = 16, SLICE_PER_MARGIN = 4 };

/* The cells that a pattern can grow by in a generation. */
static int64_t speed_of(const lf_run *run) {
    return lf_max(run->rule->range.reach, 1);
}

lf_window lf_window_around(lf_box box, const lf_run *run) {
    int64_t left = lf_generations_left(run);
    int64_t margin = lf_min(box.xmax - box.xmin, box.ymax - box.ymin) / SIDE_PER_MARGIN;
    margin = lf_min(lf_max(margin, LEAST_MARGIN), MOST_MARGIN);
    int64_t safe = lf_min(lf_ceil_div(margin, speed_of(run)), left);
    margin = safe * speed_of(run);
    lf_box reach = {box.xmin - margin, box.ymin - margin, box.xmax + margin, box.ymax + margin};
    lf_box cells = lf_cells_of(lf_blocks_of(reach, LF_BLOCK_DY), LF_BLOCK_DY);
    lf_box extent = lf_extent_of(run->topology);
    if (lf_side_of(run->topology, 0)) cells.xmin = extent.xmin, cells.xmax = extent.xmax;
    if (lf_side_of(run->topology, 1)) cells.ymin = extent.ymin, cells.ymax = extent.ymax;
    return (lf_window){cells, lf_min(SLICE_PER_MARGIN * margin, left)};
}

/* The generations before a live cell could lie beyond a side that the world does not have. */
static int64_t safe_generations(const lf_store *grid, lf_topology world, const lf_run *run) {
    lf_box box = lf_store_measure(grid, LF_MEASURE_BOX).box;
    if (lf_box_is_empty(box)) return 0;
    int64_t across = lf_min(box.xmin, run->topology.width - 1 - box.xmax);
    int64_t down = lf_min(box.ymin, run->topology.height - 1 - box.ymax);
    return lf_min(lf_side_of(world, 0) ? INT64_MAX : across,
                  lf_side_of(world, 1) ? INT64_MAX : down) /
           speed_of(run);
}

/* That is usually several times the margin, since little grows at the speed of light. */
static lf_status step_while_safe(lf_store *grid, lf_topology world, lf_run *run,
                                 int64_t generations, lf_grid_stepper *step, lf_error *error) {
    while (generations > 0) {
        int64_t safe = safe_generations(grid, world, run);
        if (safe < lf_min(generations, lf_ceil_div(LEAST_MARGIN, speed_of(run)))) break;
        LF_TRY(step(grid, run, lf_min(safe, generations), error));
        generations -= safe;
    }
    return LF_OK;
}

lf_status lf_step_window(lf_store *plane, lf_run *run, lf_window *window, lf_grid_stepper *step,
                         lf_error *error) {
    lf_job *job = plane->job;
    lf_box cells = window->cells;
    lf_topology world = run->topology;
    uint64_t start = run->generation;
    LF_TRY(lf_budget_check(&job->budget, lf_box_area(cells) / 8 * plane->planes, "the dense engine",
                           error));
    lf_topology size = {world.joins.shape == 'T' ? LF_EDGES_WRAP : LF_EDGES_DEAD,
                        lf_box_width(cells), lf_box_height(cells)};
    lf_store *grid = NULL;
    LF_TRY(lf_store_convert(&grid, plane, lf_dense_create, job, size,
                            (lf_pouring){.dx = -cells.xmin, .dy = -cells.ymin}, error));
    double start_time = lf_wall_seconds();
    run->topology = size;
    lf_status stepping = step_while_safe(grid, world, run, window->generations, step, error);
    run->topology = world;
    window->seconds = lf_wall_seconds() - start_time;
    lf_status status = stepping == LF_CANCELLED ? LF_OK : stepping;
    if (status == LF_OK)
        status = lf_store_pour(grid, (lf_pouring){plane, cells.xmin, cells.ymin, LF_MERGE_REPLACE},
                               error);
    lf_store_free(grid);
    if (status == LF_OK) return stepping;
    run->generation = start;
    return status;
}

lf_status lf_step_by_windows(lf_store **store, lf_run *run, lf_grid_stepper *step,
                             lf_error *error) {
    if ((*store)->type->tree)
        LF_TRY(lf_store_replace(store, lf_sparse_create, LF_INFINITE_PLANE,
                                (lf_pouring){.run = run}, error));
    run->last_engine = LF_ENGINE_DENSE;
    while (run->generation < run->end) {
        lf_sparse_tidy(store);
        lf_box box = lf_store_measure(*store, LF_MEASURE_BOX).box;
        if (lf_box_is_empty(box)) break;
        if (!lf_box_is_in_range(box, (int64_t)2 * MOST_MARGIN))
            return LF_FAIL(error, LF_ERROR_INPUT,
                           "the pattern leaves the range of coordinates, which is -2^62 to 2^62");
        lf_window window = lf_window_around(box, run);
        LF_TRY(lf_step_window(*store, run, &window, step, error));
        if (run->generation < run->end) LF_TRY(lf_report_run((*store)->job, run, error));
    }
    run->generation = run->end;
    return LF_OK;
}
