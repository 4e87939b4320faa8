/* Portable C: see vector.h. */
#include "core/bits.h"

#define VEC_WORDS 1
typedef uint64_t vec;

LF_INLINE vec vec_words_up(vec low, vec v) {
    (void)v;
    return low;
}

LF_INLINE vec vec_words_down(vec v, vec high) {
    (void)v;
    return high;
}

LF_INLINE vec vec_lanes_up(vec v) {
    return v << 16 | (v >> 47 & 0xfffe);
}

LF_INLINE vec vec_lanes_down(vec v) {
    return v >> 16 | (v & 0xfffe) << 47;
}

LF_INLINE uint64_t vec_match(const char *text, char byte) {
    const uint64_t each_byte = UINT64_MAX / 0xff;
    const uint64_t low_seven = each_byte * 0x7f;
    uint64_t difference = lf_load_little_endian(text) ^ each_byte * (uint8_t)byte;
    uint64_t top_bit_if_equal = ~(((difference & low_seven) + low_seven) | difference | low_seven);
    /* The product gathers the eight top bits in its highest byte. */
    return top_bit_if_equal * UINT64_C(0x0002040810204081) >> 56;
}

LF_INLINE uint64_t vec_equal_32(const uint32_t *a, const uint32_t *b) {
    return (uint64_t)(a[0] == b[0]) | (uint64_t)(a[1] == b[1]) << 1;
}
