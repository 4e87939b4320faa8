#include "life/dense/slab.h"

#include <assert.h>

int64_t lf_slab_count(const lf_plan *plan) {
    int64_t strips = 0;
    for (int i = 0; i < plan->kinds; i++)
        strips += plan->strips[i].count;
    return strips * plan->bands;
}

static void cut_into_pieces(lf_slab *slab, int64_t band, int most_pieces) {
    const lf_plan *plan = slab->plan;
    int64_t height = slab->pass->plane->height;
    int64_t top = lf_part_start(height, plan->bands, band);
    int64_t rows = lf_part_start(height, plan->bands, band + 1) - top;
    slab->piece_count = (int)lf_min(most_pieces, rows);
    slab->rows = lf_ceil_div(rows, slab->piece_count);
    int64_t last_top = top;
    for (int i = 0; i < slab->piece_count; i++) {
        last_top = top + lf_part_start(rows, slab->piece_count, i);
        int64_t end = top + lf_part_start(rows, slab->piece_count, i + 1);
        slab->pieces[i] = (lf_piece){last_top, end - last_top};
    }

    slab->first_row = -plan->depth;
    slab->end_row = slab->rows + plan->depth;
    if (slab->pass->wrap) return;
    slab->first_row = lf_max(slab->first_row, -1 - last_top);
    slab->end_row = lf_min(slab->end_row, height + 1 - top);
}

/* Of the rows above the slab, or those below. */
static int64_t halo_rows_words(const lf_slab *slab) {
    return slab->piece_words * slab->piece_count * slab->plan->depth;
}

void lf_slab_init(lf_slab *slab, const lf_pass *pass, const lf_plan *plan, int64_t index) {
    int64_t strips = lf_slab_count(plan) / plan->bands;
    assert(strips > 0);
    int64_t band = index / strips;
    int64_t strip = index % strips;
    slab->pass = pass;
    slab->plan = plan;
    slab->band = band;
    slab->first_word = 0;
    slab->saved_words = lf_plan_saved_words(plan);
    slab->above = pass->scratch + plan->bands * plan->ring_words + band * lf_plan_band_words(plan);
    const lf_strips *kind = plan->strips;
    for (; strip >= kind->count; kind++) {
        strip -= kind->count;
        slab->first_word += kind->count * kind->words;
        slab->above += kind->count * lf_plan_halo_words(plan, kind);
    }
    slab->first_word += strip * kind->words;
    slab->above += strip * lf_plan_halo_words(plan, kind);
    slab->kind = kind;
    slab->words = kind->words;
    slab->piece_words = kind->words + 2 * plan->halo_words;
    cut_into_pieces(slab, band, lf_strip_pieces(kind));
    slab->below = slab->above + halo_rows_words(slab);
    slab->sides = slab->below + halo_rows_words(slab);
}

int lf_slab_dead_rows(const lf_slab *slab, int piece, int64_t rows[2]) {
    const int64_t outside[2] = {-1, slab->pass->plane->height};
    int count = 0;
    for (int i = 0; i < 2 && !slab->pass->wrap; i++) {
        int64_t row = outside[i] - slab->pieces[piece].top;
        if (row >= slab->first_row && row < slab->end_row) rows[count++] = row;
    }
    return count;
}

/* `row` is in the piece's upper or lower halo. */
static uint64_t *saved_row(const lf_slab *slab, int plane, int piece, int64_t row) {
    int64_t index = row < 0 ? row + slab->plan->depth : row - slab->pieces[piece].rows;
    return (row < 0 ? slab->above : slab->below) + plane * slab->saved_words +
           (index * slab->piece_count + piece) * slab->piece_words;
}

static uint64_t *saved_sides(const lf_slab *slab, int plane, int piece, int64_t row) {
    return slab->sides + plane * slab->saved_words +
           (row * slab->piece_count + piece) * lf_plan_side_words(slab->plan);
}

static uint64_t *grid_row(const lf_slab *slab, int plane, int64_t y) {
    return lf_plane_row(slab->pass->plane, y) + plane * slab->pass->plane->row_words;
}

/* Copies words of a row, also from past its ends. */
static inline void gather(const lf_pass *pass, uint64_t *to, const uint64_t *row, int64_t first,
                          int64_t count) {
    int64_t width = pass->plane->width;
    uint64_t plain_words = (uint64_t)(pass->wrap ? width / 64 : pass->plane->row_words);
    for (int64_t i = first; i < first + count; i++) {
        if ((uint64_t)i < plain_words)
            *to++ = row[i];
        else
            *to++ = pass->wrap ? lf_wrapped_word(row, width, i * 64) : 0;
    }
}

static void save_halo_rows(const lf_slab *slab, int plane, int piece, int64_t first, int64_t end) {
    const lf_pass *pass = slab->pass;
    int64_t height = pass->plane->height;
    int64_t halo = slab->plan->halo_words;
    for (int64_t row = lf_max(first, slab->first_row); row < lf_min(end, slab->end_row); row++) {
        uint64_t *to = saved_row(slab, plane, piece, row);
        int64_t y = slab->pieces[piece].top + row;
        bool outside = y < 0 || y >= height;
        if (outside && !pass->wrap) {
            memset(to, 0, (size_t)slab->piece_words * sizeof *to);
            continue;
        }
        const uint64_t *from = grid_row(slab, plane, outside ? lf_modulo(y, height) : y);
        memcpy(to + halo, from + slab->first_word, (size_t)slab->words * sizeof *to);
        if (halo == 0) continue;
        gather(pass, to, from, slab->first_word - halo, halo);
        gather(pass, to + halo + slab->words - 1, from, slab->first_word + slab->words - 1,
               halo + 1);
    }
}

static void save_sides(const lf_slab *slab, int plane, int piece) {
    int64_t halo = slab->plan->halo_words;
    for (int64_t row = 0; row < slab->pieces[piece].rows; row++) {
        const uint64_t *from = grid_row(slab, plane, slab->pieces[piece].top + row);
        uint64_t *to = saved_sides(slab, plane, piece, row);
        gather(slab->pass, to, from, slab->first_word - halo, halo);
        gather(slab->pass, to + halo, from, slab->first_word + slab->words - 1, halo + 1);
    }
}

void lf_slab_save_halos(const lf_slab *slab) {
    int64_t depth = slab->plan->depth;
    for (int plane = 0; plane < slab->plan->planes; plane++) {
        for (int piece = 0; piece < slab->piece_count; piece++) {
            int64_t rows = slab->pieces[piece].rows;
            save_halo_rows(slab, plane, piece, -depth, 0);
            save_halo_rows(slab, plane, piece, rows, rows + depth);
            if (slab->plan->halo_words) save_sides(slab, plane, piece);
        }
    }
}

static uint64_t *grid_words(const lf_slab *slab, int plane, int piece, int64_t row) {
    return grid_row(slab, plane, slab->pieces[piece].top + row) + slab->first_word;
}

static void load_piece_row(const lf_slab *slab, int plane, int piece, int64_t row, uint64_t *to) {
    int64_t rows = slab->pieces[piece].rows;
    int64_t halo = slab->plan->halo_words;
    if (row >= rows + slab->plan->depth) return;
    if (row < 0 || row >= rows) {
        memcpy(to, saved_row(slab, plane, piece, row), (size_t)slab->piece_words * sizeof *to);
        return;
    }
    memcpy(to + halo, grid_words(slab, plane, piece, row), (size_t)slab->words * sizeof *to);
    if (halo == 0) return;
    const uint64_t *sides = saved_sides(slab, plane, piece, row);
    to[halo + slab->words - 1] = sides[halo];
    for (int64_t i = 0; i < halo; i++) {
        to[i] = sides[i];
        to[halo + slab->words + i] = sides[halo + 1 + i];
    }
}

static void load_planes(const lf_slab *slab, int64_t row, uint64_t *words, int64_t apart) {
    for (int plane = 0; plane < slab->plan->planes; plane++, words += apart)
        for (int piece = 0; piece < slab->piece_count; piece++)
            load_piece_row(slab, plane, piece, row, words + piece * slab->piece_words);
}

void lf_slab_load_row(const lf_slab *slab, int64_t row, uint64_t *words) {
    load_planes(slab, row, words, slab->plan->panel_words);
}

void lf_slab_cut(lf_slab *slab, int64_t row, int room, lf_slab *part) {
    const lf_plan *plan = slab->plan;
    *part = *slab;
    part->above = slab->pass->scratch + lf_plan_rooms_start(plan) + room * lf_plan_cut_words(plan);
    part->sides = saved_sides(slab, 0, 0, row);
    part->rows -= row;
    part->first_row = lf_max(slab->first_row - row, -plan->depth);
    part->end_row -= row;
    int64_t end_row = lf_min(slab->end_row, row + plan->depth);
    for (int64_t at = row + part->first_row; at < end_row; at++)
        load_planes(slab, at,
                    part->above + (at - row + plan->depth) * slab->piece_count * slab->piece_words,
                    slab->saved_words);

    slab->below = part->above + halo_rows_words(slab);
    slab->rows = row;
    slab->end_row = end_row;
    for (int piece = 0; piece < slab->piece_count; piece++) {
        part->pieces[piece].top += row;
        part->pieces[piece].rows -= row;
        slab->pieces[piece].rows = row;
    }
}

static void store_plane(const lf_slab *slab, int plane, int64_t row, const uint64_t *words) {
    const lf_plane *grid = slab->pass->plane;
    bool has_last_word = slab->first_word + slab->words == grid->row_words;
    uint64_t last_mask = has_last_word ? lf_plane_last_mask(grid) : UINT64_MAX;
    words += slab->plan->halo_words;
    for (int piece = 0; piece < slab->piece_count && row < slab->pieces[piece].rows; piece++) {
        uint64_t *to = grid_words(slab, plane, piece, row);
        memcpy(to, words, (size_t)slab->words * sizeof *to);
        to[slab->words - 1] = words[slab->words - 1] & last_mask;
        words += slab->piece_words;
    }
}

void lf_slab_store_row(const lf_slab *slab, int64_t row, const uint64_t *words) {
    for (int plane = 0; plane < slab->plan->planes; plane++, words += slab->plan->panel_words)
        store_plane(slab, plane, row, words);
}

void lf_slab_prefetch_row(const lf_slab *slab, int64_t row) {
    enum { LINE_WORDS = 8, INTO_LEVEL_2 = 2 };
    if (row < 0) return;
    for (int piece = 0; piece < slab->piece_count && row < slab->pieces[piece].rows; piece++) {
        for (int plane = 0; plane < slab->plan->planes; plane++) {
            const uint64_t *words = grid_words(slab, plane, piece, row);
            for (int64_t i = 0; i < slab->words; i += LINE_WORDS)
                __builtin_prefetch(words + i, 0, INTO_LEVEL_2);
            __builtin_prefetch(words + slab->words - 1, 0, INTO_LEVEL_2);
        }
    }
}
