/* Small integer helpers. */
#ifndef LF_CORE_BITS_H
#define LF_CORE_BITS_H

#include <stdint.h>
#include <string.h>

#define LF_COUNT(array) (sizeof(array) / sizeof((array)[0]))

static inline int64_t lf_min(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t lf_max(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* For a >= 0 and b > 0; never overflows. */
static inline int64_t lf_ceil_div(int64_t a, int64_t b) {
    return a / b + (a % b != 0);
}

/* From 0 to b - 1, also for a negative a. */
static inline int64_t lf_modulo(int64_t a, int64_t b) {
    return a % b + (a % b < 0 ? b : 0);
}

/* Where part `index` starts when `total` things are cut into `parts` that differ by at most 1. */
static inline int64_t lf_part_start(int64_t total, int64_t parts, int64_t index) {
    return total / parts * index + lf_min(index, total % parts);
}

/* For a count from 0 to 64. */
static inline uint64_t lf_low_bits(int64_t count) {
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static inline uint64_t lf_mix(uint64_t word) {
    word = (word ^ word >> 32) * 0xd6e8feb86659fd93 + 1;
    word = (word ^ word >> 32) * 0x9e3779b97f4a7c15;
    return word ^ word >> 32;
}

/* The word that has these two in memory order. */
static inline uint64_t lf_pair(uint32_t first, uint32_t second) {
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? (uint64_t)second << 32 | first
                                                     : (uint64_t)first << 32 | second;
}

static inline uint64_t lf_little_endian(uint64_t word) {
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

static inline uint64_t lf_load_little_endian(const void *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return lf_little_endian(word);
}

#endif
