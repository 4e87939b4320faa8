/* Each rank reads and writes its own rows of a matrix, ascii or PBM file, through MPI-IO. */
#ifndef TOOLS_MPI_BAND_FILES_H
#define TOOLS_MPI_BAND_FILES_H

#include "band.h"

/* Rows of equal length in a plain file, from `offset` on. */
typedef struct row_file {
    lf_format format;
    int64_t offset, row_bytes;
} row_file;

/* As we write them; 0 for a format whose rows differ in length. */
int64_t band_row_bytes(int64_t width, lf_format format);

/* Text fails unless each `row_bytes` of it are one row, with nothing to warn of. */
lf_status band_read(band *own, const char *path, row_file file, lf_error *error);
lf_status band_write(const band *own, const char *path, row_file file, bool syncs, lf_error *error);

/* The sizes of a text grid, if all its lines are like the first. Reading it shows whether they are.
 */
bool band_guess_text(const char *path, row_file *file, lf_topology *size);

#endif
