#include "worlds.h"

#include "grid.h"
#include "patterns.h"
#include "ranks.h"

static lf_status create_store(lf_store **store, lf_job *job, lf_topology topology,
                              lf_error *error) {
    return (lf_is_grid(topology) ? grid_create : word_store_create)(store, job, topology, error);
}

/* Each rank chooses an engine for its own band. */
static lf_status step(lf_store **store, lf_run *run, lf_error *error) {
    return (*store)->type->step(*store, run, run->end, error);
}

static const lf_chooser chooser = {create_store, quad_store_create, step, &grid_file_calls};

static lf_status create(lf_world **world, int64_t width, int64_t height,
                        const lf_settings *settings, lf_error *error) {
    return lf_world_create_with(&chooser, world, width, height, settings, error);
}

static lf_status load(lf_world **world, const char *path, lf_format format,
                      const lf_settings *settings, lf_error *error) {
    return lf_world_load_with(&chooser, world, path, format, settings, error);
}

world_maker spread_world_maker(void) {
    return (world_maker){create, load, ranks_count()};
}
