/* Steps a bounded grid: by tiles while most of it is at rest, and by a jump once it cycles. */
#include "core/machine.h"
#include "life/choose/choose.h"
#include "life/choose/costs.h"
#include "life/choose/sample.h"
#include "life/dense/dense.h"
#include "life/sparse/sparse.h"

/* Shorter runs are not worth a second copy of the grid, to look for a cycle. */
enum { LEAST_CYCLING_RUN = 1920 };
/* The grid is compared with an earlier one this often. Common periods divide it. */
enum { COMPARED_EVERY = 120, SMALL_GRID_WORDS = 1 << 16 };
/* Slices start this short and then double, if the grid may soon be at rest. */
enum { FIRST_SLICE = 4 };
/* About what tiles would lose on a grid that the forecast calls busy, in dense generations. */
enum { BUSY_GENERATIONS = 24 };
/* A timing may include starting threads, making code or another program's turn. */
enum { TRUSTED_TIMINGS = 4 };
/* Shorter runs cannot win back a move to tiles. */
enum { LEAST_CHOOSING_RUN = 32, MODEST_BYTES = 32 << 20 };

typedef struct timing {
    double least;
    int count;
} timing;

typedef struct bounded_run {
    lf_run *run;
    lf_store *grid;
    int64_t words;
    lf_store *tiles;   /* while there is one, the cells are here and the grid is stale */
    lf_store *earlier; /* NULL if there is no room for it */
    uint64_t earlier_generation;
    uint64_t next_look;      /* the generation from which a move to tiles is judged anew */
    int short_slices;        /* so far */
    timing of_grid, of_tile; /* for one generation */
    lf_sample sample;
} bounded_run;

static void leave_tiles(bounded_run *own) {
    if (own->tiles) lf_store_pour(own->tiles, (lf_pouring){own->grid}, NULL);
    lf_store_free(own->tiles);
    own->tiles = NULL;
    own->of_tile = (timing){0};
}

static lf_status enter_tiles(bounded_run *own, lf_error *error) {
    return lf_store_convert(&own->tiles, own->grid, lf_sparse_create, own->grid->job,
                            own->run->topology, (lf_pouring){0}, error);
}

static void remember(bounded_run *own) {
    own->earlier_generation = own->run->generation;
    if (!own->earlier) return;
    /* Where there are no tiles, the grid is not stale. */
    memcpy(lf_dense_patch(own->earlier).words, lf_dense_patch(own->grid).words,
           (size_t)own->words * 8);
    if (own->tiles) lf_store_pour(own->tiles, (lf_pouring){own->earlier}, NULL);
}

static bool is_as_earlier(const bounded_run *own) {
    if (!own->earlier) return false;
    lf_patch earlier = lf_dense_patch(own->earlier);
    if (own->tiles) return lf_sparse_equals(own->tiles, &earlier);
    return memcmp(earlier.words, lf_dense_patch(own->grid).words, (size_t)own->words * 8) == 0;
}

static double estimate(timing seen, double guess) {
    return seen.count >= TRUSTED_TIMINGS ? seen.least : guess;
}

static bool tiles_pay(const bounded_run *own, timing of_grid, double awake, double moved) {
    double blocks = (double)own->words / 64 / own->grid->planes;
    double dense = estimate(of_grid, blocks * lf_seconds_a_dense_block(own->grid, own->run));
    double tiles = awake * estimate(own->of_tile, lf_seconds_a_tile(own->grid, own->run));
    return moved * LF_SECONDS_TO_MOVE < (dense - tiles) * (double)lf_generations_left(own->run);
}

static double tiles_awake(const bounded_run *own) {
    return (double)lf_sparse_survey_of(own->tiles).awake;
}

static lf_status step_and_time(bounded_run *own, int64_t generations, lf_error *error) {
    double work = (double)generations * (own->tiles ? tiles_awake(own) : 1);
    double start = lf_wall_seconds();
    LF_TRY(lf_store_step(own->tiles ? own->tiles : own->grid, own->run, generations, error));
    if (generations <= FIRST_SLICE || work == 0) return LF_OK;
    double seconds = (lf_wall_seconds() - start) / work;
    timing *seen = own->tiles ? &own->of_tile : &own->of_grid;
    if (seen->count == 0 || seconds < seen->least) seen->least = seconds;
    seen->count += seen->count < TRUSTED_TIMINGS;
    return LF_OK;
}

static bool is_worth_sampling(const bounded_run *own) {
    lf_patch grid = lf_dense_patch(own->grid);
    double tiles = (double)lf_tiles_in(&grid);
    /* A thin grid fills little of each tile. */
    double bytes = tiles * LF_BLOCK_BYTES * own->grid->planes;
    return bytes <= 3 * (double)own->words * 8 + MODEST_BYTES &&
           tiles_pay(own, own->of_grid, 0, tiles);
}

static bool will_soon_rest(const bounded_run *own) {
    lf_patch grid = lf_dense_patch(own->grid);
    double awake = lf_forecast_changes(&grid, own->grid->job->kernels, own->run->compiled);
    return tiles_pay(own, own->of_grid, awake, (double)lf_tiles_in(&grid));
}

static void try_tiles(bounded_run *own) {
    const lf_run *run = own->run;
    lf_patch grid = lf_dense_patch(own->grid);
    double tiles = (double)lf_tiles_in(&grid);
    double awake = lf_sample_changes(&own->sample, &grid);
    if (run->generation < own->next_look || !tiles_pay(own, own->of_grid, awake, tiles)) return;
    own->next_look = run->generation + COMPARED_EVERY + (run->generation - run->start) / 4;
    (void)enter_tiles(own, NULL);
}

/* Each slice costs the dense engine as much as several generations. So a busy grid goes as far as
 * it can in the time that tiles would need at best. */
static int64_t young_slice(bounded_run *own, bool is_sampled) {
    if (is_sampled && will_soon_rest(own)) return (int64_t)FIRST_SLICE << own->short_slices++;
    double move = LF_SECONDS_TO_MOVE / lf_seconds_a_dense_block(own->grid, own->run);
    return BUSY_GENERATIONS + lf_ceil_div((int64_t)move, FIRST_SLICE) * FIRST_SLICE;
}

static int64_t next_slice(bounded_run *own, bool is_sampled) {
    int64_t age = (int64_t)(own->run->generation - own->run->start);
    /* A large grid's passes are deeper than one comparison is apart. */
    bool is_cheap = own->tiles || own->words < SMALL_GRID_WORDS;
    int64_t slice = age < COMPARED_EVERY && !own->tiles
                        ? young_slice(own, is_sampled)
                        : lf_min(FIRST_SLICE + age, is_cheap ? COMPARED_EVERY : 4 * COMPARED_EVERY);
    /* A remainder that is too short to choose an engine for joins this slice. */
    int64_t left = lf_generations_left(own->run);
    return left - slice < LEAST_CHOOSING_RUN ? left : slice;
}

static lf_status step_slice(bounded_run *own, lf_error *error) {
    lf_run *run = own->run;
    bool may_change = run->engine == LF_ENGINE_AUTO && !lf_needs_dense(run->rule, run->topology);
    bool is_sampled = may_change && !own->tiles && is_worth_sampling(own);
    if (is_sampled) try_tiles(own);
    uint64_t target = run->generation + (uint64_t)next_slice(own, is_sampled);
    if (own->tiles) {
        LF_TRY(lf_store_step(own->tiles, run, 2, error));
        /* If only the grid's timings speak for tiles, it is timed again now and then. */
        timing of_grid = run->generation < own->next_look ? own->of_grid : (timing){0};
        if (may_change && !tiles_pay(own, of_grid, tiles_awake(own), 0)) leave_tiles(own);
    }
    return step_and_time(own, (int64_t)(target - run->generation), error);
}

static void make_room_to_remember(bounded_run *own) {
    lf_job *job = own->grid->job;
    if (lf_budget_left(&job->budget) / 2 <= (uint64_t)own->words * 8) return;
    if (lf_dense_create(&own->earlier, job, own->run->topology, NULL) == LF_OK) return;
    lf_store_free(own->earlier);
    own->earlier = NULL;
}

static lf_status run_slices(bounded_run *own, lf_error *error) {
    lf_run *run = own->run;
    uint64_t window = COMPARED_EVERY;
    while (run->generation < run->end) {
        lf_status status = step_slice(own, error);
        if (status == LF_ERROR_MEMORY && own->tiles && run->engine == LF_ENGINE_AUTO) {
            leave_tiles(own);
            own->next_look = UINT64_MAX;
            continue;
        }
        LF_TRY(status);
        /* Brent's method: the earlier grid is renewed at ever longer intervals. */
        uint64_t apart = run->generation - own->earlier_generation;
        if (window > COMPARED_EVERY && is_as_earlier(own)) {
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
    bool is_long = lf_generations_left(run) > LEAST_CYCLING_RUN;
    bool is_short = lf_generations_left(run) < LEAST_CHOOSING_RUN;
    if (run->engine == LF_ENGINE_DENSE || (run->engine == LF_ENGINE_AUTO && is_short))
        return lf_store_step(grid, run, INT64_MAX, error);

    bounded_run own = {run, grid, lf_dense_patch(grid).row_words * run->topology.height,
                       .earlier_generation = run->generation};
    if (run->engine == LF_ENGINE_TILES) LF_TRY(enter_tiles(&own, error));
    if (is_long) make_room_to_remember(&own);
    lf_status status = run_slices(&own, error);
    leave_tiles(&own);
    lf_store_free(own.earlier);
    return status;
}
