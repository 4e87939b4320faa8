#include "life/world.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/error.h"
#include "life/rule.h"
#include "life/soup.h"

const char *lf_edges_name(lf_edges edges) {
    static const char *const names[] = {[LF_EDGES_DEAD] = "dead", [LF_EDGES_WRAP] = "wrap"};
    return (size_t)edges < LF_COUNT(names) ? names[edges] : NULL;
}

lf_status lf_world_new(lf_world **world, const lf_settings *settings, lf_error *error) {
    *world = NULL;
    lf_job job;
    LF_TRY(lf_job_init(&job, settings, error));
    *world = malloc(sizeof **world);
    if (!*world) return LF_FAIL_NO_MEMORY(error);
    **world = (lf_world){.job = job, .rule = LF_CONWAY, .format = LF_FORMAT_MATRIX};
    return LF_OK;
}

static lf_status make_plane(lf_world *world, lf_plane *plane, int64_t width, int64_t height,
                            lf_error *error) {
    if (width < 1 || height < 1)
        return LF_FAIL(error, LF_ERROR_ARGUMENT,
                       "a grid must be at least 1x1, not %" PRId64 "x%" PRId64, width, height);
    return lf_plane_init(plane, width, height, &world->job.budget, error);
}

lf_status lf_world_create(lf_world **world, int64_t width, int64_t height,
                          const lf_settings *settings, lf_error *error) {
    LF_TRY(lf_world_new(world, settings, error));
    lf_status status = make_plane(*world, &(*world)->plane, width, height, error);
    if (status != LF_OK) {
        lf_world_free(*world);
        *world = NULL;
    }
    return status;
}

void lf_world_free(lf_world *world) {
    if (!world) return;
    lf_plane_free(&world->plane, &world->job.budget);
    lf_block_free(&world->scratch, &world->job.budget);
    free(world);
}

lf_status lf_world_randomize(lf_world *world, double density, uint64_t seed, lf_error *error) {
    if (!(density >= 0 && density <= 1))
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "density must be from 0 to 1, not %g", density);
    lf_soup_fill(&world->plane, density, seed, &world->job);
    return LF_OK;
}

lf_status lf_world_resize(lf_world *world, int64_t width, int64_t height, lf_error *error) {
    lf_plane *old = &world->plane;
    if (width == old->width && height == old->height) return LF_OK;
    if (width > 0 && height > 0 && (width < old->width || height < old->height))
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "a pattern of %" PRId64 "x%" PRId64 " does not fit in a grid of %" PRId64
                       "x%" PRId64,
                       old->width, old->height, width, height);
    lf_block_free(&world->scratch, &world->job.budget);
    lf_plane larger;
    LF_TRY(make_plane(world, &larger, width, height, error));
    lf_plane_paste(&larger, old, width / 2 - old->width / 2, height / 2 - old->height / 2);
    lf_plane_free(old, &world->job.budget);
    world->plane = larger;
    return LF_OK;
}

lf_status lf_world_step(lf_world *world, uint64_t generations, lf_error *error) {
    if (generations > LF_MAX_GENERATION - world->generation)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "a world cannot go past generation 2^62");
    if (generations == 0) return LF_OK;
    uint64_t target = world->generation + generations;
    if (world->job.settings.kernel == LF_KERNEL_REFERENCE)
        return lf_naive_step(world, target, error);
    return lf_dense_step(world, target, error);
}

bool lf_world_cell(const lf_world *world, int64_t x, int64_t y) {
    return lf_plane_contains(&world->plane, x, y) && lf_plane_get(&world->plane, x, y);
}

lf_status lf_world_set_cell(lf_world *world, int64_t x, int64_t y, bool alive, lf_error *error) {
    if (!lf_plane_contains(&world->plane, x, y))
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "(%" PRId64 ", %" PRId64 ") is outside the grid",
                       x, y);
    lf_plane_set(&world->plane, x, y, alive);
    return LF_OK;
}

uint64_t lf_world_population(const lf_world *world) {
    const lf_plane *plane = &world->plane;
    return world->job.kernels->count_bits(plane->block.data, plane->row_words * plane->height);
}

bool lf_world_bounding_box(const lf_world *world, lf_box *box) {
    return lf_plane_bounding_box(&world->plane, box);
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
    return LF_OK;
}

lf_edges lf_world_edges(const lf_world *world) {
    return world->edges;
}

lf_status lf_world_set_edges(lf_world *world, lf_edges edges, lf_error *error) {
    if (!lf_edges_name(edges))
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "there are no edges number %d", (int)edges);
    world->edges = edges;
    return LF_OK;
}

lf_settings lf_world_settings(const lf_world *world) {
    return world->job.settings;
}
