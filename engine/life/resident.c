/* Steps a small folded tile whole, a generation at a time. Its rows run down the first fold, then
 * down the second, and so on; so the row above a fold is the last row of the fold to its left. */
#include "life/panel.h"

static void load_folds(const lf_panel *panel, int64_t fold_rows) {
    const lf_tile *tile = panel->tile;
    for (int64_t row = 0; row < fold_rows; row++) {
        uint64_t *words = lf_panel_row(panel, row, 0);
        for (int64_t from = tile->first_row + row; from < tile->end_row; from += fold_rows) {
            lf_tile_load_row(tile, from, words);
            words += tile->piece_words;
        }
    }
    lf_panel_transpose(panel, 0, 0, fold_rows);
}

static void store_folds(const lf_panel *panel, int64_t fold_rows) {
    const lf_tile *tile = panel->tile;
    lf_panel_transpose(panel, tile->plan->depth, 0, fold_rows);
    for (int64_t row = 0; row < fold_rows; row++) {
        const uint64_t *words = lf_panel_row(panel, row, tile->plan->depth);
        for (int64_t to = tile->first_row + row; to < tile->rows; to += fold_rows) {
            if (to >= 0) lf_tile_store_row(tile, to, words);
            words += tile->piece_words;
        }
    }
}

static void swap_end_rows(const lf_panel *panel, int64_t fold_rows, int generation) {
    int words = (int)panel->tile->piece_words;
    panel->kernels->move_lanes(lf_panel_row(panel, -1, generation),
                               lf_panel_row(panel, fold_rows - 1, generation), words);
    panel->kernels->move_lanes(lf_panel_row(panel, fold_rows, generation),
                               lf_panel_row(panel, 0, generation), -words);
}

void lf_step_resident(const lf_tile *tile, uint64_t *ring) {
    int64_t fold_rows = lf_ceil_div(tile->end_row - tile->first_row, tile->kind->folds);
    lf_panel panel;
    lf_panel_init(&panel, tile, ring, fold_rows + 2);
    int64_t dead_rows[2];
    for (int i = 0, count = lf_tile_dead_rows(tile, 0, dead_rows); i < count; i++) {
        int64_t index = dead_rows[i] - tile->first_row;
        lf_panel_add_dead_row(&panel, (int)(index / fold_rows), index % fold_rows);
    }

    load_folds(&panel, fold_rows);
    for (int generation = 1; generation <= tile->plan->depth; generation++) {
        swap_end_rows(&panel, fold_rows, generation - 1);
        lf_panel_step(&panel, generation, 0, fold_rows);
    }
    store_folds(&panel, fold_rows);
}
