/* SSE2: see vector.h. */
#include <emmintrin.h>

#define VEC_WORDS 2
typedef uint64_t vec __attribute__((vector_size(16)));

LF_INLINE vec vec_words_up(vec low, vec v) {
    return (vec)_mm_shuffle_pd((__m128d)low, (__m128d)v, 1);
}

LF_INLINE vec vec_words_down(vec v, vec high) {
    return vec_words_up(v, high);
}

LF_INLINE vec vec_lanes_up(vec v) {
    __m128i x = (__m128i)v;
    return (vec)(_mm_slli_si128(x, 2) | _mm_srli_si128(_mm_slli_epi16(x, 1), 14));
}

LF_INLINE vec vec_lanes_down(vec v) {
    __m128i x = (__m128i)v;
    return (vec)(_mm_srli_si128(x, 2) | _mm_slli_si128(_mm_srli_epi16(x, 1), 14));
}

LF_INLINE uint64_t vec_match(const char *text, char byte) {
    __m128i bytes = _mm_loadu_si128((const void *)text);
    return (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte)));
}

LF_INLINE uint64_t vec_equal_32(const uint32_t *a, const uint32_t *b) {
    __m128i equal =
        _mm_cmpeq_epi32(_mm_loadu_si128((const void *)a), _mm_loadu_si128((const void *)b));
    return (uint32_t)_mm_movemask_ps((__m128)equal);
}
