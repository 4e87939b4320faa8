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

/* The rows that cross the seam above `band` after a round, packed side by side as folds are. A
 * resident slab is never cut, so they use the cuts' rooms. Rounds take turns, since a band may end
 * one while its neighbour is still reading the last. */
static uint64_t *parcel_at(const lf_slab *slab, int64_t band, bool goes_up, int round) {
    const lf_plan *plan = slab->plan;
    int64_t words = lf_ceil_div(plan->depth, slab->kind->folds) * plan->panel_words;
    return slab->pass->scratch + lf_plan_rooms_start(plan) +
           ((band - 1) * 4 + (goes_up ? 2 : 0) + round % 2) * words;
}

/* Packs a halo's rows from `first` on at the end of a round, or unpacks them at the start. */
static void relay(const lf_panel *panel, int64_t fold_rows, int64_t first, uint64_t *parcel,
                  bool packs) {
    const lf_slab *slab = panel->slab;
    const lf_plan *plan = slab->plan;
    int words = (int)slab->piece_words;
    for (int i = 0; i < plan->depth; i++) {
        int64_t index = first + i - slab->first_row;
        uint64_t *row = lf_panel_row(panel, index % fold_rows, packs ? plan->depth : 0);
        uint64_t *packed = parcel + (int64_t)(i / slab->kind->folds) * plan->panel_words;
        int in_row = (int)(index / fold_rows) * words;
        int in_parcel = i % slab->kind->folds * words;
        for (int plane = 0; plane < plan->planes; plane++) {
            if (packs)
                panel->kernels->splice_lanes(packed, in_parcel, row, in_row, words);
            else
                panel->kernels->splice_lanes(row, in_row, packed, in_parcel, words);
            row += plan->panel_words;
            packed += slab->saved_words;
        }
    }
}

static void send_halos(const lf_panel *panel, int64_t fold_rows, int round) {
    const lf_slab *slab = panel->slab;
    if (slab->band > 0) relay(panel, fold_rows, 0, parcel_at(slab, slab->band, true, round), true);
    if (slab->band + 1 < slab->plan->bands)
        relay(panel, fold_rows, slab->rows - slab->plan->depth,
              parcel_at(slab, slab->band + 1, false, round), true);
}

static void receive_halos(const lf_panel *panel, int64_t fold_rows, int round) {
    const lf_slab *slab = panel->slab;
    if (slab->band > 0)
        relay(panel, fold_rows, -slab->plan->depth, parcel_at(slab, slab->band, false, round),
              false);
    if (slab->band + 1 < slab->plan->bands)
        relay(panel, fold_rows, slab->rows, parcel_at(slab, slab->band + 1, true, round), false);
}

void lf_step_resident(const lf_slab *slab, uint64_t *ring, int round) {
    int64_t fold_rows = lf_ceil_div(slab->end_row - slab->first_row, slab->kind->folds);
    lf_panel panel;
    lf_panel_init(&panel, slab, ring, fold_rows + 2);
    panel.turn = lf_modulo(-(int64_t)round * slab->plan->depth, panel.ring_rows);
    int64_t dead_rows[2];
    for (int i = 0, count = lf_slab_dead_rows(slab, 0, dead_rows); i < count; i++) {
        int64_t index = dead_rows[i] - slab->first_row;
        lf_panel_add_dead_row(&panel, (int)(index / fold_rows), index % fold_rows);
    }

    if (round == 0)
        load_folds(&panel, fold_rows);
    else
        receive_halos(&panel, fold_rows, round - 1);
    for (int generation = 1; generation <= slab->plan->depth; generation++) {
        swap_end_rows(&panel, fold_rows, generation - 1);
        lf_panel_step(&panel, generation, 0, fold_rows);
    }
    if (round + 1 == slab->plan->rounds)
        store_folds(&panel, fold_rows);
    else
        send_halos(&panel, fold_rows, round);
}
