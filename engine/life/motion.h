/* Turning and combining cells, for every store alike. */
#ifndef LF_LIFE_MOTION_H
#define LF_LIFE_MOTION_H

#include "life/box.h"
#include "lifefast/algebra.h"

/* An orientation is a sum of LF_SWAP_AXES, which comes first, LF_FLIP_X and LF_FLIP_Y. */
enum { LF_ORIENTATIONS = 8 };

/* It turns about (0, 0), and then shifts. */
typedef struct lf_motion {
    lf_orientation orientation;
    int64_t dx, dy;
} lf_motion;

/* Leaves a cell wherever the two states differ. */
#define LF_MISMATCH ((lf_operation)(LF_SYMMETRIC_DIFFERENCE + 1))

static inline lf_cell lf_cell_turned(lf_cell cell, lf_orientation orientation) {
    if (orientation & LF_SWAP_AXES) cell = (lf_cell){cell.y, cell.x};
    return (lf_cell){orientation & LF_FLIP_X ? -cell.x : cell.x,
                     orientation & LF_FLIP_Y ? -cell.y : cell.y};
}

/* The box must not be empty. */
static inline lf_box lf_box_turned(lf_box box, lf_orientation orientation) {
    lf_cell a = lf_cell_turned((lf_cell){box.xmin, box.ymin}, orientation);
    lf_cell b = lf_cell_turned((lf_cell){box.xmax, box.ymax}, orientation);
    return (lf_box){lf_min(a.x, b.x), lf_min(a.y, b.y), lf_max(a.x, b.x), lf_max(a.y, b.y)};
}

/* Whether a cell that only the second has is kept. */
static inline bool lf_takes_second(lf_operation operation) {
    return operation != LF_INTERSECTION && operation != LF_DIFFERENCE;
}

/* Turns a square of 32 or 64 rows in place. */
void lf_turn_rows(uint64_t *rows, int side, lf_orientation orientation);

/* Each plane has `side` rows. The result replaces the first. */
void lf_combine_rows(uint64_t *first, lf_operation operation, const uint64_t *second, int side,
                     int planes);

#endif
