/* A whole run, for life-fast and life-mpi. */
#ifndef TOOLS_LIFE_FAST_RUN_H
#define TOOLS_LIFE_FAST_RUN_H

#include "options.h"
#include "world_calls.h"

/* Returns the exit code. */
int run_life(const options *chosen, const world_calls *calls);

#endif
