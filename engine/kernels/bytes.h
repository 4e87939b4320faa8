/* Between bit planes and a byte a cell, which is 1 for the first plane and 2 for the second. */
#ifndef LF_KERNELS_BYTES_H
#define LF_KERNELS_BYTES_H

#include "core/bits.h"
#include "kernels/kernels.h"

static inline uint64_t lf_spread_byte(uint64_t bits) {
    uint64_t picked = (bits & 0xff) * 0x0101010101010101 & 0x8040201008040201;
    return (picked + 0x7f7f7f7f7f7f7f7f) >> 7 & 0x0101010101010101;
}

/* For a count up to 64. */
static inline void lf_bits_to_bytes(uint8_t *bytes, uint64_t first, uint64_t second,
                                    int64_t count) {
    int64_t at = 0;
    for (; at + 8 <= count; at += 8) {
        uint64_t eight =
            lf_little_endian(lf_spread_byte(first >> at) | lf_spread_byte(second >> at) << 1);
        memcpy(bytes + at, &eight, sizeof eight);
    }
    for (; at < count; at++)
        bytes[at] = (uint8_t)((first >> at & 1) | (second >> at & 1) << 1);
}

/* The index of the first byte over `most`, or `count`. */
static inline int64_t lf_find_byte_over(const uint8_t *bytes, int64_t count, uint8_t most) {
    uint8_t greatest = 0;
    for (int64_t i = 0; i < count; i++)
        greatest = bytes[i] > greatest ? bytes[i] : greatest;
    int64_t at = greatest > most ? 0 : count;
    while (at < count && bytes[at] <= most)
        at++;
    return at;
}

/* The bytes have been checked. `second` may be NULL. Spare bits of the last word are cleared. */
static inline void lf_pack_bytes(const lf_kernels *kernels, uint64_t *first, uint64_t *second,
                                 const uint8_t *bytes, int64_t count) {
    lf_spelling spelling = {{0, 1, 2}, '\0'};
    int64_t whole = count / 64;
    kernels->pack_text(first, second, whole, (const char *)bytes, spelling);
    if (count % 64 == 0) return;
    char rest[64] = {0};
    memcpy(rest, bytes + whole * 64, (size_t)(count % 64));
    kernels->pack_text(first + whole, second ? second + whole : NULL, 1, rest, spelling);
}

#endif
