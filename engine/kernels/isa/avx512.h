/* AVX-512 F and BW: see vector.h. */
#include <immintrin.h>

#define VEC_WORDS 8
typedef uint64_t vec __attribute__((vector_size(64)));
typedef uint16_t vec_elements __attribute__((vector_size(64)));

/* Bit 4a + 2b + c of `table` is the result. The instruction overwrites `a`. */
#define VEC_GATE(table, a, b, c)                                                                   \
    ((vec)_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), table))

/* Keeps a loaded value in its register: gcc would rather load it again for each use. */
LF_INLINE vec vec_keep(vec v) {
    __asm__("" : "+v"(v));
    return v;
}

#define VEC_HAS_SELECT

LF_INLINE vec vec_select(vec mask, vec ones, vec zeros) {
    return VEC_GATE(0xe2, ones, mask, zeros);
}

LF_INLINE vec vec_words_up(vec low, vec v) {
    return (vec)_mm512_alignr_epi64((__m512i)v, (__m512i)low, 7);
}

LF_INLINE vec vec_words_down(vec v, vec high) {
    return (vec)_mm512_alignr_epi64((__m512i)high, (__m512i)v, 1);
}

LF_INLINE __m512i rotate_elements(vec v, uint16_t first) {
    const vec_elements order = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                                16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    return _mm512_permutexvar_epi16((__m512i)((order + first) & 31), (__m512i)v);
}

LF_INLINE vec vec_lanes_up(vec v) {
    return (vec)_mm512_sllv_epi16(rotate_elements(v, 31), (__m512i)(vec){1});
}

LF_INLINE vec vec_lanes_down(vec v) {
    const vec last_element = {0, 0, 0, 0, 0, 0, 0, UINT64_C(1) << 48};
    return (vec)_mm512_srlv_epi16(rotate_elements(v, 1), (__m512i)last_element);
}

LF_INLINE uint64_t vec_match(const char *text, char byte) {
    return _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(text), _mm512_set1_epi8(byte));
}

#define VEC_HAS_PARTS

LF_INLINE vec vec_load_part(const uint64_t *from, int64_t count) {
    return (vec)_mm512_maskz_loadu_epi64((__mmask8)((1U << count) - 1), from);
}

LF_INLINE void vec_store_part(uint64_t *to, int64_t count, vec v) {
    _mm512_mask_storeu_epi64(to, (__mmask8)((1U << count) - 1), (__m512i)v);
}

LF_INLINE vec vec_words_from(vec v, vec sources) {
    return (vec)_mm512_permutexvar_epi64((__m512i)sources, (__m512i)v);
}

LF_INLINE uint64_t vec_equal_32(const uint32_t *a, const uint32_t *b) {
    return _mm512_cmpeq_epi32_mask(_mm512_loadu_si512(a), _mm512_loadu_si512(b));
}

#define VEC_PICKED 16

LF_INLINE void vec_pick(uint32_t *to, const uint32_t *from, const uint64_t *ranks, uint64_t steps) {
    uint64_t low = ranks[steps & 0xfe];
    uint64_t high = ranks[steps >> 8 & 0xff] + (low >> 56) * 0x0101010101010101;
    __m512i places = _mm512_cvtepu8_epi32(_mm_set_epi64x((long long)high, (long long)low));
    _mm512_storeu_si512(to, _mm512_permutexvar_epi32(places, _mm512_loadu_si512(from)));
}

#define VEC_HAS_16_BITS

LF_INLINE uint64_t vec_within_16(const uint16_t *numbers, uint16_t first, uint16_t span) {
    uint64_t within = 0;
    LF_UNROLL
    for (int at = 0; at < 64; at += 32) {
        __m512i moved =
            _mm512_sub_epi16(_mm512_loadu_si512(numbers + at), _mm512_set1_epi16((short)first));
        within |= (uint64_t)_mm512_cmple_epu16_mask(moved, _mm512_set1_epi16((short)span)) << at;
    }
    return within;
}

LF_INLINE vec vec_widen_bytes(const uint8_t *bytes) {
    return (vec)_mm512_cvtepu8_epi16(_mm256_loadu_si256((const void *)bytes));
}

#define VEC_HAS_COUNTS

LF_INLINE bool vec_has_bits(vec v) {
    return _mm512_test_epi64_mask((__m512i)v, (__m512i)v);
}

LF_INLINE vec vec_count_bits(vec v) {
    const __m512i of_nibble =
        _mm512_broadcast_i32x4(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    __m512i low = _mm512_shuffle_epi8(of_nibble, (__m512i)(v & 0x0f0f0f0f0f0f0f0f));
    __m512i high = _mm512_shuffle_epi8(of_nibble, (__m512i)(v >> 4 & 0x0f0f0f0f0f0f0f0f));
    return (vec)_mm512_sad_epu8(_mm512_add_epi8(low, high), _mm512_setzero_si512());
}
