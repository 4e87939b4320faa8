/* AVX2: see vector.h. */
#include <immintrin.h>

#define VEC_WORDS 4
typedef uint64_t vec __attribute__((vector_size(32)));

/* The upper half of `low`, then the lower half of `high`: alignr only moves within halves. */
LF_INLINE __m256i middle_halves(__m256i low, __m256i high) {
    return _mm256_permute2x128_si256(low, high, 0x21);
}

LF_INLINE vec vec_words_up(vec low, vec v) {
    return (vec)_mm256_alignr_epi8((__m256i)v, middle_halves((__m256i)low, (__m256i)v), 8);
}

LF_INLINE vec vec_words_down(vec v, vec high) {
    return (vec)_mm256_alignr_epi8(middle_halves((__m256i)v, (__m256i)high), (__m256i)v, 8);
}

/* Twice the usual panel halves what the strips' halos and ends cost, and still suits the caches. */
#define PANEL_VECTORS 32

LF_INLINE vec vec_lanes_up(vec v) {
    __m256i x = (__m256i)v;
    return (vec)_mm256_alignr_epi8(x, middle_halves(_mm256_slli_epi32(x, 1), x), 12);
}

LF_INLINE vec vec_lanes_down(vec v) {
    __m256i x = (__m256i)v;
    return (vec)_mm256_alignr_epi8(middle_halves(x, _mm256_srli_epi32(x, 1)), x, 4);
}

LF_INLINE uint64_t vec_match(const char *text, char byte) {
    __m256i bytes = _mm256_loadu_si256((const void *)text);
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(byte)));
}

#define VEC_HAS_PARTS

LF_INLINE __m256i first_words(int64_t count) {
    return _mm256_cmpgt_epi64(_mm256_set1_epi64x(count), _mm256_setr_epi64x(0, 1, 2, 3));
}

LF_INLINE vec vec_load_part(const uint64_t *from, int64_t count) {
    return (vec)_mm256_maskload_epi64((const long long *)from, first_words(count));
}

/* Word by word, since AMD's masked store is microcoded. */
LF_INLINE void vec_store_part(uint64_t *to, int64_t count, vec v) {
    to[0] = v[0];
    if (count > 1) to[1] = v[1];
    if (count > 2) to[2] = v[2];
    if (count > 3) to[3] = v[3];
}

LF_INLINE vec vec_words_from(vec v, vec sources) {
    vec halves = sources << 1 | (sources << 1 | 1) << 32;
    return (vec)_mm256_permutevar8x32_epi32((__m256i)v, (__m256i)halves);
}

LF_INLINE uint64_t vec_equal_32(const uint32_t *a, const uint32_t *b) {
    __m256i equal = _mm256_cmpeq_epi32(_mm256_loadu_si256((const void *)a),
                                       _mm256_loadu_si256((const void *)b));
    return (uint32_t)_mm256_movemask_ps((__m256)equal);
}

#define VEC_PICKED 8

LF_INLINE void vec_pick(uint32_t *to, const uint32_t *from, const uint64_t *ranks, uint64_t steps) {
    __m256i places = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)&ranks[steps & 0xfe]));
    _mm256_storeu_si256(
        (void *)to, _mm256_permutevar8x32_epi32(_mm256_loadu_si256((const void *)from), places));
}

#define VEC_HAS_16_BITS

LF_INLINE uint64_t vec_within_16(const uint16_t *numbers, uint16_t first, uint16_t span) {
    /* Only a signed comparison exists, so the range is moved to the lowest numbers. */
    __m256i bias = _mm256_set1_epi16((short)(0x8000 - first));
    __m256i last = _mm256_set1_epi16((short)(0x8000 + span));
    uint64_t outside = 0;
    LF_UNROLL
    for (int at = 0; at < 64; at += 32) {
        __m256i low = _mm256_add_epi16(_mm256_loadu_si256((const void *)(numbers + at)), bias);
        __m256i high =
            _mm256_add_epi16(_mm256_loadu_si256((const void *)(numbers + at + 16)), bias);
        __m256i bytes =
            _mm256_packs_epi16(_mm256_cmpgt_epi16(low, last), _mm256_cmpgt_epi16(high, last));
        outside |= (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_permute4x64_epi64(bytes, 0xd8))
                   << at;
    }
    return ~outside;
}

LF_INLINE vec vec_widen_bytes(const uint8_t *bytes) {
    return (vec)_mm256_cvtepu8_epi16(_mm_loadu_si128((const void *)bytes));
}

#define VEC_HAS_COUNTS

LF_INLINE bool vec_has_bits(vec v) {
    return !_mm256_testz_si256((__m256i)v, (__m256i)v);
}

LF_INLINE __m256i count_in_bytes(vec v) {
    const __m256i of_nibble =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    __m256i low = _mm256_shuffle_epi8(of_nibble, (__m256i)(v & 0x0f0f0f0f0f0f0f0f));
    __m256i high = _mm256_shuffle_epi8(of_nibble, (__m256i)(v >> 4 & 0x0f0f0f0f0f0f0f0f));
    return _mm256_add_epi8(low, high);
}

LF_INLINE vec vec_count_bits(vec v) {
    return (vec)_mm256_sad_epu8(count_in_bytes(v), _mm256_setzero_si256());
}

#define VEC_HAS_RANKS

/* Each word of the result counts within one byte of `word`, and adds the bytes before that one. */
LF_INLINE void vec_rank_bits(uint64_t ranks[8], uint64_t word) {
    const uint64_t each_byte = 0x0101010101010101;
    const __m256i lowest_byte = (__m256i)((vec){0, 8, 0, 8} * each_byte);
    __m256i bytes = _mm256_set1_epi64x((long long)word);
    vec totals = (vec)count_in_bytes((vec)bytes);
    LF_UNROLL
    for (uint64_t at = 0; at < 8; at += 4) {
        vec places = (vec){0, 1, 2, 3} + at;
        vec spread = (vec)_mm256_shuffle_epi8(bytes, (__m256i)(places * each_byte));
        vec earlier = totals & (((vec){1, 1, 1, 1} << 8 * places) - 1);
        __m256i before = _mm256_sad_epu8((__m256i)earlier, _mm256_setzero_si256());
        _mm256_storeu_si256((void *)(ranks + at),
                            _mm256_add_epi8(count_in_bytes(spread & 0xff7f3f1f0f070301),
                                            _mm256_shuffle_epi8(before, lowest_byte)));
    }
}
