/* The fast way to run a soup: a pond of 512x512 cells, of which only the restless parts are
 * stepped.
 *
 * Maps have a bit for each patch of 8x8 cells, here called a plot. A plot is restless if it differs
 * from two generations before. Nothing further than a plot from those can change in the next eight
 * generations, so panes are laid over just that area, wherever it is, and stepped by eight. */
#ifndef LF_LIFE_CENSUS_POND_H
#define LF_LIFE_CENSUS_POND_H

#include "life/census/ash.h"

enum { LF_POND_TURN = 8, LF_MOST_POND_SHIPS = 64, LF_POND_SHAPES = 1 << 10 };

/* Bit x of word y is for the plot (x, y). */
typedef struct lf_plot_map {
    uint64_t rows[LF_POND_PITCH];
} lf_plot_map;

/* A pattern of 8x8 cells or less, with a byte a row, whose box starts at `corner`. */
typedef struct lf_pond_ship {
    uint64_t shape;
    lf_cell corner;
    lf_object object;
    bool is_examined;
} lf_pond_ship;

/* All zero to begin with. */
typedef struct lf_pond {
    _Alignas(64) uint64_t cells[LF_POND_WORDS];
    uint64_t next_cells[LF_POND_WORDS];
    lf_plot_map live, restless;
    uint64_t restless_rows; /* a bit for each row of plots that may have any */
    uint64_t generation;

    /* Ships that are far from everything are lifted out, and put back if they come near it. */
    int ship_count;
    lf_pond_ship ships[LF_MOST_POND_SHIPS];
    lf_pond_ship shapes[LF_POND_SHAPES]; /* that have been seen alone, by their hash */
    lf_block panes;
} lf_pond;

/* Runs a soup for up to `most` generations. If it comes to rest, the ash has its objects. If not,
 * because it has outgrown the pond or has a longer period than 2, the ash has its cells in no
 * order. */
lf_status lf_pond_run(lf_pond *pond, lf_cells soup, uint64_t most, lf_catalogue *catalogue,
                      lf_ash *ash, bool *is_settled);

/* For when the catalogue has forgotten its objects. */
void lf_pond_forget_ships(lf_pond *pond);

/* The rest is for the pond's own two files. */

/* Lifts the ship, if any, that the plot's first cell belongs to, however near it is to other cells.
 */
lf_status lf_pond_lift_ship(lf_pond *pond, int64_t x, int64_t y, lf_catalogue *catalogue);
void lf_pond_move_ships(lf_pond *pond);
/* Puts back those that may touch something in the next turn. */
void lf_pond_land_ships(lf_pond *pond);
bool lf_pond_ships_are_gone(const lf_pond *pond);

/* The word that holds a cell. */
static inline size_t lf_pond_word(int64_t x, int64_t y) {
    return (size_t)((x >> 6) * LF_POND_STRIP_WORDS + (y & 7) * LF_POND_PITCH + (y >> 3));
}

static inline void lf_pond_add(lf_pond *pond, int64_t x, int64_t y) {
    pond->cells[lf_pond_word(x, y)] |= UINT64_C(1) << (x & 63);
    pond->live.rows[y >> 3] |= UINT64_C(1) << (x >> 3);
    pond->restless.rows[y >> 3] |= UINT64_C(1) << (x >> 3);
    pond->restless_rows |= UINT64_C(1) << (y >> 3);
}

static inline lf_cell lf_ship_cell(const lf_pond_ship *ship, uint64_t rest) {
    int bit = __builtin_ctzll(rest);
    return (lf_cell){ship->corner.x + bit % 8, ship->corner.y + bit / 8};
}

#endif
