/* Many worlds, one in each bit of a vector. A cell's neighbours are whole vectors, so nothing
 * shifts. */
#ifndef LF_KERNELS_LIFE_STEP_LANES_H
#define LF_KERNELS_LIFE_STEP_LANES_H

#include "kernels/life/step_lines.h"

LF_INLINE line sum_lane_column(const uint64_t *above, int64_t pitch) {
    vec before = vec_load(above);
    vec middle = vec_load(above + pitch);
    return sum_line(before, middle, vec_load(above + 2 * pitch));
}

LF_INLINE vec lane_term(const uint64_t *terms, ptrdiff_t i, vec odd, vec cell) {
    terms += 4 * i * VEC_WORDS;
    vec if_alive = vec_load(terms + 2 * (ptrdiff_t)VEC_WORDS) ^
                   (odd & vec_load(terms + 3 * (ptrdiff_t)VEC_WORDS));
    return vec_load(terms) ^ (odd & vec_load(terms + VEC_WORDS)) ^ (cell & if_alive);
}

LF_INLINE vec lane_cell(const uint64_t *terms, line outer, line own, line other) {
    line ones = sum_line(other.low, own.low, outer.low);
    line twos = sum_line(other.high, own.high, outer.high);
    vec one_or_three = ones.high ^ twos.low;
    vec two = twos.mixed & ~one_or_three;
    vec three_or_four = twos.high & ~two;
    vec odd = ones.low;
    vec many = lane_term(terms, 3, odd, own.middle) ^
               (one_or_three & lane_term(terms, 4, odd, own.middle));
    return lane_term(terms, 0, odd, own.middle) ^
           (one_or_three & lane_term(terms, 1, odd, own.middle)) ^
           (two & lane_term(terms, 2, odd, own.middle)) ^ (three_or_four & many);
}

LF_INLINE void step_lane_pairs(uint64_t *to, const uint64_t *corner, int64_t pitch, int64_t words,
                               const uint64_t *terms, bool is_life) {
    line a = sum_lane_column(corner, pitch);
    line b = sum_lane_column(corner + VEC_WORDS, pitch);
    corner += 2 * (ptrdiff_t)VEC_WORDS;
#pragma GCC unroll 4
    for (int64_t at = 0; at < words; at += 2 * (int64_t)VEC_WORDS) {
        line c = sum_lane_column(corner + at, pitch);
        line d = sum_lane_column(corner + at + VEC_WORDS, pitch);
        cell_pair next = is_life
                             ? life_pair(a, b, c, d)
                             : (cell_pair){lane_cell(terms, a, b, c), lane_cell(terms, d, c, b)};
        vec_store(to + at, next.first);
        vec_store(to + at + VEC_WORDS, next.second);
        a = c;
        b = d;
    }
}

static void step_lanes(uint64_t *to, const uint64_t *corner, int64_t pitch, int64_t words,
                       const lf_compiled_rule *rule, const uint64_t *terms) {
    if (rule->is_life) {
        step_lane_pairs(to, corner, pitch, words, NULL, true);
    } else if (terms && !rule->code) {
        step_lane_pairs(to, corner, pitch, words, terms, false);
    } else {
        const uint64_t *from[3] = {corner, corner + pitch, corner + 2 * pitch};
        run_circuit(rule, LF_PANEL_LOOP, to, from, words);
    }
}

static void copy_vectors(uint64_t *to, const uint64_t *from, int64_t count, int64_t apart) {
    for (int64_t at = 0; at < count * apart; at += apart)
        vec_store(to + at, from ? vec_load(from + at) : vec_splat(0));
}

/* Transposes each 8x8 of bytes that the same word of the eight vectors make. */
LF_INLINE void transpose_bytes(vec rows[8]) {
    LF_UNROLL
    for (int level = 0; level < 3; level++) {
        LF_UNROLL
        for (int i = 0; i < 8; i++)
            if (i >> level & 1) swap_quarters(&rows[i - (1 << level)], &rows[i], 8 << level);
    }
}

/* Between eight rows of octets, and a word for each cell. */
LF_INLINE void transpose_octets(uint8_t octets[8][LF_LANE_PIECE], uint64_t *words, int64_t count,
                                bool into_words) {
    for (int64_t at = 0; at < count; at += (int64_t)sizeof(vec)) {
        vec rows[8];
        uint64_t columns[8][VEC_WORDS];
        LF_UNROLL
        for (int i = 0; i < 8 * VEC_WORDS && !into_words; i++)
            columns[i % 8][i / 8] = words[at + i];
        LF_UNROLL
        for (int i = 0; i < 8; i++)
            rows[i] = vec_load(into_words ? (void *)(octets[i] + at) : columns[i]);
        transpose_bytes(rows);
        LF_UNROLL
        for (int i = 0; i < 8; i++)
            vec_store(into_words ? (void *)columns[i] : octets[i] + at, rows[i]);
        LF_UNROLL
        for (int i = 0; i < 8 * VEC_WORDS && into_words; i++)
            words[at + i] = columns[i % 8][i / 8];
    }
}

/* A world at a time, which reads memory in order. An octet is one cell of eight worlds. */
static bool pack_lanes(uint64_t words[LF_LANE_PIECE], const uint8_t *cells, int64_t apart,
                       int worlds, int64_t count) {
    _Alignas(vec) uint8_t octets[8][LF_LANE_PIECE];
    vec seen = vec_splat(0);
    uint8_t seen_last = 0;
    int64_t whole = count / (int64_t)sizeof(vec) * (int64_t)sizeof(vec);
    for (int i = 0; i < 8; i++)
        memset(octets[i], 0, (size_t)lf_ceil_div(count, sizeof(vec)) * sizeof(vec));
    for (int world = 0; world < worlds; world++, cells += apart) {
        uint8_t *to = octets[world / 8];
        for (int64_t at = 0; at < whole; at += (int64_t)sizeof(vec)) {
            seen |= vec_load(cells + at);
            vec_store(to + at, vec_load(to + at) | vec_load(cells + at) << world % 8);
        }
        for (int64_t at = whole; at < count; at++) {
            seen_last |= cells[at];
            to[at] |= (uint8_t)(cells[at] << world % 8);
        }
    }
    transpose_octets(octets, words, count, true);
    return ((or_of_words(seen) | seen_last) & 0xfefefefefefefefe) == 0;
}

static void unpack_lanes(uint8_t *cells, int64_t apart, int worlds, int64_t count,
                         uint64_t words[LF_LANE_PIECE]) {
    _Alignas(vec) uint8_t octets[8][LF_LANE_PIECE];
    int64_t whole = count / (int64_t)sizeof(vec) * (int64_t)sizeof(vec);
    transpose_octets(octets, words, count, false);
    for (int world = 0; world < worlds; world++, cells += apart) {
        const uint8_t *from = octets[world / 8];
        for (int64_t at = 0; at < whole; at += (int64_t)sizeof(vec))
            vec_store(cells + at, vec_load(from + at) >> world % 8 & 0x0101010101010101);
        for (int64_t at = whole; at < count; at++)
            cells[at] = from[at] >> world % 8 & 1;
    }
}

/* Each digit of the counts keeps one input waiting, so that an input costs one full adder on
 * average. */
static void count_lanes(uint64_t digits[][LF_MAX_VECTOR_WORDS], const uint64_t *cells,
                        int64_t width, int64_t height, int64_t pitch) {
    vec sums[LF_LANE_DIGITS] = {0};
    vec waiting[LF_LANE_DIGITS] = {0};
    uint32_t taken = 0;
    for (int64_t y = 0; y < height; y++, cells += pitch) {
        for (int64_t x = 0; x < width; x++, taken++) {
            vec carry = vec_load(cells + x * VEC_WORDS);
            int digit = 0;
            for (; taken >> digit & 1; digit++) {
                line sum = sum_line(sums[digit], waiting[digit], carry);
                sums[digit] = sum.low;
                carry = sum.high;
            }
            waiting[digit] = carry;
        }
    }
    vec carry = vec_splat(0);
    for (int digit = 0; digit < LF_LANE_DIGITS; digit++) {
        line sum = sum_line(sums[digit], taken >> digit & 1 ? waiting[digit] : vec_splat(0), carry);
        vec_store(digits[digit], sum.low);
        carry = sum.high;
    }
}

static void find_differences(lf_lanes *differing, const uint64_t *first, const uint64_t *second,
                             int64_t words) {
    vec any = vec_splat(0);
#pragma GCC unroll 4
    for (int64_t at = 0; at < words; at += VEC_WORDS)
        any |= vec_load(first + at) ^ vec_load(second + at);
    vec_store(differing->words, any);
}

static void copy_lanes(uint64_t *to, const uint64_t *from, const lf_lanes *lanes, int64_t words) {
    vec copied = vec_load(lanes->words);
    for (int64_t at = 0; at < words; at += VEC_WORDS)
        vec_store(to + at, vec_select(copied, vec_load(from + at), vec_load(to + at)));
}

#endif
