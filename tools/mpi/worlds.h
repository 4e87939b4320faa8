/* For rank 0: worlds whose cells the ranks hold. */
#ifndef TOOLS_MPI_WORLDS_H
#define TOOLS_MPI_WORLDS_H

#include "life-fast/run.h"
#include "life/formats/formats.h"

world_maker spread_world_maker(void);

/* The ranks read and write their own rows, where the format and the file allow it. Otherwise every
 * row passes through rank 0, as the library reads or writes it. */
extern const lf_file_calls grid_file_calls;

#endif
