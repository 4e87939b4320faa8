/* For rank 0: has the ranks read and write their own rows, where the format and the file allow it.
 * Otherwise every row passes through rank 0, as the library reads or writes it. */
#ifndef TOOLS_MPI_GRID_FILES_H
#define TOOLS_MPI_GRID_FILES_H

#include "life/formats/formats.h"

lf_format_reader grid_read;
lf_format_writer grid_write;

#endif
