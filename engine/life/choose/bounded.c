/* Long runs on a bounded grid: tiles once most of it has settled, and a jump once it cycles. */
#include "life/choose/choose.h"
#include "life/dense/dense.h"
#include "life/sparse/sparse.h"

/* A soup needs about this long to settle much, so shorter runs are left to the dense engine. */
enum { FIRST_LOOK = 1920 };
/* The grid is compared with an earlier one this often. Common periods divide it. */
enum { COMPARED_EVERY = 120 };
/* A tile takes about this many times as long as the same cells in the dense engine. */
enum { TILE_SLOWDOWN = 4, SMALL_GRID_WORDS = 1 << 16 };

typedef struct bounded_run {
    lf_run *run;
    lf_store *grid;
    int64_t words;
    lf_store *tiles;   /* while there is one, the cells are here and the grid is stale */
    lf_store *earlier; /* NULL if there is no room for it */
    uint64_t earlier_generation;
} bounded_run;

static void leave_tiles(bounded_run *own) {
    if (own->tiles) lf_store_pour(own->tiles, (lf_pouring){own->grid}, NULL);
    lf_store_free(own->tiles);
    own->tiles = NULL;
}

static lf_status enter_tiles(bounded_run *own, lf_error *error) {
    return lf_store_convert(&own->tiles, own->grid, lf_sparse_create, own->grid->job,
                            own->run->topology, (lf_pouring){0}, error);
}

static void remember(bounded_run *own) {
    own->earlier_generation = own->run->generation;
    if (!own->earlier) return;
    if (own->tiles)
        lf_store_pour(own->tiles, (lf_pouring){own->earlier}, NULL);
    else
        memcpy(lf_dense_patch(own->earlier).words, lf_dense_patch(own->grid).words,
               (size_t)own->words * 8);
}

static bool is_as_earlier(const bounded_run *own) {
    if (!own->earlier) return false;
    lf_patch earlier = lf_dense_patch(own->earlier);
    if (own->tiles) return lf_sparse_equals(own->tiles, &earlier);
    return memcmp(earlier.words, lf_dense_patch(own->grid).words, (size_t)own->words * 8) == 0;
}

static bool tiles_pay(const bounded_run *own) {
    return (double)lf_sparse_survey_of(own->tiles).awake * 64 * TILE_SLOWDOWN < (double)own->words;
}

static lf_status step_slice(bounded_run *own, int64_t most, lf_error *error) {
    lf_run *run = own->run;
    uint64_t target = run->generation + (uint64_t)lf_min(most, lf_generations_left(run));
    if (own->tiles) {
        LF_TRY(lf_store_step(own->tiles, run, 2, error));
        if (run->engine == LF_ENGINE_AUTO && !tiles_pay(own)) leave_tiles(own);
    }
    return lf_store_step(own->tiles ? own->tiles : own->grid, run,
                         (int64_t)(target - run->generation), error);
}

static lf_status run_slices(bounded_run *own, lf_error *error) {
    lf_run *run = own->run;
    uint64_t next_look = FIRST_LOOK;
    uint64_t window = COMPARED_EVERY;
    remember(own);
    while (run->generation < run->end) {
        uint64_t run_so_far = run->generation - run->start;
        if (!own->tiles && run_so_far >= next_look) {
            next_look = run_so_far + run_so_far / 4;
            (void)enter_tiles(own, NULL);
        }
        /* A large grid's passes are deeper than one comparison is apart. */
        bool is_cheap = own->tiles || own->words < SMALL_GRID_WORDS;
        LF_TRY(step_slice(own, is_cheap ? COMPARED_EVERY : 4 * COMPARED_EVERY, error));

        /* Brent's method: the earlier grid is renewed at ever longer intervals. */
        uint64_t apart = run->generation - own->earlier_generation;
        if (is_as_earlier(own)) {
            run->generation += (run->end - run->generation) / apart * apart;
        } else if (apart >= window) {
            window += window / 2;
            remember(own);
        }
        if (run->generation < run->end) LF_TRY(lf_report_run(own->grid->job, run, error));
    }
    return LF_OK;
}

lf_status lf_step_bounded(lf_store *grid, lf_run *run, lf_error *error) {
    bool is_long = lf_generations_left(run) > FIRST_LOOK;
    if (run->engine == LF_ENGINE_DENSE || (run->engine == LF_ENGINE_AUTO && !is_long))
        return lf_store_step(grid, run, INT64_MAX, error);

    bounded_run own = {run, grid, lf_dense_patch(grid).row_words * run->topology.height};
    if (run->engine == LF_ENGINE_TILES) LF_TRY(enter_tiles(&own, error));
    if (is_long && lf_budget_left(&grid->job->budget) / 2 > (uint64_t)own.words * 8 &&
        lf_dense_create(&own.earlier, grid->job, run->topology, NULL) != LF_OK) {
        lf_store_free(own.earlier);
        own.earlier = NULL;
    }
    lf_status status = run_slices(&own, error);
    leave_tiles(&own);
    lf_store_free(own.earlier);
    return status;
}
