/* Steps the infinite plane, and chooses among the three engines as it goes.
 *
 * What dense and tiles cost follows from the bounding box and the tiles awake. HashLife's cost
 * cannot be told ahead, so it is tried: it may lose a small share of the time that the others would
 * need for the rest of the run, and is tried again once they have run several times that long. */
#include <math.h>

#include "core/machine.h"
#include "core/settings.h"
#include "life/rules/birth_survival.h"
#include "life/world.h"

/* With 512-bit vectors. The tiles' figure is corrected by what is measured. */
static const double SECONDS_A_TILE = 50e-9;
static const double SECONDS_A_DENSE_BLOCK = 10e-9;
static const double SECONDS_TO_CONVERT_A_BLOCK = 1e-6;
static const double SECONDS_A_SLICE = 0.02;
static const double TRIAL_SHARE = 0.15;
static const double MOST_TRIAL_SECONDS = 2;
static const double LEAST_TRIAL_SECONDS = 100e-6;
enum { WAIT_PER_LOSS = 6, STALE_GROWTH = 3, MOST_SLICE = 1 << 16 };
enum { LEAST_MARGIN = 32, MOST_MARGIN = 1024, SIDE_PER_MARGIN = 16, SLICE_PER_MARGIN = 4 };
/* The first jump is about a 2^FIRST_JUMP_SHARE-th of the run, and at least 2^LEAST_FIRST_JUMP. */
enum { FIRST_JUMP_SHARE = 6, LEAST_FIRST_JUMP = 5 };

typedef struct infinite_run {
    lf_world *world;
    lf_rule_masks rule;
    uint64_t target;
    double seconds_a_generation; /* last measured without HashLife; 0 before that */
    double measured_blocks;      /* how large the world was then */
    double next_trial, last_allowance;
} infinite_run;

static int64_t generations_left(const infinite_run *run) {
    return (int64_t)(run->target - run->world->generation);
}

static double blocks_of(const lf_world *world) {
    return world->tree ? world->tree->size.blocks : (double)world->tiles.all.count;
}

/* Only HashLife checks the range of coordinates, so it takes over well before the end of it. */
static bool is_near_the_end(const lf_world *world) {
    lf_box box = world->tree ? world->tree->size.box : LF_EMPTY_BOX;
    const lf_box *places = &world->tiles.places;
    if (!world->tree && world->tiles.all.count > 1)
        box = (lf_box){places->xmin * 64, places->ymin * 64, places->xmax * 64, places->ymax * 64};
    return !lf_box_is_in_range(box, 2 * MOST_SLICE);
}

/* The tiles that hold the box, and all that it can grow to in `generations`. */
static lf_box reach_in_tiles(lf_box box, int64_t generations) {
    return (lf_box){(box.xmin - generations) >> 6, (box.ymin - generations) >> 6,
                    (box.xmax + generations) >> 6, (box.ymax + generations) >> 6};
}

static double area_of(lf_box box) {
    return (double)(box.xmax - box.xmin + 1) * (double)(box.ymax - box.ymin + 1);
}

/* Steps the world's plane for as long as the pattern cannot have reached its edges. That is
 * usually several times the margin, since little grows at the speed of light. */
static lf_status step_within_margin(lf_world *world, uint64_t target, lf_error *error) {
    const lf_plane *plane = &world->plane;
    for (lf_box box; world->generation < target && lf_plane_bounding_box(plane, &box);) {
        int64_t margin = lf_min(lf_min(box.xmin, box.ymin),
                                lf_min(plane->width - 1 - box.xmax, plane->height - 1 - box.ymax));
        int64_t left = (int64_t)(target - world->generation);
        if (margin < lf_min(left, LEAST_MARGIN)) break;
        LF_TRY(lf_dense_step(world, world->generation + (uint64_t)lf_min(margin, left), error));
    }
    return LF_OK;
}

static lf_status step_dense(lf_world *world, lf_box places, int64_t generations, lf_error *error) {
    lf_budget *budget = &world->job.budget;
    uint64_t start = world->generation;
    LF_TRY(lf_budget_check(budget, area_of(places) * 512, "the dense engine", error));
    LF_TRY(lf_plane_init(&world->plane, (places.xmax - places.xmin + 1) * 64,
                         (places.ymax - places.ymin + 1) * 64, budget, error));
    lf_tiles_to_plane(&world->tiles, &world->plane, places.xmin, places.ymin);
    lf_status stepping = step_within_margin(world, start + (uint64_t)generations, error);
    lf_status status = stepping == LF_CANCELLED ? LF_OK : stepping;
    /* With every tile made beforehand, writing back cannot stop half way. */
    if (status == LF_OK)
        status = lf_tiles_cover_plane(&world->tiles, &world->plane, places.xmin, places.ymin,
                                      budget, error);
    if (status == LF_OK)
        lf_tiles_take_plane(&world->tiles, &world->plane, places.xmin, places.ymin);
    lf_plane_free(&world->plane, budget);
    world->plane = (lf_plane){0};
    if (status == LF_OK) return stepping;
    world->generation = start;
    return status;
}

static bool dense_pays(const lf_world *world, lf_box places, int64_t generations) {
    double dense = area_of(places) *
                   (SECONDS_A_DENSE_BLOCK + SECONDS_TO_CONVERT_A_BLOCK / (double)generations);
    return dense < (double)lf_tiles_active(&world->tiles) * SECONDS_A_TILE &&
           area_of(places) * 4096 < (double)lf_budget_left(&world->job.budget);
}

static lf_status step_directly(infinite_run *run, lf_error *error) {
    lf_world *world = run->world;
    lf_tiles *tiles = &world->tiles;
    LF_TRY(lf_world_into_tiles(world, error));
    lf_tiles_tidy(tiles, &world->job.budget);
    bool is_dense = world->engine == LF_ENGINE_DENSE;
    world->last_engine = is_dense ? LF_ENGINE_DENSE : LF_ENGINE_TILES;
    /* Two generations show how much of the world is awake. */
    if (!is_dense && tiles->steps_known < 2)
        LF_TRY(lf_tiles_step(tiles, (uint64_t)lf_min(2, generations_left(run)), &world->generation,
                             &run->rule, &world->job, error));
    int64_t left = generations_left(run);
    if (left == 0) return LF_OK;

    double start = lf_wall_seconds();
    uint64_t first = world->generation;
    lf_box box = world->engine == LF_ENGINE_TILES || (!is_dense && left < LEAST_MARGIN)
                     ? LF_EMPTY_BOX
                     : lf_tiles_box(tiles);
    lf_box places = box;
    int64_t slice = 0;
    if (!lf_box_is_empty(box)) {
        int64_t margin = lf_min(box.xmax - box.xmin, box.ymax - box.ymin) / SIDE_PER_MARGIN;
        margin = lf_min(lf_min(lf_max(margin, LEAST_MARGIN), MOST_MARGIN), left);
        places = reach_in_tiles(box, margin);
        slice = lf_min(SLICE_PER_MARGIN * margin, left);
    }
    if (slice > 0 && (is_dense || dense_pays(world, places, slice))) {
        world->last_engine = LF_ENGINE_DENSE;
        LF_TRY(step_dense(world, places, slice, error));
    } else {
        /* Slices start short, since a young pattern changes fast. */
        double active = (double)lf_tiles_active(tiles);
        slice = lf_min((int64_t)(SECONDS_A_SLICE / SECONDS_A_TILE / (active + 1)) + 2, MOST_SLICE);
        slice = lf_min(slice, 64 + (int64_t)(world->generation - world->run_start) / 2);
        if (active == 0 || tiles->all.count <= 1) slice = left;
        LF_TRY(lf_tiles_step(tiles, (uint64_t)lf_min(slice, left), &world->generation, &run->rule,
                             &world->job, error));
    }
    run->seconds_a_generation = (lf_wall_seconds() - start) / (double)(world->generation - first);
    run->measured_blocks = blocks_of(world);
    return LF_OK;
}

static double direct_seconds_a_generation(const infinite_run *run) {
    double blocks = blocks_of(run->world);
    double guess = blocks * SECONDS_A_TILE / 2;
    if (run->seconds_a_generation == 0) return guess;
    return run->seconds_a_generation *
           (blocks > run->measured_blocks ? blocks / run->measured_blocks : 1);
}

static int longest_jump(const infinite_run *run) {
    return 63 - __builtin_clzll((uint64_t)generations_left(run) | 1);
}

/* Jumps of doubling length, for as long as HashLife has lost no more than `allowance` seconds. */
static lf_status step_by_hashlife(infinite_run *run, double allowance, lf_error *error) {
    lf_world *world = run->world;
    double start = lf_wall_seconds();
    LF_TRY(lf_world_into_tree(world, error));
    double lost = lf_wall_seconds() - start;
    bool late = false;
    int64_t first = lf_max(longest_jump(run) - FIRST_JUMP_SHARE, LEAST_FIRST_JUMP);
    for (int jumps = 0; !late && generations_left(run) > 0; jumps++) {
        int step = (int)lf_min(first + lf_max(jumps - 1, 0), longest_jump(run));
        double worth = direct_seconds_a_generation(run) * (double)(UINT64_C(1) << step);
        lf_progress progress = {LF_ACTIVITY_STEPPING, world->generation - world->run_start,
                                world->run_length};
        start = lf_wall_seconds();
        LF_TRY(lf_hashlife_step(world->tree, step, &run->rule, start + worth + allowance - lost,
                                progress, &late, error));
        world->generation += late ? 0 : UINT64_C(1) << step;
        world->last_engine = LF_ENGINE_HASHLIFE;
        lost += lf_wall_seconds() - start - (late ? 0 : worth);
    }
    run->next_trial = lf_wall_seconds() + WAIT_PER_LOSS * (lost > 0 ? lost : allowance);
    return LF_OK;
}

static bool fits_as_tiles(const lf_world *world) {
    return !world->tree || blocks_of(world) * 8 * sizeof(lf_sparse_tile) <
                               (double)lf_budget_left(&world->job.budget);
}

static lf_status step_automatically(infinite_run *run, lf_error *error) {
    lf_world *world = run->world;
    double converting = blocks_of(world) * SECONDS_TO_CONVERT_A_BLOCK;
    double allowance =
        TRIAL_SHARE * direct_seconds_a_generation(run) * (double)generations_left(run);
    bool is_worth_trying =
        allowance > LEAST_TRIAL_SECONDS + 4 * converting && run->seconds_a_generation > 0;
    if (allowance > MOST_TRIAL_SECONDS) allowance = MOST_TRIAL_SECONDS;
    if (world->tree) allowance += converting;

    /* A pattern that has grown much has made the last trial's verdict stale. */
    bool is_due = lf_wall_seconds() >= run->next_trial ||
                  (run->next_trial < INFINITY && allowance > STALE_GROWTH * run->last_allowance);
    if (is_due && (world->tree || is_worth_trying)) {
        run->last_allowance = allowance;
        lf_status status = step_by_hashlife(run, allowance, error);
        if (status != LF_ERROR_MEMORY) return status;
        run->next_trial = INFINITY;
    }
    if (!fits_as_tiles(world)) return step_by_hashlife(run, INFINITY, error);
    return step_directly(run, error);
}

lf_status lf_infinite_step(lf_world *world, uint64_t target, lf_error *error) {
    infinite_run run = {.world = world, .rule = lf_rule_to_masks(world->rule), .target = target};
    while (world->generation < target) {
        if (world->engine == LF_ENGINE_HASHLIFE || is_near_the_end(world))
            LF_TRY(step_by_hashlife(&run, INFINITY, error));
        else if (world->engine == LF_ENGINE_AUTO)
            LF_TRY(step_automatically(&run, error));
        else
            LF_TRY(step_directly(&run, error));
        if (world->generation < target) LF_TRY(lf_report_stepping(world, error));
    }
    return LF_OK;
}
