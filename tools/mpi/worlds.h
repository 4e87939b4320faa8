/* For rank 0: worlds whose cells the ranks hold. */
#ifndef TOOLS_MPI_WORLDS_H
#define TOOLS_MPI_WORLDS_H

#include "life-fast/world_calls.h"

world_calls spread_world_calls(void);

#endif
