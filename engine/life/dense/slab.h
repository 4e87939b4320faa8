/* Moves a slab's rows between the plain grid and its panel. See plan.h for the words used.
 * Rows of a slab count from the top of each piece, so the upper halo has negative ones. */
#ifndef LF_LIFE_DENSE_SLAB_H
#define LF_LIFE_DENSE_SLAB_H

#include "life/dense/pass.h"

typedef struct lf_piece {
    int64_t top, rows;
} lf_piece;

typedef struct lf_slab {
    const lf_pass *pass;
    const lf_plan *plan;
    const lf_strips *kind;
    int64_t band, first_word;
    int64_t words;       /* of the grid, in each piece */
    int64_t piece_words; /* with both halos */
    int64_t rows;        /* of the tallest piece */
    /* The rows that can matter: halos stop one row past a dead edge. */
    int64_t first_row, end_row;
    uint64_t *above, *below, *sides; /* the saved halos of the first plane */
    int64_t saved_words;             /* from those to the next plane's */
    int piece_count;
    lf_piece pieces[LF_MAX_PANEL_WORDS];
} lf_slab;

int64_t lf_slab_count(const lf_plan *plan);

/* Slabs are numbered band by band, and in each the widest, which take longest, come first. */
void lf_slab_init(lf_slab *slab, const lf_pass *pass, const lf_plan *plan, int64_t index);

/* Finds the rows of a piece that lie just outside a dead edge, and returns how many. */
int lf_slab_dead_rows(const lf_slab *slab, int piece, int64_t rows[2]);

/* Copies the halos aside. Every slab must do so before any is stored. */
void lf_slab_save_halos(const lf_slab *slab);

/* Ends a streamed slab before `row`, and makes a `part` of the rest. Neither may have stored a row
 * within `depth` of the cut. The new halos go in the plan's spare room with this number. */
void lf_slab_cut(lf_slab *slab, int64_t row, int room, lf_slab *part);

/* Both take plain words, with the pieces side by side and the planes a panel's width apart. */
void lf_slab_load_row(const lf_slab *slab, int64_t row, uint64_t *words);
void lf_slab_store_row(const lf_slab *slab, int64_t row, const uint64_t *words);

/* Asks the cache for the part of a row that lf_slab_load_row() takes from the grid. */
void lf_slab_prefetch_row(const lf_slab *slab, int64_t row);

#endif
