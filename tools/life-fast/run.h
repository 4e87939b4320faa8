/* A whole run, for life-fast and life-mpi. */
#ifndef TOOLS_LIFE_FAST_RUN_H
#define TOOLS_LIFE_FAST_RUN_H

#include "options.h"

/* Each is like the library's lf_world_create() or lf_world_load_for(). */
typedef struct world_maker {
    lf_status (*create)(lf_world **world, int64_t width, int64_t height,
                        const lf_settings *settings, lf_error *error);
    lf_status (*load)(lf_world **world, const char *path, lf_format format,
                      const lf_automaton *automaton, const lf_settings *settings, lf_error *error);
    int ranks; /* that a grid is spread over; 0 without MPI */
} world_maker;

/* Returns the exit code. */
int run_life(const options *chosen, const world_maker *maker);

#endif
