/* One rank's rows of a grid, and stepping them.
 *
 * A round of d generations spoils d rows at either end of a band that is stepped alone. So each end
 * is also stepped in a small world of its own, with the neighbour's rows beside it:
 *
 *       neighbour's  d  |  received while the band steps  \
 *     - - - - - - - - - - - - - - - - - - - - - - - - - -  |
 *       the band's   d  |  right after the round           |  the upper seam, 3d rows
 *       the band's   d  |                                 /
 *       ...             |  right in the band itself */
#ifndef TOOLS_MPI_BAND_H
#define TOOLS_MPI_BAND_H

#include "life/world.h"

typedef struct layout {
    int64_t width, height;
    int bands; /* the ranks after these hold nothing */
    int planes;
    int depth; /* generations a round; every band has at least twice as many rows */
} layout;

typedef struct band {
    layout shape;
    int64_t top;
    lf_world *world;    /* NULL without rows */
    lf_world *seams[2]; /* upper and lower; NULL for a lone band */
} band;

typedef struct stepping {
    uint64_t generations;
    lf_any_rule rule;
    lf_edges edges;
    lf_engine engine;
} stepping;

/* Of the band or a seam, in place. */
lf_patch band_cells(const lf_world *part);

/* A `depth` of 0 leaves it to be chosen. */
layout layout_choose(int64_t width, int64_t height, int planes, int ranks, int depth);

/* Of all planes. */
static inline int64_t layout_row_words(const layout *shape) {
    return lf_ceil_div(shape->width, 64) * shape->planes;
}

/* Call band_free() after a failure too. */
lf_status band_create(band *own, const layout *shape, const lf_settings *settings, lf_error *error);
lf_status band_copy(band *copy, const band *own, lf_error *error);
void band_free(band *own);

/* Between these rows of the grid and rank 0's `words`. Every rank calls it. */
void band_move_rows(band *own, int64_t top, int64_t rows, uint64_t *words, bool into_grid);

/* Every rank with rows calls it. One that fails still keeps the others from waiting. */
lf_status band_step(band *own, const stepping *step, lf_error *error);

#endif
