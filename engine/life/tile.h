/* Moves a tile's rows between the plain grid and its panel. See plan.h for the words used.
 * Rows of a tile count from the top of each piece, so the upper halo has negative ones. */
#ifndef LF_LIFE_TILE_H
#define LF_LIFE_TILE_H

#include "life/pass.h"

typedef struct lf_piece {
    int64_t top, rows;
} lf_piece;

typedef struct lf_tile {
    const lf_pass *pass;
    const lf_plan *plan;
    const lf_strips *kind;
    int64_t first_word;
    int64_t words;       /* of the grid, in each piece */
    int64_t piece_words; /* with both halos */
    int64_t rows;        /* of the tallest piece */
    /* The rows that can matter: halos stop one row past a dead edge. */
    int64_t first_row, end_row;
    uint64_t *saved;
    int piece_count;
    lf_piece pieces[LF_MAX_PANEL_WORDS];
} lf_tile;

int64_t lf_tile_count(const lf_plan *plan);

/* Tiles are numbered with the widest, which take longest, first. */
void lf_tile_init(lf_tile *tile, const lf_pass *pass, const lf_plan *plan, int64_t index);

/* Finds the rows of a piece that lie just outside a dead edge, and returns how many. */
int lf_tile_dead_rows(const lf_tile *tile, int piece, int64_t rows[2]);

/* Copies the halos aside. Every tile must do so before any is stored. */
void lf_tile_save_halos(const lf_tile *tile);

/* Both take plain words, with the pieces side by side. */
void lf_tile_load_row(const lf_tile *tile, int64_t row, uint64_t *words);
void lf_tile_store_row(const lf_tile *tile, int64_t row, const uint64_t *words);

/* Asks the cache for the part of a row that lf_tile_load_row() takes from the grid. */
void lf_tile_prefetch_row(const lf_tile *tile, int64_t row);

#endif
