/* NEON on little-endian arm64: see vector.h. */
#include <arm_neon.h>

#define VEC_WORDS 2
typedef uint64x2_t vec;

#define VEC_HAS_SELECT

LF_INLINE vec vec_select(vec mask, vec ones, vec zeros) {
    return vbslq_u64(mask, ones, zeros);
}

LF_INLINE vec vec_words_up(vec low, vec v) {
    return vextq_u64(low, v, 1);
}

LF_INLINE vec vec_words_down(vec v, vec high) {
    return vextq_u64(v, high, 1);
}

LF_INLINE vec vec_lanes_up(vec v) {
    uint16x8_t x = vreinterpretq_u16_u64(v);
    return vreinterpretq_u64_u16(vextq_u16(vshlq_n_u16(x, 1), x, 7));
}

LF_INLINE vec vec_lanes_down(vec v) {
    uint16x8_t x = vreinterpretq_u16_u64(v);
    return vreinterpretq_u64_u16(vextq_u16(x, vshrq_n_u16(x, 1), 1));
}

LF_INLINE uint64_t vec_match(const char *text, char byte) {
    const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(UINT64_C(0x8040201008040201)));
    uint8x16_t equal = vceqq_u8(vld1q_u8((const uint8_t *)text), vdupq_n_u8((uint8_t)byte));
    uint8x16_t bits = vandq_u8(equal, weights);
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
}

LF_INLINE uint64_t vec_equal_32(const uint32_t *a, const uint32_t *b) {
    const uint32x4_t weights = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vceqq_u32(vld1q_u32(a), vld1q_u32(b)), weights));
}
