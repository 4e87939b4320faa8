/* For rank 0: worlds whose grid is spread over the ranks. */
#ifndef TOOLS_MPI_GRID_H
#define TOOLS_MPI_GRID_H

#include "life-fast/run.h"

/* Call once, before any such world is made. */
world_maker grid_start(const options *given);

#endif
