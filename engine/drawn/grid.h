#ifndef LF_DRAWN_GRID_H
#define LF_DRAWN_GRID_H

#include "drawn/drawing.h"
#include "drawn/rows.h"
#include "kernels/job.h"

/* Reads a grid with a line to each row, into a plane for each of the alphabet's values but 0.
 * If only comments and empty lines are left, it adds no row. */
lf_status lf_read_drawing(lf_reader *reader, lf_drawing *drawing, lf_job *job, lf_rows *rows);

#endif
