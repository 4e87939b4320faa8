/* Steps a tile: a square of 64x64 cells, with a word to each row. */
#ifndef LF_KERNELS_LIFE_STEP_SQUARE_H
#define LF_KERNELS_LIFE_STEP_SQUARE_H

#include "kernels/life/rules.h"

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
                                          const lf_compiled_rule *rule) {
    const lf_square square = *given;
    uint64_t old_ends[2] = {next[0], next[63]};
    line before = sum_outer_row(&square, square.outer[0]);
    line here = sum_own_rows(&square, 0);
    vec changed = vec_splat(0);
#pragma GCC unroll 8
    for (ptrdiff_t i = 0; i < SQUARE_VECTORS; i++) {
        line after = i + 1 < SQUARE_VECTORS ? sum_own_rows(&square, i + 1)
                                            : sum_outer_row(&square, square.outer[1]);
        line up = line_of(vec_words_up(before.low, here.low), vec_words_up(before.high, here.high),
                          vec_splat(0));
        line down = line_of(vec_words_down(here.low, after.low),
                            vec_words_down(here.high, after.high), vec_splat(0));
        vec cells =
            next_pair(rule, up, here, down, down).first & vec_load(square.inside + i * VEC_WORDS);
        changed |= cells ^ vec_load(next + i * VEC_WORDS);
        vec_store(next + i * VEC_WORDS, cells);
        before = here;
        here = after;
    }
    return (lf_square_change){or_of_words(changed), old_ends[0] ^ next[0], old_ends[1] ^ next[63]};
}

/* The loop takes squares of full width, so a narrower one gets its neighbours' cells moved to it.
 */
static void step_narrow_square(const lf_square *square, uint64_t *made, lf_loop *loop) {
    uint64_t rows[2][64];
    uint64_t outer[2][3];
    uint64_t after = UINT64_C(2) << square->last;
    for (int y = 0; y < 64; y++) {
        rows[0][y] = square->rows[0][y] << (63 - square->west_last);
        rows[1][y] = square->rows[1][y] | (-(square->rows[2][y] & 1) & after);
    }
    for (int i = 0; i < 2; i++) {
        outer[i][0] = square->outer[i][0] << (63 - square->west_last);
        outer[i][1] = square->outer[i][1] | (-(square->outer[i][2] & 1) & after);
        outer[i][2] = square->outer[i][2];
    }
    loop(made, rows[0], rows[1], square->rows[2], outer, 1);
}

LF_INLINE lf_square_change replace_square(uint64_t *next, const uint64_t *made,
                                          const uint64_t *inside) {
    uint64_t old_ends[2] = {next[0], next[63]};
    vec changed = vec_splat(0);
    for (ptrdiff_t at = 0; at < 64; at += VEC_WORDS) {
        vec cells = vec_load(made + at) & vec_load(inside + at);
        changed |= cells ^ vec_load(next + at);
        vec_store(next + at, cells);
    }
    return (lf_square_change){or_of_words(changed), old_ends[0] ^ next[0], old_ends[1] ^ next[63]};
}

static lf_square_change step_square_by_loop(const lf_square *square, uint64_t *next,
                                            lf_loop *loop) {
    _Alignas(vec) uint64_t made[64];
    if ((square->last & square->west_last) == 63)
        loop(made, square->rows[0], square->rows[1], square->rows[2], square->outer, 1);
    else
        step_narrow_square(square, made, loop);
    return replace_square(next, made, square->inside);
}

static lf_square_change step_square(const lf_square *square, uint64_t *next,
                                    const lf_compiled_rule *rule) {
    if (rule->code) return step_square_by_loop(square, next, rule->loops[LF_SQUARE_LOOP]);
    return rule->is_life ? step_square_by(square, next, NULL) : step_square_by(square, next, rule);
}

#endif
