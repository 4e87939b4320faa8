/* Steps squares of 64x64 cells, with a word to each row: tiles, and HashLife's smallest nodes. */
#ifndef LF_KERNELS_SQUARE_H
#define LF_KERNELS_SQUARE_H

#include "kernels/rules.h"

enum { SQUARE_VECTORS = 64 / VEC_WORDS };

LF_INLINE uint64_t or_of_words(vec v) {
    uint64_t words[VEC_WORDS];
    vec_store(words, v);
    uint64_t all = 0;
    for (int i = 0; i < VEC_WORDS; i++)
        all |= words[i];
    return all;
}

LF_INLINE line sum_rows(const lf_square *square, vec west, vec own, vec east) {
    return sum_line(own << 1 | west >> square->west_last, own,
                    own >> 1 | (east & 1) << square->last);
}

LF_INLINE line sum_own_rows(const lf_square *square, ptrdiff_t vector) {
    ptrdiff_t at = vector * VEC_WORDS;
    return sum_rows(square, vec_load(square->rows[0] + at), vec_load(square->rows[1] + at),
                    vec_load(square->rows[2] + at));
}

LF_INLINE line sum_outer_row(const lf_square *square, const uint64_t row[3]) {
    return sum_rows(square, vec_splat(row[0]), vec_splat(row[1]), vec_splat(row[2]));
}

LF_INLINE lf_square_change step_square_by(const lf_square *given, uint64_t *next,
                                          const lf_rule_masks *rule) {
    const lf_square square = *given;
    uint64_t old_ends[2] = {next[0], next[63]};
    line before = sum_outer_row(&square, square.above);
    line here = sum_own_rows(&square, 0);
    vec changed = vec_splat(0);
#pragma GCC unroll 8
    for (ptrdiff_t i = 0; i < SQUARE_VECTORS; i++) {
        line after = i + 1 < SQUARE_VECTORS ? sum_own_rows(&square, i + 1)
                                            : sum_outer_row(&square, square.below);
        line up = {.low = vec_words_up(before.low, here.low),
                   .high = vec_words_up(before.high, here.high)};
        line down = {.low = vec_words_down(here.low, after.low),
                     .high = vec_words_down(here.high, after.high)};
        vec cells =
            next_pair(rule, up, here, down, down).first & vec_load(square.inside + i * VEC_WORDS);
        changed |= cells ^ vec_load(next + i * VEC_WORDS);
        vec_store(next + i * VEC_WORDS, cells);
        before = here;
        here = after;
    }
    return (lf_square_change){or_of_words(changed), old_ends[0] ^ next[0], old_ends[1] ^ next[63]};
}

static lf_square_change step_square(const lf_square *square, uint64_t *next,
                                    const lf_rule_masks *rule) {
    return rule->is_life ? step_square_by(square, next, NULL) : step_square_by(square, next, rule);
}

LF_INLINE line sum_alone(vec rows) {
    return sum_line(rows << 1, rows, rows >> 1);
}

/* Vector i holds rows i, i + SQUARE_VECTORS and so on, so only the two end vectors need moving. */
LF_INLINE void step_alone(vec rows[SQUARE_VECTORS], const lf_rule_masks *rule) {
    line last = sum_alone(rows[SQUARE_VECTORS - 1]);
    line b = sum_alone(rows[0]);
    line a = {.low = vec_words_up(last.low, last.low), .high = vec_words_up(last.high, last.high)};
    line beyond = {.low = vec_words_down(b.low, b.low), .high = vec_words_down(b.high, b.high)};
#pragma GCC unroll 4
    for (int i = 0; i < SQUARE_VECTORS; i += 2) {
        line c = sum_alone(rows[i + 1]);
        line d = i + 2 == SQUARE_VECTORS ? beyond : sum_alone(rows[(i + 2) % SQUARE_VECTORS]);
        cell_pair next = next_pair(rule, a, b, c, d);
        rows[i] = next.first;
        rows[i + 1] = next.second;
        a = c;
        b = d;
    }
}

LF_INLINE void step_middle_by(const uint32_t *const quarters[4], int generations,
                              const lf_rule_masks *rule, uint32_t *middle) {
    uint64_t words[SQUARE_VECTORS][VEC_WORDS];
#pragma GCC unroll 64
    for (int y = 0; y < 64; y++)
        words[y % SQUARE_VECTORS][y / SQUARE_VECTORS] =
            quarters[y / 32 * 2][y % 32] | (uint64_t)quarters[y / 32 * 2 + 1][y % 32] << 32;
    vec rows[SQUARE_VECTORS];
    memcpy(rows, words, sizeof rows);
    for (; generations > 0; generations--)
        step_alone(rows, rule);
    memcpy(words, rows, sizeof rows);
#pragma GCC unroll 32
    for (int y = 16; y < 48; y++)
        middle[y - 16] = (uint32_t)(words[y % SQUARE_VECTORS][y / SQUARE_VECTORS] >> 16);
}

static void step_middle(const uint32_t *const quarters[4], int generations,
                        const lf_rule_masks *rule, uint32_t *middle) {
    if (rule->is_life)
        step_middle_by(quarters, generations, NULL, middle);
    else
        step_middle_by(quarters, generations, rule, middle);
}

#endif
