/* A quadtree as a list, in which each square comes after its quarters. The last is the root, whose
 * south-east quarter starts at (0, LF_BLOCK_DY). */
#ifndef LF_LIFE_QUAD_H
#define LF_LIFE_QUAD_H

#include "lifefast/common.h"

enum { LF_PICTURE_LEVEL = 3 };

/* A square of 2^level cells a side: by its cells, or else by the numbers of its quarters, which
 * count from 1. Number 0 is an empty square. With more than two states squares have no `cells`, and
 * go down to level 1, whose quarters are states. */
typedef struct lf_quad {
    int64_t level;
    uint64_t cells; /* a byte a row */
    uint64_t quarters[4];
} lf_quad;

typedef lf_status lf_quad_visitor(void *context, const lf_quad *quad, lf_error *error);

/* A grid's list repeats a square rather than name one further back than this, so that it can be
 * made and read in little memory. */
enum { LF_QUAD_REACH = 1 << 16 };

#endif
