/* The primitives that kernels are written over. The build names one header of isa/ in
 * LF_ISA_HEADER, which defines:
 *
 *   vec, VEC_WORDS           a vector of 64-bit words that takes & | ^ ~ << >>
 *   vec_words_up(low, v)     v moved up one word, with the last word of `low` coming in
 *   vec_words_down(v, high)  v moved down one word, with the first word of `high` coming in
 *   vec_lanes_up(v)          each panel lane moved to the next one, with zero coming in
 *   vec_lanes_down(v)        the same towards lane 0
 *   vec_match(text, byte)    bit i set if byte i of the sizeof(vec) at `text` equals `byte`
 *   vec_equal_32(a, b)       the same for the 32-bit numbers in a vector at `a` and one at `b`
 *
 * and, where the instruction set has something better than the fallback here:
 *
 *   PANEL_VECTORS, 16 or 32
 *   vec_select, with VEC_HAS_SELECT
 *   vec_load_part, vec_store_part and vec_words_from, with VEC_HAS_PARTS
 *   vec_within_16(numbers, first, span), a bit for each of 64 numbers that lies in that range, and
 *     vec_widen_bytes(bytes), a vector of 16-bit numbers, with VEC_HAS_16_BITS
 *   vec_has_bits and vec_count_bits, with VEC_HAS_COUNTS
 *   vec_rank_bits, whose fallback is in life/ranges.h, with VEC_HAS_RANKS
 *   vec_pick, with VEC_PICKED
 *   VEC_GATE(table, a, b, c), any three-input gate, with vec_keep */
#ifndef LF_KERNELS_ISA_VECTOR_H
#define LF_KERNELS_ISA_VECTOR_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define LF_INLINE static inline __attribute__((always_inline))
#ifndef LF_UNROLL
#define LF_UNROLL _Pragma("GCC unroll 32")
#endif

#include LF_ISA_HEADER

LF_INLINE vec vec_splat(uint64_t word) {
    return (vec){0} | word;
}

LF_INLINE vec vec_load(const void *from) {
    vec v;
    memcpy(&v, from, sizeof v);
    return v;
}

LF_INLINE void vec_store(void *to, vec v) {
    memcpy(to, &v, sizeof v);
}

#ifndef PANEL_VECTORS
#define PANEL_VECTORS 16
#endif

#ifndef VEC_HAS_SELECT
LF_INLINE vec vec_select(vec mask, vec ones, vec zeros) {
    return zeros ^ (mask & (ones ^ zeros));
}
#endif

/* All ones in each word that is not zero. */
LF_INLINE vec vec_where(vec v) {
#if VEC_WORDS >= 4
    return (vec)(v != 0);
#else
    return -((v | -v) >> 63);
#endif
}

/* All ones in each word where a < b. Both must be below 2^63. */
LF_INLINE vec vec_below(vec a, vec b) {
#if VEC_WORDS >= 4
    typedef int64_t signed_vec __attribute__((vector_size(sizeof(vec))));
    return (vec)((signed_vec)a < (signed_vec)b);
#else
    return -((a - b) >> 63);
#endif
}

#ifndef VEC_HAS_COUNTS
LF_INLINE bool vec_has_bits(vec v) {
    uint64_t words[VEC_WORDS];
    vec_store(words, v);
    for (int i = 1; i < VEC_WORDS; i++)
        words[0] |= words[i];
    return words[0];
}

/* Of each word. */
LF_INLINE vec vec_count_bits(vec v) {
    v -= v >> 1 & 0x5555555555555555;
    v = (v & 0x3333333333333333) + (v >> 2 & 0x3333333333333333);
    v = (v + (v >> 4)) & 0x0f0f0f0f0f0f0f0f;
    v += v >> 8;
    v += v >> 16;
    return (v + (v >> 32)) & 0x7f;
}
#endif

#ifndef VEC_PICKED
#define VEC_PICKED 8

/* Makes VEC_PICKED numbers, starting with from[0] and moving on to the next at each set bit of
 * `steps` but the lowest. Byte i of ranks[n] counts the bits of n up to bit i. */
LF_INLINE void vec_pick(uint32_t *to, const uint32_t *from, const uint64_t *ranks, uint64_t steps) {
    uint64_t places = ranks[steps & 0xfe];
    LF_UNROLL
    for (int i = 0; i < VEC_PICKED; i++)
        to[i] = from[places >> 8 * i & 0xff];
}
#endif

#ifndef VEC_HAS_PARTS
/* The first `count` words, from 1 to VEC_WORDS; the rest are zero, and not touched in memory. */
LF_INLINE vec vec_load_part(const uint64_t *from, int64_t count) {
    _Static_assert(VEC_WORDS <= 2, "a part is one word or all");
    return count == VEC_WORDS ? vec_load(from) : (vec){from[0]};
}

LF_INLINE void vec_store_part(uint64_t *to, int64_t count, vec v) {
    if (count == VEC_WORDS)
        vec_store(to, v);
    else
        memcpy(to, &v, sizeof *to);
}

/* Word i is word sources[i] of v, where `sources` is a rotation. */
LF_INLINE vec vec_words_from(vec v, vec sources) {
    uint64_t first_source;
    memcpy(&first_source, &sources, sizeof first_source);
    return first_source ? vec_words_up(v, v) : v;
}
#endif

#endif
