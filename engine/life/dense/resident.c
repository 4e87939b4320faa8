/* Steps a small folded slab whole, a generation at a time. Its rows run down the first fold, then
 * down the second, and so on; so the row above a fold is the last row of the fold to its left. */
#include "life/dense/panel.h"

static void load_folds(const lf_panel *panel, int64_t fold_rows) {
    const lf_slab *slab = panel->slab;
    for (int64_t row = 0; row < fold_rows; row++) {
        uint64_t *words = lf_panel_row(panel, row, 0);
        for (int64_t from = slab->first_row + row; from < slab->end_row; from += fold_rows) {
            lf_slab_load_row(slab, from, words);
            words += slab->piece_words;
        }
    }
    lf_panel_transpose(panel, 0, 0, fold_rows);
}

static void store_folds(const lf_panel *panel, int64_t fold_rows) {
    const lf_slab *slab = panel->slab;
    lf_panel_transpose(panel, slab->plan->depth, 0, fold_rows);
    for (int64_t row = 0; row < fold_rows; row++) {
        const uint64_t *words = lf_panel_row(panel, row, slab->plan->depth);
        for (int64_t to = slab->first_row + row; to < slab->rows; to += fold_rows) {
            if (to >= 0) lf_slab_store_row(slab, to, words);
            words += slab->piece_words;
        }
    }
}

static void swap_end_rows(const lf_panel *panel, int64_t fold_rows, int generation) {
    int words = (int)panel->slab->piece_words;
    for (int64_t at = 0; at < panel->row_words; at += panel->slab->plan->panel_words) {
        panel->kernels->move_lanes(lf_panel_row(panel, -1, generation) + at,
                                   lf_panel_row(panel, fold_rows - 1, generation) + at, words);
        panel->kernels->move_lanes(lf_panel_row(panel, fold_rows, generation) + at,
                                   lf_panel_row(panel, 0, generation) + at, -words);
    }
}

void lf_step_resident(const lf_slab *slab, uint64_t *ring) {
    int64_t fold_rows = lf_ceil_div(slab->end_row - slab->first_row, slab->kind->folds);
    lf_panel panel;
    lf_panel_init(&panel, slab, ring, fold_rows + 2);
    int64_t dead_rows[2];
    for (int i = 0, count = lf_slab_dead_rows(slab, 0, dead_rows); i < count; i++) {
        int64_t index = dead_rows[i] - slab->first_row;
        lf_panel_add_dead_row(&panel, (int)(index / fold_rows), index % fold_rows);
    }

    load_folds(&panel, fold_rows);
    for (int generation = 1; generation <= slab->plan->depth; generation++) {
        swap_end_rows(&panel, fold_rows, generation - 1);
        lf_panel_step(&panel, generation, 0, fold_rows);
    }
    store_folds(&panel, fold_rows);
}
