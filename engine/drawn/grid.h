#ifndef LF_DRAWN_GRID_H
#define LF_DRAWN_GRID_H

#include "drawn/drawing.h"
#include "drawn/rows.h"
#include "kernels/kernels.h"

/* Reads a grid with a line to each row, into a plane for each of the alphabet's values but 0.
 * If only comments and empty lines are left, it adds no row. */
lf_status lf_read_drawing(lf_reader *reader, lf_drawing *drawing, const lf_kernels *kernels,
                          lf_rows *rows);

#endif
