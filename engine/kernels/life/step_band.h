/* One generation of plain rows, in place, with shifts. The lines of circuits.h lie along rows
 * here: each row is summed once, and two rows are stepped at a time. */
#ifndef LF_KERNELS_LIFE_STEP_BAND_H
#define LF_KERNELS_LIFE_STEP_BAND_H

#include "core/bits.h"
#include "kernels/life/rules.h"

/* What is the same for the ends of every row. */
typedef struct row_ends {
    int64_t last_at;    /* the word at which the last vector starts */
    int64_t last_words; /* how many of its words belong to the row */
    int last_bit;       /* of the row's last cell */
    uint64_t wrap;      /* all ones if the ends meet */
    vec cells;          /* the bits of the last vector that are cells */
    vec after_last;     /* the bit after them, if the vector has one */
} row_ends;

/* Walks along a row, a vector at a time. */
typedef struct cursor {
    const uint64_t *row;
    vec previous, current;
    vec first_cell; /* in every bit, if the ends meet */
} cursor;

LF_INLINE row_ends find_row_ends(const lf_band *band) {
    int64_t last_at = (band->row_words - 1) / VEC_WORDS * VEC_WORDS;
    int64_t cells = band->width - last_at * 64;
    uint64_t cell_bits[VEC_WORDS];
    uint64_t after_last[VEC_WORDS + 1] = {0};
    for (int64_t i = 0; i < VEC_WORDS; i++)
        cell_bits[i] = lf_low_bits(lf_max(cells - i * 64, 0));
    after_last[cells / 64] = UINT64_C(1) << (cells % 64);
    return (row_ends){.last_at = last_at,
                      .last_words = band->row_words - last_at,
                      .last_bit = (int)((band->width - 1) % 64),
                      .wrap = band->wrap ? UINT64_MAX : 0,
                      .cells = vec_load(cell_bits),
                      .after_last = vec_load(after_last)};
}

LF_INLINE vec fetch(const cursor *walk, const row_ends *ends, int64_t at) {
    if (at < ends->last_at) return vec_load(walk->row + at);
    if (at > ends->last_at) return walk->first_cell;
    return vec_load_part(walk->row + at, ends->last_words) | (walk->first_cell & ends->after_last);
}

LF_INLINE cursor start_row(const uint64_t *row, const row_ends *ends) {
    uint64_t last_word = row[ends->last_at + ends->last_words - 1];
    cursor walk = {.row = row,
                   .previous = vec_splat(last_word << (63 - ends->last_bit) & ends->wrap),
                   .first_cell = vec_splat(-(row[0] & 1) & ends->wrap)};
    walk.current = fetch(&walk, ends, 0);
    return walk;
}

LF_INLINE line sum_and_advance(cursor *walk, const row_ends *ends, int64_t at) {
    vec next = fetch(walk, ends, at + VEC_WORDS);
    vec left = walk->current << 1 | vec_words_up(walk->previous, walk->current) >> 63;
    vec right = walk->current >> 1 | vec_words_down(walk->current, next) << 63;
    line sum = sum_line(left, walk->current, right);
    walk->previous = walk->current;
    walk->current = next;
    return sum;
}

/* The scratch space holds the sums of two rows, with the four vectors of each place together. */
LF_INLINE uint64_t *saved_sum(uint64_t *scratch, int64_t at, int64_t row) {
    return scratch + at * 4 + row * 2 * VEC_WORDS;
}

LF_INLINE line load_sum(const uint64_t *saved, vec middle) {
    return line_of(vec_load(saved), vec_load(saved + VEC_WORDS), middle);
}

LF_INLINE void store_sum(uint64_t *saved, line sum) {
    vec_store(saved, sum.low);
    vec_store(saved + VEC_WORDS, sum.high);
}

LF_INLINE void save_row_sums(uint64_t *scratch, int slot, const uint64_t *row,
                             const row_ends *ends) {
    cursor walk = start_row(row, ends);
    for (int64_t at = 0; at <= ends->last_at; at += VEC_WORDS)
        store_sum(saved_sum(scratch, at, slot), sum_and_advance(&walk, ends, at));
}

LF_INLINE cell_pair step_place(uint64_t *scratch, int64_t at, vec upper, cursor walks[2],
                               const row_ends *ends, const lf_compiled_rule *rule) {
    line a = load_sum(saved_sum(scratch, at, 0), upper);
    line b = load_sum(saved_sum(scratch, at, 1), upper);
    line c = sum_and_advance(&walks[0], ends, at);
    line d = sum_and_advance(&walks[1], ends, at);
    store_sum(saved_sum(scratch, at, 0), c);
    store_sum(saved_sum(scratch, at, 1), d);
    return next_pair(rule, a, b, c, d);
}

/* Steps row y, and row y + 1 if the band has one. Scratch holds the sums of rows y - 1 and y. */
LF_INLINE void step_two_rows(const lf_band *band, int64_t y, const row_ends *ends,
                             const lf_compiled_rule *rule) {
    bool both = y + 1 < band->height;
    uint64_t *upper = band->rows + y * band->row_words;
    uint64_t *lower = upper + band->row_words;
    cursor walks[2] = {
        start_row(both ? lower : band->below, ends),
        start_row(y + 2 < band->height ? lower + band->row_words : band->below, ends)};

    int64_t at = 0;
    for (; at < ends->last_at; at += VEC_WORDS) {
        cell_pair next = step_place(band->scratch, at, vec_load(upper + at), walks, ends, rule);
        vec_store(upper + at, next.first);
        if (both) vec_store(lower + at, next.second);
    }
    vec last = vec_load_part(upper + at, ends->last_words);
    cell_pair next = step_place(band->scratch, at, last, walks, ends, rule);
    vec_store_part(upper + at, ends->last_words, next.first & ends->cells);
    if (both) vec_store_part(lower + at, ends->last_words, next.second & ends->cells);
}

LF_INLINE void step_band_rows(lf_band band, const lf_compiled_rule *rule) {
    row_ends ends = find_row_ends(&band);
    save_row_sums(band.scratch, 0, band.above, &ends);
    save_row_sums(band.scratch, 1, band.rows, &ends);
    for (int64_t y = 0; y < band.height; y += 2)
        step_two_rows(&band, y, &ends, rule);
}

static void step_band(const lf_band *band, const lf_compiled_rule *rule) {
    if (rule->is_life) {
        step_band_rows(*band, NULL);
    } else {
        lf_compiled_rule masks;
        step_band_rows(*band, copy_masks(&masks, rule));
    }
}

#endif
