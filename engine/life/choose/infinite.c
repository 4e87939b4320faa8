/* Steps the infinite plane, and chooses among the three engines as it goes.
 *
 * What dense and tiles cost follows from the bounding box and the tiles awake. HashLife's cost
 * cannot be told ahead, so it is tried: it may lose a small share of the time that the others would
 * need for the rest of the run, with memory in proportion to that time, and is tried again once
 * they have run several times that long. */
#include <math.h>

#include "core/machine.h"
#include "life/choose/choose.h"
#include "life/choose/costs.h"
#include "life/choose/window.h"
#include "life/hashlife/hashlife.h"
#include "life/sparse/sparse.h"

static const double LEAST_TIMED_SECONDS = 100e-6;
static const double MOST_SURPRISE = 4;
static const double SECONDS_A_SLICE = 0.02;
static const double TRIAL_SHARE = 0.15;
static const double MOST_TRIAL_SECONDS = 2;
static const double LONGEST_JUMP_SHARE = 0.01;
static const double LONGEST_JUMP_SHARE_OF_A_TREE = 3;
static const double MOST_SECONDS_UNSEEN = 4;
static const double LEAST_TRIAL_SECONDS = 100e-6;
static const double LEAST_TRIAL_BYTES = 8e6;
static const double TRIAL_BYTES_A_SECOND = 400e6;
/* Without HashLife a longer run ends only if all of the world comes to rest, which it gets a moment
 * to do. */
static const int64_t MOST_WITHOUT_HASHLIFE = INT64_C(1) << 36;
static const double SECONDS_TO_SETTLE = 0.5;
enum { ROOM_FOR_A_TRIAL = 16, WAIT_PER_LOSS = 6, STALE_GROWTH = 3, MOST_SLICE = 1 << 16 };
enum { LEAST_DENSE_RUN = 32, BLOCK_CELLS = 64 * 64 };
/* The first jump is about a 2^FIRST_JUMP_SHARE-th of the run, and at least 2^LEAST_FIRST_JUMP. */
enum { FIRST_JUMP_SHARE = 6, LEAST_FIRST_JUMP = 5, MOST_SHORT_JUMPS = 128 };

typedef struct infinite_run {
    lf_run *run;
    lf_store *store;
    double seconds_a_tile, seconds_a_dense_block;
    double share_awake; /* of the store's blocks, when that was last known */
    bool has_stepped_directly;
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

/* A tree does not count the empty tiles that ships leave behind, yet as many blocks are awake. */
static lf_status keep_as(infinite_run *own, bool as_tree, lf_error *error) {
    if (is_tree(own->store) == as_tree) return LF_OK;
    double blocks = blocks_of(own->store);
    LF_TRY(lf_store_replace(&own->store, as_tree ? lf_hashlife_create : lf_sparse_create,
                            LF_INFINITE_PLANE, (lf_pouring){.run = own->run}, error));
    own->share_awake *= (blocks + 1) / (blocks_of(own->store) + 1);
    return LF_OK;
}

static lf_box reach_of(const lf_store *store) {
    return is_tree(store) ? lf_store_measure(store, LF_MEASURE_BOX).box
                          : lf_sparse_survey_of(store).reach;
}

/* Only HashLife checks the range of coordinates, so it takes over well before the end of it. */
static bool is_near_the_end(const lf_store *store) {
    return !lf_box_is_in_range(reach_of(store), 2 * MOST_SLICE);
}

/* For a generation. A grid may take an eighth of the memory that is left. */
static double dense_seconds(const infinite_run *own, lf_window window) {
    double area = lf_box_area(window.cells);
    if (area * own->store->planes >= (double)lf_budget_left(&own->store->job->budget))
        return INFINITY;
    return area / BLOCK_CELLS *
           (own->seconds_a_dense_block + LF_SECONDS_TO_MOVE / (double)window.generations);
}

/* Corrects the cost of a block's generation, from `work` of them. A slice that is far slower than
 * expected may have lost its core, so it is believed only in part. */
static void time_blocks(double *seconds_each, double seconds, double work) {
    double expected = *seconds_each * work;
    if (expected < LEAST_TIMED_SECONDS) return;
    if (seconds > expected * MOST_SURPRISE) seconds = expected * MOST_SURPRISE;
    *seconds_each = (*seconds_each + seconds / work) / 2;
}

static lf_status step_dense(infinite_run *own, lf_window window, lf_error *error) {
    uint64_t start = own->run->generation;
    LF_TRY(lf_step_window(own->store, own->run, &window, lf_store_step, error));
    time_blocks(&own->seconds_a_dense_block, window.seconds,
                lf_box_area(window.cells) / BLOCK_CELLS * (double)(own->run->generation - start));
    return LF_OK;
}

static lf_status step_tiles(infinite_run *own, int64_t most, lf_error *error) {
    double start = lf_wall_seconds();
    uint64_t first = own->run->generation;
    size_t awake = lf_sparse_survey_of(own->store).awake;
    LF_TRY(lf_store_step(own->store, own->run, most, error));
    lf_sparse_survey after = lf_sparse_survey_of(own->store);
    if (after.awake > 0)
        time_blocks(&own->seconds_a_tile, lf_wall_seconds() - start,
                    (double)(awake + after.awake) / 2 * (double)(own->run->generation - first));
    own->share_awake = (double)after.awake / (double)(after.tiles + 1);
    return LF_OK;
}

/* Slices start short, since a young pattern changes fast. */
static int64_t tiles_slice(const infinite_run *own, lf_sparse_survey survey) {
    if (survey.awake == 0 || survey.tiles <= 1) return INT64_MAX;
    double brief = SECONDS_A_SLICE / own->seconds_a_tile / ((double)survey.awake + 1);
    return lf_min(lf_min((int64_t)brief + 2, MOST_SLICE),
                  64 + (int64_t)(own->run->generation - own->run->start) / 2);
}

static lf_status step_slice(infinite_run *own, lf_error *error) {
    lf_run *run = own->run;
    int64_t left = lf_generations_left(run);
    lf_sparse_survey survey = lf_sparse_survey_of(own->store);
    bool is_dense = run->engine == LF_ENGINE_DENSE;
    bool may_be_dense = is_dense || (run->engine == LF_ENGINE_AUTO && left >= LEAST_DENSE_RUN);
    lf_box box = may_be_dense ? lf_store_measure(own->store, LF_MEASURE_BOX).box : LF_EMPTY_BOX;
    if (!lf_box_is_empty(box)) {
        lf_window slice = lf_window_around(box, run);
        if (is_dense || dense_seconds(own, slice) < (double)survey.awake * own->seconds_a_tile)
            return step_dense(own, slice, error);
    }
    LF_TRY(step_tiles(own, tiles_slice(own, survey), error));
    if (is_dense) run->last_engine = LF_ENGINE_DENSE;
    return LF_OK;
}

static lf_status step_directly(infinite_run *own, lf_error *error) {
    lf_run *run = own->run;
    LF_TRY(keep_as(own, false, error));
    lf_sparse_tidy(&own->store);
    own->has_stepped_directly = true;
    /* Two generations show how much of the world is awake. */
    if (run->engine != LF_ENGINE_DENSE && !lf_sparse_survey_of(own->store).knows_awake)
        LF_TRY(step_tiles(own, 2, error));
    return run->generation < run->end ? step_slice(own, error) : LF_OK;
}

/* By the better of dense and tiles, at the pattern's present size. */
static double direct_seconds_a_generation(const infinite_run *own) {
    double tiles = blocks_of(own->store) * own->share_awake * own->seconds_a_tile;
    lf_box box = reach_of(own->store);
    if (lf_box_is_empty(box) || !lf_box_is_in_range(box, MOST_SLICE)) return tiles;
    double dense = dense_seconds(own, lf_window_around(box, own->run));
    return dense < tiles ? dense : tiles;
}

static int longest_jump(const lf_run *run) {
    return 63 - __builtin_clzll((uint64_t)lf_generations_left(run) | 1);
}

/* Gives up the jump, and changes nothing, if it takes longer than `seconds`, or more memory than
 * goes with that. `base` is the memory that was in use before the trial. */
static lf_status try_jump(infinite_run *own, int64_t jump, double seconds, uint64_t base,
                          lf_error *error) {
    lf_budget *budget = &own->store->job->budget;
    uint64_t limit = budget->limit;
    double room = 2 * (double)base + LEAST_TRIAL_BYTES + seconds * TRIAL_BYTES_A_SECOND;
    /* An earlier jump may have taken more, and measuring the tree needs some on top. */
    if (room < (double)budget->used * 1.25) room = (double)budget->used * 1.25;
    if (room < (double)limit) budget->limit = (uint64_t)room;
    own->run->deadline = lf_wall_seconds() + seconds;
    lf_status status = lf_store_step(own->store, own->run, jump, error);
    bool was_held_back = status == LF_ERROR_MEMORY && budget->limit < limit;
    budget->limit = limit;
    return was_held_back ? LF_OK : status;
}

/* Each jump has to go over the whole tree, so one long jump is cheapest. But it shows no progress,
 * and no pace to judge by. If it is given up, shorter ones find its results remembered. */
static lf_status try_longest_jump(infinite_run *own, double share, double allowance, uint64_t base,
                                  lf_error *error) {
    int64_t jump = INT64_C(1) << longest_jump(own->run);
    double seconds = share * direct_seconds_a_generation(own) * (double)jump;
    if (seconds < allowance / 2) seconds = allowance / 2;
    if (seconds > MOST_SECONDS_UNSEEN) seconds = MOST_SECONDS_UNSEEN;
    lf_status status = try_jump(own, jump, seconds, base, error);
    return status == LF_ERROR_MEMORY ? LF_OK : status;
}

/* Jumps of doubling length, for as long as HashLife has lost no more than `allowance` seconds. */
static lf_status step_by_hashlife(infinite_run *own, double allowance, lf_error *error) {
    lf_run *run = own->run;
    double start = lf_wall_seconds();
    uint64_t base = own->store->job->budget.used;
    /* A pattern that comes as a tree is likely to suit one, and is costly to take apart. */
    double share = is_tree(own->store) ? LONGEST_JUMP_SHARE_OF_A_TREE : LONGEST_JUMP_SHARE;
    LF_TRY(keep_as(own, true, error));
    double lost = lf_wall_seconds() - start;
    if (longest_jump(run) > LEAST_FIRST_JUMP)
        LF_TRY(try_longest_jump(own, share, allowance, base, error));
    bool late = false;
    int64_t first = lf_max(longest_jump(run) - FIRST_JUMP_SHARE, LEAST_FIRST_JUMP);
    int64_t longest = INT64_MAX;
    for (int jumps = 0; !late && run->generation < run->end; jumps++) {
        int64_t jump = INT64_C(1) << lf_min(first + lf_max(jumps - 1, 0), longest_jump(run));
        jump = lf_min(jump, longest);
        double worth = direct_seconds_a_generation(own) * (double)jump;
        uint64_t before = run->generation;
        start = lf_wall_seconds();
        lf_status status = try_jump(own, jump, worth + allowance - lost, base, error);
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
    return !is_tree(store) || blocks_of(store) * 3 * LF_BLOCK_BYTES * store->planes <
                                  (double)lf_budget_left(&store->job->budget);
}

static lf_status step_automatically(infinite_run *own, lf_error *error) {
    double converting = blocks_of(own->store) * LF_SECONDS_TO_MAKE_TREE;
    double allowance =
        TRIAL_SHARE * direct_seconds_a_generation(own) * (double)lf_generations_left(own->run);
    bool is_worth_trying =
        allowance > LEAST_TRIAL_SECONDS + 2 * converting && own->has_stepped_directly;
    /* A trial that fails needs room to come back, by which time the pattern may have grown. */
    is_worth_trying &=
        (double)lf_budget_left(&own->store->job->budget) >
        ROOM_FOR_A_TRIAL * blocks_of(own->store) * LF_BLOCK_BYTES * own->store->planes;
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
    bool needs_hashlife =
        own->give_up_at > 0 && lf_generations_left(own->run) > MOST_WITHOUT_HASHLIFE;
    if (!needs_hashlife || lf_wall_seconds() <= own->give_up_at) {
        lf_status status = fits_as_tiles(own->store) ? step_directly(own, error)
                                                     : step_by_hashlife(own, INFINITY, error);
        if (status != LF_ERROR_MEMORY || !needs_hashlife) return status;
    }
    return LF_FAIL(error, LF_ERROR_MEMORY, "%s", own->too_large.message);
}

static lf_status step_to_end(infinite_run *own, lf_error *error) {
    lf_run *run = own->run;
    while (run->generation < run->end) {
        if (lf_needs_tree(run->engine) || is_near_the_end(own->store))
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
    infinite_run own = {run, *store, lf_seconds_a_tile(*store, run),
                        lf_seconds_a_dense_block(*store, run), 0.5};
    lf_status status = step_to_end(&own, error);
    *store = own.store;
    return status;
}
