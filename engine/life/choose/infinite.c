/* Steps the infinite plane, and chooses among the three engines as it goes.
 *
 * What dense and tiles cost follows from the bounding box and the tiles awake. HashLife's cost
 * cannot be told ahead, so it is tried: it may lose a small share of the time that the others would
 * need for the rest of the run, and is tried again once they have run several times that long. */
#include <math.h>

#include "core/machine.h"
#include "life/choose/choose.h"
#include "life/dense/dense.h"
#include "life/hashlife/hashlife.h"
#include "life/sparse/sparse.h"

/* With 512-bit vectors. The tiles' figure is corrected by what is measured. */
static const double SECONDS_A_TILE = 50e-9;
static const double SECONDS_A_DENSE_BLOCK = 10e-9;
static const double SECONDS_TO_CONVERT_A_BLOCK = 1e-6;
static const double SECONDS_A_SLICE = 0.02;
static const double TRIAL_SHARE = 0.15;
static const double MOST_TRIAL_SECONDS = 2;
static const double LEAST_TRIAL_SECONDS = 100e-6;
/* Without HashLife a longer run ends only if all of the world comes to rest, which it gets a moment
 * to do. */
static const int64_t MOST_WITHOUT_HASHLIFE = INT64_C(1) << 36;
static const double SECONDS_TO_SETTLE = 0.5;
enum { WAIT_PER_LOSS = 6, STALE_GROWTH = 3, MOST_SLICE = 1 << 16 };
enum { LEAST_MARGIN = 32, MOST_MARGIN = 1024, SIDE_PER_MARGIN = 16, SLICE_PER_MARGIN = 4 };
/* The first jump is about a 2^FIRST_JUMP_SHARE-th of the run, and at least 2^LEAST_FIRST_JUMP. */
enum { FIRST_JUMP_SHARE = 6, LEAST_FIRST_JUMP = 5, MOST_SHORT_JUMPS = 128 };

typedef struct infinite_run {
    lf_run *run;
    lf_store *store;
    double seconds_a_generation; /* last measured without HashLife; 0 before that */
    double measured_blocks;      /* how large the world was then */
    double next_trial, last_allowance;
    lf_error too_large; /* why HashLife ran out of memory, once it has */
    double give_up_at;
} infinite_run;

static bool is_tree(const lf_store *store) {
    return store->type->tree != NULL;
}

static double blocks_of(const lf_store *store) {
    return is_tree(store) ? lf_store_measure(store, LF_MEASURE_POPULATION).blocks
                          : (double)lf_sparse_survey_of(store).tiles;
}

static lf_status keep_as(infinite_run *own, bool as_tree, lf_error *error) {
    if (is_tree(own->store) == as_tree) return LF_OK;
    return lf_store_replace(&own->store, as_tree ? lf_hashlife_create : lf_sparse_create,
                            LF_INFINITE_PLANE, (lf_pouring){.run = own->run}, error);
}

/* Only HashLife checks the range of coordinates, so it takes over well before the end of it. */
static bool is_near_the_end(const lf_store *store) {
    lf_box box = is_tree(store) ? lf_store_measure(store, LF_MEASURE_BOX).box
                                : lf_sparse_survey_of(store).reach;
    return !lf_box_is_in_range(box, 2 * MOST_SLICE);
}

/* The blocks that hold the box, and all that it can grow to in `generations`. */
static lf_box reach_in_blocks(lf_box box, int64_t generations) {
    return lf_blocks_of((lf_box){box.xmin - generations, box.ymin - generations,
                                 box.xmax + generations, box.ymax + generations},
                        LF_BLOCK_DY);
}

/* Steps a grid for as long as the pattern cannot have reached its edges. That is usually several
 * times the margin, since little grows at the speed of light. */
static lf_status step_within_margin(lf_store *grid, lf_run *run, int64_t generations,
                                    lf_error *error) {
    lf_box all = lf_dense_patch(grid).box;
    while (generations > 0) {
        lf_box box = lf_store_measure(grid, LF_MEASURE_BOX).box;
        if (lf_box_is_empty(box)) break;
        int64_t margin =
            lf_min(lf_min(box.xmin, box.ymin), lf_min(all.xmax - box.xmax, all.ymax - box.ymax));
        if (margin < lf_min(generations, LEAST_MARGIN)) break;
        LF_TRY(lf_store_step(grid, run, lf_min(margin, generations), error));
        generations -= margin;
    }
    return LF_OK;
}

static lf_status step_dense(infinite_run *own, lf_box places, int64_t generations,
                            lf_error *error) {
    lf_job *job = own->store->job;
    uint64_t start = own->run->generation;
    LF_TRY(lf_budget_check(&job->budget, lf_box_area(places) * 512, "the dense engine", error));
    lf_box cells = lf_cells_of(places, LF_BLOCK_DY);
    lf_store *grid = NULL;
    LF_TRY(lf_store_convert(&grid, own->store, lf_dense_create, job,
                            (lf_topology){LF_EDGES_DEAD, lf_box_width(cells), lf_box_height(cells)},
                            (lf_pouring){.dx = -cells.xmin, .dy = -cells.ymin}, error));
    lf_status stepping = step_within_margin(grid, own->run, generations, error);
    lf_status status = stepping == LF_CANCELLED ? LF_OK : stepping;
    if (status == LF_OK)
        status = lf_store_pour(
            grid, (lf_pouring){own->store, cells.xmin, cells.ymin, LF_MERGE_REPLACE}, error);
    lf_store_free(grid);
    if (status == LF_OK) return stepping;
    own->run->generation = start;
    return status;
}

static bool dense_pays(const lf_store *tiles, lf_box places, int64_t generations) {
    double dense = lf_box_area(places) *
                   (SECONDS_A_DENSE_BLOCK + SECONDS_TO_CONVERT_A_BLOCK / (double)generations);
    return dense < (double)lf_sparse_survey_of(tiles).awake * SECONDS_A_TILE &&
           lf_box_area(places) * 4096 < (double)lf_budget_left(&tiles->job->budget);
}

/* Slices start short, since a young pattern changes fast. */
static int64_t slice_for(lf_sparse_survey survey, const lf_run *run) {
    if (survey.awake == 0 || survey.tiles <= 1) return INT64_MAX;
    int64_t slice = lf_min(
        (int64_t)(SECONDS_A_SLICE / SECONDS_A_TILE / ((double)survey.awake + 1)) + 2, MOST_SLICE);
    return lf_min(slice, 64 + (int64_t)(run->generation - run->start) / 2);
}

static lf_status step_slice(infinite_run *own, lf_error *error) {
    lf_run *run = own->run;
    int64_t left = lf_generations_left(run);
    bool is_dense = run->engine == LF_ENGINE_DENSE;
    bool may_be_dense = is_dense || (run->engine == LF_ENGINE_AUTO && left >= LEAST_MARGIN);
    lf_box box = may_be_dense ? lf_store_measure(own->store, LF_MEASURE_BOX).box : LF_EMPTY_BOX;
    if (!lf_box_is_empty(box)) {
        int64_t margin = lf_min(box.xmax - box.xmin, box.ymax - box.ymin) / SIDE_PER_MARGIN;
        margin = lf_min(lf_min(lf_max(margin, LEAST_MARGIN), MOST_MARGIN), left);
        lf_box places = reach_in_blocks(box, margin);
        int64_t slice = lf_min(SLICE_PER_MARGIN * margin, left);
        if (is_dense || dense_pays(own->store, places, slice))
            return step_dense(own, places, slice, error);
    }
    LF_TRY(lf_store_step(own->store, run, slice_for(lf_sparse_survey_of(own->store), run), error));
    if (is_dense) run->last_engine = LF_ENGINE_DENSE;
    return LF_OK;
}

static lf_status step_directly(infinite_run *own, lf_error *error) {
    lf_run *run = own->run;
    LF_TRY(keep_as(own, false, error));
    lf_sparse_tidy(&own->store);
    /* Two generations show how much of the world is awake. */
    if (run->engine != LF_ENGINE_DENSE && !lf_sparse_survey_of(own->store).knows_awake)
        LF_TRY(lf_store_step(own->store, run, 2, error));
    if (run->generation == run->end) return LF_OK;

    double start = lf_wall_seconds();
    uint64_t first = run->generation;
    LF_TRY(step_slice(own, error));
    own->seconds_a_generation = (lf_wall_seconds() - start) / (double)(run->generation - first);
    own->measured_blocks = blocks_of(own->store);
    return LF_OK;
}

static double direct_seconds_a_generation(const infinite_run *own) {
    double blocks = blocks_of(own->store);
    double guess = blocks * SECONDS_A_TILE / 2;
    if (own->seconds_a_generation == 0) return guess;
    return own->seconds_a_generation *
           (blocks > own->measured_blocks ? blocks / own->measured_blocks : 1);
}

static int longest_jump(const lf_run *run) {
    return 63 - __builtin_clzll((uint64_t)lf_generations_left(run) | 1);
}

/* Jumps of doubling length, for as long as HashLife has lost no more than `allowance` seconds. */
static lf_status step_by_hashlife(infinite_run *own, double allowance, lf_error *error) {
    lf_run *run = own->run;
    double start = lf_wall_seconds();
    LF_TRY(keep_as(own, true, error));
    double lost = lf_wall_seconds() - start;
    bool late = false;
    int64_t first = lf_max(longest_jump(run) - FIRST_JUMP_SHARE, LEAST_FIRST_JUMP);
    int64_t longest = INT64_MAX;
    for (int jumps = 0; !late && run->generation < run->end; jumps++) {
        int64_t jump = INT64_C(1) << lf_min(first + lf_max(jumps - 1, 0), longest_jump(run));
        jump = lf_min(jump, longest);
        double worth = direct_seconds_a_generation(own) * (double)jump;
        uint64_t before = run->generation;
        start = lf_wall_seconds();
        run->deadline = start + worth + allowance - lost;
        lf_status status = lf_store_step(own->store, run, jump, error);
        /* A shorter jump needs less memory. */
        bool may_shorten =
            status == LF_ERROR_MEMORY && jump / 2 > lf_generations_left(run) / MOST_SHORT_JUMPS;
        if (may_shorten)
            longest = jump / 2;
        else
            LF_TRY(status);
        late = run->generation == before && !may_shorten;
        lost += lf_wall_seconds() - start - (run->generation == before ? 0 : worth);
    }
    own->next_trial = lf_wall_seconds() + WAIT_PER_LOSS * (lost > 0 ? lost : allowance);
    return LF_OK;
}

static bool fits_as_tiles(const lf_store *store) {
    return !is_tree(store) ||
           blocks_of(store) * 8 * LF_BLOCK_BYTES < (double)lf_budget_left(&store->job->budget);
}

static lf_status step_automatically(infinite_run *own, lf_error *error) {
    double converting = blocks_of(own->store) * SECONDS_TO_CONVERT_A_BLOCK;
    double allowance =
        TRIAL_SHARE * direct_seconds_a_generation(own) * (double)lf_generations_left(own->run);
    bool is_worth_trying =
        allowance > LEAST_TRIAL_SECONDS + 4 * converting && own->seconds_a_generation > 0;
    if (allowance > MOST_TRIAL_SECONDS) allowance = MOST_TRIAL_SECONDS;
    if (is_tree(own->store)) allowance += converting;

    /* A pattern that has grown much has made the last trial's verdict stale. */
    bool is_due = lf_wall_seconds() >= own->next_trial ||
                  (own->next_trial < INFINITY && allowance > STALE_GROWTH * own->last_allowance);
    if (is_due && (is_tree(own->store) || is_worth_trying)) {
        own->last_allowance = allowance;
        lf_status status = step_by_hashlife(own, allowance, &own->too_large);
        if (status != LF_ERROR_MEMORY)
            return status == LF_OK ? LF_OK : LF_FAIL(error, status, "%s", own->too_large.message);
        own->next_trial = INFINITY;
        own->give_up_at = lf_wall_seconds() + SECONDS_TO_SETTLE;
    }
    if (own->give_up_at > 0 && lf_wall_seconds() > own->give_up_at &&
        lf_generations_left(own->run) > MOST_WITHOUT_HASHLIFE)
        return LF_FAIL(error, LF_ERROR_MEMORY, "%s", own->too_large.message);
    if (!fits_as_tiles(own->store)) return step_by_hashlife(own, INFINITY, error);
    return step_directly(own, error);
}

static lf_status step_to_end(infinite_run *own, lf_error *error) {
    lf_run *run = own->run;
    while (run->generation < run->end) {
        if (run->engine == LF_ENGINE_HASHLIFE || is_near_the_end(own->store))
            LF_TRY(step_by_hashlife(own, INFINITY, error));
        else if (run->engine == LF_ENGINE_AUTO)
            LF_TRY(step_automatically(own, error));
        else
            LF_TRY(step_directly(own, error));
        if (run->generation < run->end) LF_TRY(lf_report_run(own->store->job, run, error));
    }
    return LF_OK;
}

lf_status lf_step_infinite(lf_store **store, lf_run *run, lf_error *error) {
    infinite_run own = {run, *store};
    lf_status status = step_to_end(&own, error);
    *store = own.store;
    return status;
}
