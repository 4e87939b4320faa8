/* How a panel pass cuts up a grid.
 *
 * The grid is cut into bands of rows and strips of columns; one strip of one band is a tile, the
 * unit of work. A panel has a fixed width, so a narrower tile is folded: cut into pieces that lie
 * side by side in it.
 *
 *        strip 0          1                      the panel of the tile a-b-c
 *     +---------------+---+                     +-----+-----+-----+
 *     |               | a |                     | ::: | ::: | ::: |
 *     |    band 0     | b |                     | :a: | :b: | :c: |     : halo
 *     |               | c |                     | ::: | ::: | ::: |
 *     +---------------+---+                     +-----+-----+-----+
 *     |    band 1     |   |
 *
 * Each piece has a halo of its neighbours' cells, which goes stale by one cell a generation. */
#ifndef LF_LIFE_PLAN_H
#define LF_LIFE_PLAN_H

#include "core/plane.h"

enum { LF_MAX_STRIP_KINDS = 4, LF_MAX_DEPTH = 256 };

/* `count` strips alike, side by side. */
typedef struct lf_strips {
    int64_t count;
    int words; /* without the halo */
    int folds;
} lf_strips;

typedef struct lf_plan {
    int depth;      /* generations a pass, and rows of halo */
    int halo_words; /* on either side; 0 for a lone strip between dead edges */
    int panel_words;
    int chunk_rows; /* rows that go through the generations together, in the level 1 cache */
    int bands;
    int64_t band_rows; /* of the tallest band */
    int kinds;
    lf_strips strips[LF_MAX_STRIP_KINDS]; /* from left to right */
} lf_plan;

typedef struct lf_plan_limits {
    int panel_words;
    int threads;
    int64_t level1_bytes, level2_bytes;
    double scratch_bytes;
} lf_plan_limits;

/* The cheapest plan for a run of `generations`. False if the shifting kernel is cheaper still,
 * or if no plan fits. */
bool lf_plan_choose(lf_plan *plan, const lf_plane *plane, bool wrap, uint64_t generations,
                    const lf_plan_limits *limits);

/* The plan with this depth and this many bands, at most one a row. */
lf_plan lf_plan_make(const lf_plane *plane, bool wrap, int depth, int bands,
                     const lf_plan_limits *limits);

double lf_plan_bytes(const lf_plan *plan);

static inline int64_t lf_plan_piece_rows(const lf_plan *plan, const lf_strips *strips) {
    return lf_ceil_div(plan->band_rows, strips->folds);
}

/* Rows in a thread's ring: a chunk, and the two that each generation holds back. */
static inline int64_t lf_plan_ring_rows(const lf_plan *plan) {
    return plan->chunk_rows + 2 * (int64_t)plan->depth;
}

/* The ring, then room to repeat its first two rows. */
static inline int64_t lf_plan_ring_words(const lf_plan *plan) {
    return (lf_plan_ring_rows(plan) + 2) * plan->panel_words;
}

/* The words of a piece's row that are saved ahead: both halos, and the last word of its own,
 * since on a torus that may end in cells from the row's start. */
static inline int64_t lf_plan_side_words(const lf_plan *plan) {
    return plan->halo_words ? 2 * plan->halo_words + 1 : 0;
}

/* The room for one tile's saved halos: the rows above and below, then the sides. */
static inline int64_t lf_plan_halo_words(const lf_plan *plan, const lf_strips *strips) {
    int64_t sides = lf_plan_piece_rows(plan, strips) * strips->folds * lf_plan_side_words(plan);
    return 2 * (int64_t)plan->depth * plan->panel_words + sides;
}

#endif
