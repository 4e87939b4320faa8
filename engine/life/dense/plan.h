/* How a panel pass cuts up a grid.
 *
 * The grid is cut into bands of rows and strips of columns; one strip of one band is a slab, the
 * unit of work. A panel has a fixed width, so a narrower slab is folded: cut into pieces that lie
 * side by side in it.
 *
 *        strip 0          1                      the panel of the slab a-b-c
 *     +---------------+---+                     +-----+-----+-----+
 *     |               | a |                     | ::: | ::: | ::: |
 *     |    band 0     | b |                     | :a: | :b: | :c: |     : halo
 *     |               | c |                     | ::: | ::: | ::: |
 *     +---------------+---+                     +-----+-----+-----+
 *     |    band 1     |   |
 *
 * A halo holds the neighbours' cells, and goes stale by one cell a generation. A streamed slab
 * has one round each piece, as drawn. A resident slab is small enough to lie whole in the cache:
 * its folds swap their end rows every generation, so it counts as one piece, with one halo.
 * Where each band is one resident slab, a pass has several rounds. The slabs stay in their panels
 * throughout, and between rounds they only hand each other new halos. */
#ifndef LF_LIFE_DENSE_PLAN_H
#define LF_LIFE_DENSE_PLAN_H

#include "core/plane.h"

enum { LF_MAX_STRIP_KINDS = 4, LF_MAX_DEPTH = 256, LF_FRONT_WORDS = 288 };

/* `count` strips alike, side by side. */
typedef struct lf_strips {
    int64_t count;
    int words; /* without the halo */
    int folds;
    bool resident;
} lf_strips;

typedef struct lf_plan {
    int depth;       /* generations a round, and rows of halo */
    int rounds;      /* in a pass */
    int halo_words;  /* on either side; 0 for a lone strip between dead edges */
    int panel_words; /* of each plane */
    int planes;
    int chunk_rows; /* rows that go through the generations together, in the level 1 cache */
    int64_t most_resident_rows;
    int bands;
    int most_cuts;      /* in a pass: see front.h */
    int64_t band_rows;  /* of the tallest band */
    int64_t ring_words; /* for each thread, or with rounds, for each band */
    int kinds;
    lf_strips strips[LF_MAX_STRIP_KINDS]; /* from left to right */
} lf_plan;

typedef struct lf_plan_limits {
    int panel_words, vector_words;
    int threads;
    int64_t level1_bytes, level2_bytes;
    double scratch_bytes;
    bool needs_panels; /* since the shifting kernel cannot run the rule */
} lf_plan_limits;

/* The cheapest plan for a run of `generations`. False if the shifting kernel is cheaper still,
 * or if no plan fits. If panels are needed, the smallest plan is then the answer. */
bool lf_plan_choose(lf_plan *plan, const lf_plane *plane, bool wrap, uint64_t generations,
                    const lf_plan_limits *limits);

/* The plan with this depth and this many bands, at most one a row. */
lf_plan lf_plan_make(const lf_plane *plane, bool wrap, int depth, int bands,
                     const lf_plan_limits *limits);

/* Makes a pass no longer than `generations`, and returns its length. A shorter pass needs no more
 * of anything, so the rest of the plan still holds. */
int64_t lf_plan_shorten(lf_plan *plan, int64_t generations);

/* The time that a slab takes, in units of one generation of one panel row. */
double lf_plan_slab_cost(const lf_plan *plan, const lf_strips *strips);

/* The scratch space for one plane of a band's saved halos, and for the whole pass. */
int64_t lf_plan_band_words(const lf_plan *plan);
int64_t lf_plan_words(const lf_plan *plan);

static inline double lf_plan_bytes(const lf_plan *plan) {
    return (double)lf_plan_words(plan) * sizeof(uint64_t);
}

static inline int lf_strip_pieces(const lf_strips *strips) {
    return strips->resident ? 1 : strips->folds;
}

/* Rows in a streamed slab's ring: a chunk, and the two that each generation holds back. */
static inline int64_t lf_plan_stream_rows(const lf_plan *plan) {
    return plan->chunk_rows + 2 * (int64_t)plan->depth;
}

/* The words of a piece's row that are saved ahead: both halos, and the last word of its own,
 * since on a torus that may end in cells from the row's start. */
static inline int64_t lf_plan_side_words(const lf_plan *plan) {
    return plan->halo_words ? 2 * plan->halo_words + 1 : 0;
}

/* The room for one slab's saved halos: the rows above and below, then the sides. */
static inline int64_t lf_plan_halo_words(const lf_plan *plan, const lf_strips *strips) {
    int64_t pieces = lf_strip_pieces(strips);
    int64_t row_words = pieces * (strips->words + 2 * plan->halo_words);
    int64_t side_rows = lf_ceil_div(plan->band_rows, pieces) * pieces;
    return 2 * row_words * plan->depth + side_rows * lf_plan_side_words(plan);
}

/* The room for the halos on both sides of a cut. */
static inline int64_t lf_plan_cut_words(const lf_plan *plan) {
    return 2 * (int64_t)plan->depth * plan->panel_words;
}

/* Where those rooms start in the scratch space. */
static inline int64_t lf_plan_rooms_start(const lf_plan *plan) {
    return plan->bands * (plan->ring_words + lf_plan_band_words(plan));
}

/* From the saved halos of one plane to those of the next. */
static inline int64_t lf_plan_saved_words(const lf_plan *plan) {
    return plan->bands * lf_plan_band_words(plan) + plan->most_cuts * lf_plan_cut_words(plan);
}

#endif
