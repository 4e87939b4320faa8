#include "worlds.h"

#include "grid.h"
#include "life/choose/choose.h"
#include "patterns.h"
#include "ranks.h"

/* A pattern of more than two states stays on rank 0 until it has its grid. */
static lf_status create_store(lf_store **store, lf_job *job, lf_topology topology,
                              lf_error *error) {
    if (lf_is_grid(topology)) return grid_create(store, job, topology, error);
    return (job->planes > 1 ? lf_usual_chooser.create : word_store_create)(store, job, topology,
                                                                           error);
}

static lf_status create_tree(lf_store **store, lf_job *job, lf_topology topology, lf_error *error) {
    return (job->planes > 1 ? lf_usual_chooser.create_tree : quad_store_create)(store, job,
                                                                                topology, error);
}

/* Each rank chooses an engine for its own band. */
static lf_status step(lf_store **store, lf_run *run, lf_error *error) {
    return (*store)->type->step(*store, run, run->end, error);
}

static const lf_chooser chooser = {create_store, create_tree, step, &grid_file_calls};

static lf_status create(lf_world **world, int64_t width, int64_t height,
                        const lf_settings *settings, lf_error *error) {
    return lf_world_create_with(&chooser, world, width, height, settings, error);
}

static lf_status load(lf_world **world, const char *path, lf_format format,
                      const lf_automaton *automaton, const lf_settings *settings, lf_error *error) {
    return lf_world_load_with(&chooser, world, path, format, automaton, settings, error);
}

world_maker spread_world_maker(void) {
    return (world_maker){create, load, ranks_count()};
}
