/* Long runs on a bounded grid: tiles once most of it has settled, and a jump once it cycles. */
#include "core/settings.h"
#include "life/rules/birth_survival.h"
#include "life/world.h"

/* A soup needs about this long to settle much, so shorter runs are left to the dense engine. */
enum { FIRST_LOOK = 1920 };
/* The grid is compared with an earlier one this often. Common periods divide it. */
enum { COMPARED_EVERY = 120 };
/* A tile takes about this many times as long as the same cells in the dense engine. */
enum { TILE_SLOWDOWN = 4, SMALL_GRID_WORDS = 1 << 16 };

typedef struct bounded_run {
    lf_world *world;
    lf_rule_masks rule;
    bool in_tiles;
    lf_plane earlier; /* without rows if there is no room for it */
    uint64_t earlier_generation;
    size_t differing_tile; /* the likeliest to differ again */
} bounded_run;

static void leave_tiles(bounded_run *run) {
    lf_world *world = run->world;
    if (run->in_tiles) lf_tiles_to_plane(&world->tiles, &world->plane, 0, 0);
    lf_tiles_free(&world->tiles, &world->job.budget);
    run->in_tiles = false;
}

static lf_status enter_tiles(bounded_run *run, lf_error *error) {
    lf_world *world = run->world;
    lf_status status = lf_tiles_of_grid(&world->tiles, &world->plane, world->edges == LF_EDGES_WRAP,
                                        &world->job.budget, error);
    run->in_tiles = status == LF_OK;
    if (!run->in_tiles) leave_tiles(run);
    return status;
}

static void remember(bounded_run *run) {
    lf_world *world = run->world;
    run->earlier_generation = world->generation;
    if (!run->earlier.block.data) return;
    if (run->in_tiles)
        lf_tiles_to_plane(&world->tiles, &run->earlier, 0, 0);
    else
        memcpy(run->earlier.block.data, world->plane.block.data, run->earlier.block.size);
}

static bool is_as_earlier(bounded_run *run) {
    const lf_world *world = run->world;
    if (!run->earlier.block.data) return false;
    if (!run->in_tiles)
        return memcmp(run->earlier.block.data, world->plane.block.data, run->earlier.block.size) ==
               0;
    size_t count = world->tiles.all.count - 1;
    for (size_t i = 0; i < count; i++, run->differing_tile++) {
        const lf_sparse_tile *tile = lf_tile_at(&world->tiles, 1 + run->differing_tile % count);
        uint64_t rows[64];
        lf_plane_block(&run->earlier, tile->x, tile->y * 64, rows);
        if (memcmp(rows, tile->rows[world->tiles.now], sizeof rows) != 0) return false;
    }
    return true;
}

static bool tiles_pay(const lf_world *world) {
    double words = (double)world->plane.row_words * (double)world->plane.height;
    return (double)lf_tiles_active(&world->tiles) * 64 * TILE_SLOWDOWN < words;
}

static lf_status step_slice(bounded_run *run, uint64_t generations, lf_error *error) {
    lf_world *world = run->world;
    if (run->in_tiles) {
        uint64_t probe = (uint64_t)lf_min((int64_t)generations, 2);
        LF_TRY(lf_tiles_step(&world->tiles, probe, &world->generation, &run->rule, &world->job,
                             error));
        generations -= probe;
        if (world->engine == LF_ENGINE_AUTO && !tiles_pay(world)) leave_tiles(run);
    }
    world->last_engine = run->in_tiles ? LF_ENGINE_TILES : LF_ENGINE_DENSE;
    if (!run->in_tiles) return lf_dense_step(world, world->generation + generations, error);
    return lf_tiles_step(&world->tiles, generations, &world->generation, &run->rule, &world->job,
                         error);
}

static lf_status run_slices(bounded_run *run, uint64_t target, lf_error *error) {
    lf_world *world = run->world;
    bool is_small = world->plane.row_words * world->plane.height < SMALL_GRID_WORDS;
    uint64_t start = world->generation;
    uint64_t next_look = FIRST_LOOK;
    uint64_t window = COMPARED_EVERY;
    remember(run);
    while (world->generation < target) {
        uint64_t run_so_far = world->generation - start;
        if (!run->in_tiles && run_so_far >= next_look) {
            next_look = run_so_far + run_so_far / 4;
            (void)enter_tiles(run, NULL);
        }
        /* A large grid's passes are deeper than one comparison is apart. */
        int64_t slice = run->in_tiles || is_small ? COMPARED_EVERY : 4 * COMPARED_EVERY;
        LF_TRY(
            step_slice(run, (uint64_t)lf_min(slice, (int64_t)(target - world->generation)), error));

        /* Brent's method: the earlier grid is renewed at ever longer intervals. */
        uint64_t apart = world->generation - run->earlier_generation;
        if (is_as_earlier(run)) {
            world->generation += (target - world->generation) / apart * apart;
        } else if (apart >= window) {
            window += window / 2;
            remember(run);
        }
        if (world->generation < target) LF_TRY(lf_report_stepping(world, error));
    }
    return LF_OK;
}

lf_status lf_bounded_step(lf_world *world, uint64_t target, lf_error *error) {
    bool is_long = target - world->generation > FIRST_LOOK;
    world->last_engine = LF_ENGINE_DENSE;
    if (world->engine == LF_ENGINE_DENSE || (world->engine == LF_ENGINE_AUTO && !is_long))
        return lf_dense_step(world, target, error);

    bounded_run run = {.world = world, .rule = lf_rule_to_masks(world->rule)};
    lf_budget *budget = &world->job.budget;
    if (world->engine == LF_ENGINE_TILES) LF_TRY(enter_tiles(&run, error));
    if (is_long && lf_budget_left(budget) / 2 > world->plane.block.size)
        (void)lf_plane_init(&run.earlier, world->plane.width, world->plane.height, budget, NULL);
    lf_status status = run_slices(&run, target, error);
    leave_tiles(&run);
    lf_plane_free(&run.earlier, budget);
    return status;
}
