#include "worlds.h"

#include "grid.h"
#include "grid_files.h"
#include "life/formats/files.h"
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

static const lf_chooser chooser = {create_store, quad_store_create, step};
static const lf_file_calls files = {&chooser, grid_read, grid_write};

static lf_status create(lf_world **world, int64_t width, int64_t height,
                        const lf_settings *settings, lf_error *error) {
    return lf_world_create_with(&chooser, world, width, height, settings, error);
}

static lf_status load(lf_world **world, const char *path, lf_format format,
                      const lf_settings *settings, lf_error *error) {
    return lf_world_load_with(&files, world, path, format, settings, error);
}

static lf_status write_world(const lf_world *world, lf_output *output, lf_format format,
                             lf_error *error) {
    return lf_world_write_with(&files, world, output, format, error);
}

static lf_status save_checkpoint(const lf_world *world, const char *path, lf_error *error) {
    return lf_world_save_checkpoint_with(&files, world, path, error);
}

world_calls spread_world_calls(void) {
    return (world_calls){create, load, write_world, save_checkpoint, ranks_count()};
}
