#ifndef LF_DRAWN_GRID_H
#define LF_DRAWN_GRID_H

#include "core/plane.h"
#include "drawn/row_scanner.h"

/* Reads a grid with a line to each row, into a plane for each of the alphabet's values but 0.
 * If only comments and empty lines are left, the planes stay without rows. */
lf_status lf_read_text_grid(lf_reader *reader, const lf_alphabet *alphabet, lf_plane *planes);

#endif
