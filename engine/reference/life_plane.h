/* Life on a set of cells. It shares nothing with the engine, which is tested against it. */
#ifndef LF_REFERENCE_LIFE_PLANE_H
#define LF_REFERENCE_LIFE_PLANE_H

#include "lifefast/rule.h"

typedef struct lf_reference_cell {
    int64_t x, y;
} lf_reference_cell;

/* Sorts `cells` into reading order, as `next` will be. That has room for 9 times `count`. Returns
 * its length. */
size_t lf_reference_sparse_step(lf_reference_cell *cells, size_t count, lf_rule rule,
                                lf_reference_cell *next);

#endif
