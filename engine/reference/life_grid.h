/* Life one cell at a time. It shares nothing with the engine, which is tested against it. */
#ifndef LF_REFERENCE_LIFE_GRID_H
#define LF_REFERENCE_LIFE_GRID_H

#include "lifefast/rule.h"

typedef struct lf_reference_grid {
    uint8_t *cells; /* 0 or 1, row after row */
    int64_t width, height;
    bool wrap;
} lf_reference_grid;

/* Writes the next generation to `next`, which is as large as the grid's cells. */
void lf_reference_step(const lf_reference_grid *grid, lf_rule rule, uint8_t *next);

#endif
