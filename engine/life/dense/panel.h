/* A slab in the panel layout: a ring of panel rows, and the dead edges that cross it.
 *
 * A generation overwrites the row above the one it computes, so that it needs no second buffer:
 * row r of generation g lies in slot r - g of the ring. */
#ifndef LF_LIFE_DENSE_PANEL_H
#define LF_LIFE_DENSE_PANEL_H

#include "life/dense/front.h"

/* A row just outside a dead edge, which is cleared after each generation. */
typedef struct lf_dead_row {
    int64_t row;
    lf_lanes lanes;
} lf_dead_row;

typedef struct lf_panel {
    lf_panel_walls walls;
    lf_dead_row dead_rows[2 * LF_MAX_PANEL_WORDS];
    const lf_slab *slab;
    const lf_kernels *kernels;
    uint64_t *ring;
    int64_t ring_rows;
    int64_t turn;      /* slots that the rows have moved in earlier rounds, as a step forwards */
    int64_t row_words; /* of all planes */
    int dead_row_count;
} lf_panel;

/* `ring` has room for two more rows than `ring_rows`. */
void lf_panel_init(lf_panel *panel, const lf_slab *slab, uint64_t *ring, int64_t ring_rows);

void lf_panel_add_dead_row(lf_panel *panel, int fold, int64_t row);

/* `row` is no less than generation - depth - 1. */
uint64_t *lf_panel_row(const lf_panel *panel, int64_t row, int generation);

/* Converts rows [first, end) to the panel layout, or back. Copy a run of rows before or after,
 * and not in between: a vector load stalls on pending stores of other sizes. */
void lf_panel_transpose(const lf_panel *panel, int generation, int64_t first, int64_t end);

/* Computes rows [first, end) of `generation`. */
void lf_panel_step(const lf_panel *panel, int generation, int64_t first, int64_t end);

/* The two ways to take a slab through a round, in a ring of plan->ring_words. */
void lf_step_streamed(lf_slab *slab, uint64_t *ring, lf_front *front);
void lf_step_resident(const lf_slab *slab, uint64_t *ring, int round);

#endif
