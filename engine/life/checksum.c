#include "life/checksum.h"

/* 2^64 is WRAP more than the prime. */
enum { WRAP = 59 };
static const uint64_t PRIME = UINT64_MAX - (WRAP - 1);
static const uint64_t ROW_BASE = 0x9e3779b97f4a7c15;

uint64_t lf_checksum_add(uint64_t a, uint64_t b) {
    uint64_t sum = a + b;
    return sum < a || sum >= PRIME ? sum + WRAP : sum;
}

static inline uint64_t high_product(uint64_t a, uint64_t b) {
    uint64_t cross = (a >> 32) * (uint32_t)b + ((uint64_t)(uint32_t)a * (uint32_t)b >> 32);
    uint64_t other = (uint32_t)a * (b >> 32) + (uint32_t)cross;
    return (a >> 32) * (b >> 32) + (cross >> 32) + (other >> 32);
}

/* high * 2^64 + low */
static inline uint64_t reduce(uint64_t high, uint64_t low) {
    return lf_checksum_add(lf_checksum_add(high_product(high, WRAP) * WRAP, high * WRAP), low);
}

uint64_t lf_checksum_multiply(uint64_t a, uint64_t b) {
    return reduce(high_product(a, b), a * b);
}

static uint64_t power(uint64_t base, int64_t exponent) {
    uint64_t result = 1;
    for (uint64_t left = exponent < 0 ? PRIME - 1 + (uint64_t)exponent : (uint64_t)exponent; left;
         left >>= 1, base = lf_checksum_multiply(base, base))
        if (left & 1) result = lf_checksum_multiply(result, base);
    return result;
}

uint64_t lf_checksum_moved(uint64_t sum, int64_t dx, int64_t dy) {
    return sum ? lf_checksum_multiply(lf_checksum_multiply(sum, power(2, dx)), power(ROW_BASE, dy))
               : 0;
}

static uint64_t sum_plane(const lf_patch *patch) {
    uint64_t sum = 0;
    for (int64_t y = patch->box.ymax; y >= patch->box.ymin; y--) {
        const uint64_t *words = lf_patch_row(patch, y);
        uint64_t row = 0;
        for (int64_t i = lf_patch_words_a_row(patch) - 1; i >= 0; i--)
            row = reduce(row, words[i]);
        sum = lf_checksum_add(lf_checksum_multiply(sum, ROW_BASE), row);
    }
    return lf_checksum_moved(sum, patch->box.xmin, patch->box.ymin);
}

uint64_t lf_patch_checksum(const lf_patch *patch) {
    static const uint64_t PLANE_BASE = 0x2545f4914f6cdd1d;
    uint64_t sum = 0;
    for (int i = patch->upper_planes; i >= 0; i--) {
        lf_patch plane = lf_patch_plane(patch, i);
        sum = lf_checksum_add(lf_checksum_multiply(sum, PLANE_BASE), sum_plane(&plane));
    }
    return sum;
}
