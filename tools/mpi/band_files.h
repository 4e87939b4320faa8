/* Each rank reads and writes its own rows of a matrix, ascii or PBM file, through MPI-IO. */
#ifndef TOOLS_MPI_BAND_FILES_H
#define TOOLS_MPI_BAND_FILES_H

#include "band.h"

/* Text fails unless each `row_bytes` of it are one row, with nothing to warn of. */
lf_status band_read(band *own, const lf_row_file *file, int64_t row_bytes, lf_error *error);

lf_status band_write(const band *own, const lf_row_file *file, bool syncs, lf_error *error);

/* For rank 0: the size of a text grid, if all its rows are as long as the first. */
bool band_guess_text(const lf_row_file *file, int64_t *width, int64_t *height, int64_t *row_bytes);

#endif
