#include "life/world.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/settings.h"
#include "life/rules/birth_survival.h"
#include "life/soup.h"

enum { WORDS_FILLED_AT_ONCE = 1 << 22 };

const char *lf_edges_name(lf_edges edges) {
    static const char *const names[] = {
        [LF_EDGES_DEAD] = "dead", [LF_EDGES_WRAP] = "wrap", [LF_EDGES_INFINITE] = "infinite"};
    return (size_t)edges < LF_COUNT(names) ? names[edges] : NULL;
}

const char *lf_engine_name(lf_engine engine) {
    static const char *const names[] = {[LF_ENGINE_AUTO] = "auto",
                                        [LF_ENGINE_DENSE] = "dense",
                                        [LF_ENGINE_TILES] = "tiles",
                                        [LF_ENGINE_HASHLIFE] = "hashlife"};
    return (size_t)engine < LF_COUNT(names) ? names[engine] : NULL;
}

lf_status lf_world_new(lf_world **world, const lf_settings *settings, lf_error *error) {
    *world = NULL;
    lf_job job;
    LF_TRY(lf_job_init(&job, settings, error));
    *world = malloc(sizeof **world);
    if (!*world) return LF_FAIL_NO_MEMORY(error);
    **world = (lf_world){
        .job = job, .frame = LF_EMPTY_BOX, .rule = LF_CONWAY, .format = LF_FORMAT_MATRIX};
    return LF_OK;
}

lf_status lf_check_grid_size(int64_t width, int64_t height, lf_error *error) {
    if (width < 1 || height < 1)
        return LF_FAIL(error, LF_ERROR_ARGUMENT,
                       "a grid must be at least 1x1, not %" PRId64 "x%" PRId64, width, height);
    return LF_OK;
}

lf_status lf_world_create(lf_world **world, int64_t width, int64_t height,
                          const lf_settings *settings, lf_error *error) {
    return lf_world_create_at(NULL, world, width, height, settings, error);
}

lf_status lf_world_create_at(const lf_remote_calls *remote, lf_world **world, int64_t width,
                             int64_t height, const lf_settings *settings, lf_error *error) {
    LF_TRY(lf_world_new(world, settings, error));
    (*world)->job.remote = remote;
    lf_status status = lf_check_grid_size(width, height, error);
    if (status == LF_OK)
        status =
            lf_plane_init_at(remote, &(*world)->plane, width, height, &(*world)->job.budget, error);
    if (status != LF_OK) {
        lf_world_free(*world);
        *world = NULL;
    }
    return status;
}

static lf_status copy_contents(lf_world *copy, const lf_world *world, lf_error *error) {
    lf_budget *budget = &copy->job.budget;
    copy->plane = world->plane;
    copy->job.remote = world->job.remote;
    if (world->plane.remote) LF_TRY(world->job.remote->copy(&copy->plane, &world->plane, error));
    LF_TRY(lf_block_copy(&copy->plane.block, &world->plane.block, budget, error));
    LF_TRY(lf_block_copy(&copy->comments.block, &world->comments.block, budget, error));
    copy->comments.count = world->comments.count;
    copy->frame = world->frame;
    copy->engine = world->engine;
    copy->rule = world->rule;
    copy->edges = world->edges;
    copy->generation = world->generation;
    copy->format = world->format;
    if (world->tree) return lf_tree_copy(&copy->tree, world->tree, &copy->job, error);
    return lf_tiles_visit(&world->tiles, lf_tiles_put,
                          &(lf_tiles_target){&copy->tiles, budget, error});
}

lf_status lf_world_copy(lf_world **copy, const lf_world *world, lf_error *error) {
    LF_TRY(lf_world_new(copy, &world->job.settings, error));
    lf_status status = copy_contents(*copy, world, error);
    if (status != LF_OK) {
        lf_world_free(*copy);
        *copy = NULL;
    }
    return status;
}

void lf_world_free(lf_world *world) {
    if (!world) return;
    lf_world_drop_cells(world);
    lf_list_free(&world->comments, &world->job.budget);
    free(world);
}

lf_status lf_world_randomize(lf_world *world, double density, uint64_t seed, lf_error *error) {
    if (!(density >= 0 && density <= 1))
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "density must be from 0 to 1, not %g", density);
    if (world->edges == LF_EDGES_INFINITE)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "only a grid can be filled at random");
    const lf_plane *plane = &world->plane;
    if (plane->remote) world->job.remote->randomize(&world->plane, density, seed);
    int64_t rows = lf_ceil_div(WORDS_FILLED_AT_ONCE, plane->row_words);
    for (int64_t top = 0; !plane->remote && top < plane->height; top += rows) {
        if (top > 0)
            LF_TRY(lf_report_progress(&world->job.settings, LF_ACTIVITY_READING,
                                      (uint64_t)(top * plane->row_words) * 8, plane->block.size,
                                      error));
        lf_plane part = {{lf_plane_row(plane, top)},
                         plane->width,
                         lf_min(rows, plane->height - top),
                         plane->row_words};
        lf_soup_fill(&part, top, density, seed, &world->job);
    }
    return LF_OK;
}

lf_status lf_report_stepping(const lf_world *world, lf_error *error) {
    return lf_report_progress(&world->job.settings, LF_ACTIVITY_STEPPING,
                              world->generation - world->run_start, world->run_length, error);
}

static lf_status check_engine(const lf_world *world, lf_engine engine, lf_error *error) {
    if (engine != LF_ENGINE_HASHLIFE || world->edges == LF_EDGES_INFINITE) return LF_OK;
    return LF_FAIL(error, LF_ERROR_ARGUMENT, "the hashlife engine needs infinite edges");
}

static lf_status step_remotely(lf_world *world, uint64_t target, lf_error *error) {
    for (uint64_t taken = 0;;) {
        LF_TRY(world->job.remote->step(world, target - world->generation, &taken, error));
        world->generation += taken;
        if (world->generation == target) return LF_OK;
        LF_TRY(lf_report_stepping(world, error));
    }
}

lf_status lf_world_step(lf_world *world, uint64_t generations, lf_error *error) {
    if (generations > LF_MAX_GENERATION - world->generation)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "a world cannot go past generation 2^62");
    LF_TRY(check_engine(world, world->engine, error));
    if (generations == 0) return LF_OK;
    bool is_infinite = world->edges == LF_EDGES_INFINITE;
    if (is_infinite && (world->rule.birth & 1))
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "a rule with B0 would fill the infinite plane; give it a grid with dead or "
                       "wrapped edges");

    world->run_start = world->generation;
    world->run_length = generations;
    uint64_t target = world->generation + generations;
    if (world->plane.remote) return step_remotely(world, target, error);
    if (world->job.settings.kernel == LF_KERNEL_REFERENCE)
        return (is_infinite ? lf_naive_infinite_step : lf_naive_step)(world, target, error);
    return (is_infinite ? lf_infinite_step : lf_bounded_step)(world, target, error);
}

int64_t lf_world_width(const lf_world *world) {
    return world->plane.width;
}

int64_t lf_world_height(const lf_world *world) {
    return world->plane.height;
}

uint64_t lf_world_generation(const lf_world *world) {
    return world->generation;
}

lf_rule lf_world_rule(const lf_world *world) {
    return world->rule;
}

lf_status lf_world_set_rule(lf_world *world, lf_rule rule, lf_error *error) {
    if ((rule.birth | rule.survival) >> 9)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "a rule counts from 0 to 8 neighbours");
    world->rule = rule;
    world->tiles.steps_known = 0;
    if (world->tree) lf_tree_forget_results(world->tree);
    return LF_OK;
}

lf_edges lf_world_edges(const lf_world *world) {
    return world->edges;
}

lf_engine lf_world_engine(const lf_world *world) {
    if (world->last_engine != LF_ENGINE_AUTO) return world->last_engine;
    if (world->engine != LF_ENGINE_AUTO) return world->engine;
    return world->edges != LF_EDGES_INFINITE ? LF_ENGINE_DENSE
           : world->tree                     ? LF_ENGINE_HASHLIFE
                                             : LF_ENGINE_TILES;
}

lf_status lf_world_set_engine(lf_world *world, lf_engine engine, lf_error *error) {
    if (!lf_engine_name(engine))
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "there is no engine number %d", (int)engine);
    LF_TRY(check_engine(world, engine, error));
    world->engine = engine;
    return LF_OK;
}

uint64_t lf_world_memory(const lf_world *world) {
    return world->job.budget.used;
}

lf_settings lf_world_settings(const lf_world *world) {
    return world->job.settings;
}
