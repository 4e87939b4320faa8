#include "life/tile.h"

int64_t lf_tile_count(const lf_plan *plan) {
    int64_t strips = 0;
    for (int i = 0; i < plan->kinds; i++)
        strips += plan->strips[i].count;
    return strips * plan->bands;
}

static void cut_into_pieces(lf_tile *tile, int64_t band, int most_pieces) {
    const lf_plan *plan = tile->plan;
    int64_t height = tile->pass->plane->height;
    int64_t top = lf_part_start(height, plan->bands, band);
    int64_t rows = lf_part_start(height, plan->bands, band + 1) - top;
    tile->piece_count = (int)lf_min(most_pieces, rows);
    tile->rows = lf_ceil_div(rows, tile->piece_count);
    int64_t last_top = top;
    for (int i = 0; i < tile->piece_count; i++) {
        last_top = top + lf_part_start(rows, tile->piece_count, i);
        int64_t end = top + lf_part_start(rows, tile->piece_count, i + 1);
        tile->pieces[i] = (lf_piece){last_top, end - last_top};
    }

    tile->first_row = -plan->depth;
    tile->end_row = tile->rows + plan->depth;
    if (tile->pass->wrap) return;
    tile->first_row = lf_max(tile->first_row, -1 - last_top);
    tile->end_row = lf_min(tile->end_row, height + 1 - top);
}

void lf_tile_init(lf_tile *tile, const lf_pass *pass, const lf_plan *plan, int64_t index) {
    tile->pass = pass;
    tile->plan = plan;
    tile->first_word = 0;
    tile->saved = pass->scratch + plan->bands * plan->ring_words;
    const lf_strips *kind = plan->strips;
    for (; index >= kind->count * plan->bands; kind++) {
        index -= kind->count * plan->bands;
        tile->first_word += kind->count * kind->words;
        tile->saved += kind->count * plan->bands * lf_plan_halo_words(plan, kind);
    }
    tile->first_word += index / plan->bands * kind->words;
    tile->saved += index * lf_plan_halo_words(plan, kind);
    tile->kind = kind;
    tile->words = kind->words;
    tile->piece_words = kind->words + 2 * plan->halo_words;
    cut_into_pieces(tile, index % plan->bands, lf_strip_pieces(kind));
}

int lf_tile_dead_rows(const lf_tile *tile, int piece, int64_t rows[2]) {
    const int64_t outside[2] = {-1, tile->pass->plane->height};
    int count = 0;
    for (int i = 0; i < 2 && !tile->pass->wrap; i++) {
        int64_t row = outside[i] - tile->pieces[piece].top;
        if (row >= tile->first_row && row < tile->end_row) rows[count++] = row;
    }
    return count;
}

/* `row` is in the piece's upper or lower halo. */
static uint64_t *saved_row(const lf_tile *tile, int piece, int64_t row) {
    int64_t index = tile->plan->depth + (row < 0 ? row : row - tile->pieces[piece].rows);
    return tile->saved + (index * tile->piece_count + piece) * tile->piece_words;
}

static uint64_t *saved_sides(const lf_tile *tile, int piece, int64_t row) {
    uint64_t *sides = tile->saved + 2 * tile->piece_words * tile->piece_count * tile->plan->depth;
    return sides + (row * tile->piece_count + piece) * lf_plan_side_words(tile->plan);
}

/* 64 cells of a row that repeats for ever, from any x on. */
static uint64_t wrapped_word(const uint64_t *row, int64_t width, int64_t x) {
    x += x < 0 ? width : x >= width ? -width : 0;
    if (x < 0 || x >= width) x = lf_modulo(x, width);
    uint64_t word = 0;
    for (int64_t filled = 0; filled < 64;) {
        word |= row[x / 64] >> (x % 64) << filled;
        int64_t taken = lf_min(64 - x % 64, width - x);
        filled += taken;
        x = x + taken == width ? 0 : x + taken;
    }
    return word;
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
            *to++ = pass->wrap ? wrapped_word(row, width, i * 64) : 0;
    }
}

static void save_halo_rows(const lf_tile *tile, int piece, int64_t first, int64_t end) {
    const lf_pass *pass = tile->pass;
    int64_t height = pass->plane->height;
    int64_t halo = tile->plan->halo_words;
    for (int64_t row = lf_max(first, tile->first_row); row < lf_min(end, tile->end_row); row++) {
        uint64_t *to = saved_row(tile, piece, row);
        int64_t y = tile->pieces[piece].top + row;
        bool outside = y < 0 || y >= height;
        if (outside && !pass->wrap) {
            memset(to, 0, (size_t)tile->piece_words * sizeof *to);
            continue;
        }
        const uint64_t *from = lf_plane_row(pass->plane, outside ? lf_modulo(y, height) : y);
        memcpy(to + halo, from + tile->first_word, (size_t)tile->words * sizeof *to);
        if (halo == 0) continue;
        gather(pass, to, from, tile->first_word - halo, halo);
        gather(pass, to + halo + tile->words - 1, from, tile->first_word + tile->words - 1,
               halo + 1);
    }
}

static void save_sides(const lf_tile *tile, int piece) {
    int64_t halo = tile->plan->halo_words;
    for (int64_t row = 0; row < tile->pieces[piece].rows; row++) {
        const uint64_t *from = lf_plane_row(tile->pass->plane, tile->pieces[piece].top + row);
        uint64_t *to = saved_sides(tile, piece, row);
        gather(tile->pass, to, from, tile->first_word - halo, halo);
        gather(tile->pass, to + halo, from, tile->first_word + tile->words - 1, halo + 1);
    }
}

void lf_tile_save_halos(const lf_tile *tile) {
    int64_t depth = tile->plan->depth;
    for (int piece = 0; piece < tile->piece_count; piece++) {
        save_halo_rows(tile, piece, -depth, 0);
        save_halo_rows(tile, piece, tile->pieces[piece].rows, tile->pieces[piece].rows + depth);
        if (tile->plan->halo_words) save_sides(tile, piece);
    }
}

static uint64_t *grid_words(const lf_tile *tile, int piece, int64_t row) {
    return lf_plane_row(tile->pass->plane, tile->pieces[piece].top + row) + tile->first_word;
}

static void load_piece_row(const lf_tile *tile, int piece, int64_t row, uint64_t *to) {
    int64_t rows = tile->pieces[piece].rows;
    int64_t halo = tile->plan->halo_words;
    if (row >= rows + tile->plan->depth) return;
    if (row < 0 || row >= rows) {
        memcpy(to, saved_row(tile, piece, row), (size_t)tile->piece_words * sizeof *to);
        return;
    }
    memcpy(to + halo, grid_words(tile, piece, row), (size_t)tile->words * sizeof *to);
    if (halo == 0) return;
    const uint64_t *sides = saved_sides(tile, piece, row);
    to[halo + tile->words - 1] = sides[halo];
    for (int64_t i = 0; i < halo; i++) {
        to[i] = sides[i];
        to[halo + tile->words + i] = sides[halo + 1 + i];
    }
}

void lf_tile_load_row(const lf_tile *tile, int64_t row, uint64_t *words) {
    for (int piece = 0; piece < tile->piece_count; piece++)
        load_piece_row(tile, piece, row, words + piece * tile->piece_words);
}

void lf_tile_store_row(const lf_tile *tile, int64_t row, const uint64_t *words) {
    const lf_plane *plane = tile->pass->plane;
    bool has_last_word = tile->first_word + tile->words == plane->row_words;
    uint64_t last_mask = has_last_word ? lf_plane_last_mask(plane) : UINT64_MAX;
    words += tile->plan->halo_words;
    for (int piece = 0; piece < tile->piece_count && row < tile->pieces[piece].rows; piece++) {
        uint64_t *to = grid_words(tile, piece, row);
        memcpy(to, words, (size_t)tile->words * sizeof *to);
        to[tile->words - 1] = words[tile->words - 1] & last_mask;
        words += tile->piece_words;
    }
}

void lf_tile_prefetch_row(const lf_tile *tile, int64_t row) {
    enum { LINE_WORDS = 8, INTO_LEVEL_2 = 2 };
    if (row < 0) return;
    for (int piece = 0; piece < tile->piece_count && row < tile->pieces[piece].rows; piece++) {
        const uint64_t *words = grid_words(tile, piece, row);
        for (int64_t i = 0; i < tile->words; i += LINE_WORDS)
            __builtin_prefetch(words + i, 0, INTO_LEVEL_2);
        __builtin_prefetch(words + tile->words - 1, 0, INTO_LEVEL_2);
    }
}
