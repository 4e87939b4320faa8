/* The calls that life-mpi replaces. Each is like the library's function of that name. */
#ifndef TOOLS_LIFE_FAST_WORLD_CALLS_H
#define TOOLS_LIFE_FAST_WORLD_CALLS_H

#include "lifefast/format.h"

typedef struct world_calls {
    lf_status (*create)(lf_world **world, int64_t width, int64_t height,
                        const lf_settings *settings, lf_error *error);
    lf_status (*load)(lf_world **world, const char *path, lf_format format,
                      const lf_settings *settings, lf_error *error);
    lf_status (*write)(const lf_world *world, lf_output *output, lf_format format, lf_error *error);
    lf_status (*save_checkpoint)(const lf_world *world, const char *path, lf_error *error);
    int ranks; /* that a grid is spread over; 0 without MPI */
} world_calls;

#endif
