/* Golly's macrocell format: a quadtree with a line to each distinct node, and 8x8 leaves. */
#ifndef LF_LIFE_FORMATS_MACROCELL_H
#define LF_LIFE_FORMATS_MACROCELL_H

#include "life/formats/pattern.h"

enum { LF_PICTURE_LEVEL = 3 };

/* A grid's file repeats a square rather than name a line further back than this, so that it can be
 * written and read in little memory. */
enum { LF_MACROCELL_REACH = 1 << 16 };

/* A square, by its cells or else by the lines of its quarters, which count from 1. */
typedef struct lf_macrocell_line {
    int64_t level;
    uint64_t cells; /* a byte a row */
    uint64_t quarters[4];
} lf_macrocell_line;

void lf_write_macrocell_line(lf_output *output, const lf_macrocell_line *line);

lf_status lf_write_macrocell_grid(const lf_plane *plane, lf_output *output, lf_budget *budget,
                                  lf_error *error);

/* A file's lines as a pattern that waits for a remote grid. The last is its root. */
typedef struct lf_waiting_lines lf_waiting_lines;

/* The world owns *lines. */
lf_status lf_waiting_lines_create(lf_waiting_lines **lines, lf_world *world, lf_error *error);
lf_status lf_waiting_lines_add(lf_waiting_lines *lines, const lf_macrocell_line *line,
                               lf_error *error);
int64_t lf_waiting_lines_level(lf_waiting_lines *lines, uint64_t number);

#endif
