/* Regular text into bits. */
#ifndef LF_KERNELS_TEXT_H
#define LF_KERNELS_TEXT_H

#include "kernels/kernels.h"
#include "kernels/vector.h"

#define EVEN_BITS UINT64_C(0x5555555555555555)

/* Bit i is set if text[i] equals `byte`, for 64 bytes. */
LF_INLINE uint64_t match_64(const char *text, char byte) {
    uint64_t matches = 0;
    LF_UNROLL
    for (size_t at = 0; at < 64; at += sizeof(vec))
        matches |= vec_match(text + at, byte) << at;
    return matches;
}

/* Moves bit 2i to bit i, and bit 2i + 1 to bit 32 + i. */
LF_INLINE uint64_t unzip_bits(uint64_t bits) {
    static const uint64_t moving[] = {0x2222222222222222, 0x0c0c0c0c0c0c0c0c, 0x00f000f000f000f0,
                                      0x0000ff000000ff00, 0x00000000ffff0000};
    LF_UNROLL
    for (int level = 0; level < 5; level++) {
        uint64_t differ = (bits >> (1 << level) ^ bits) & moving[level];
        bits ^= differ ^ differ << (1 << level);
    }
    return bits;
}

LF_INLINE bool pack_adjacent(uint64_t *words, int64_t count, const char *text,
                             lf_spelling spelling) {
    uint64_t known = UINT64_MAX;
    for (int64_t i = 0; i < count; i++, text += 64) {
        words[i] = match_64(text, spelling.alive);
        known &= words[i] | match_64(text, spelling.dead);
    }
    return known == UINT64_MAX;
}

LF_INLINE bool pack_separated(uint64_t *words, int64_t count, const char *text,
                              lf_spelling spelling) {
    uint64_t cells = UINT64_MAX;
    uint64_t separators = UINT64_MAX;
    for (int64_t i = 0; i < count; i++) {
        uint64_t zipped = 0;
        LF_UNROLL
        for (int half = 0; half < 2; half++, text += 64) {
            uint64_t alive = match_64(text, spelling.alive);
            cells &= alive | match_64(text, spelling.dead);
            separators &= match_64(text, spelling.separator);
            zipped |= alive << half;
        }
        words[i] = zipped;
    }
    /* A loop of its own, so that it is vectorised. */
    for (int64_t i = 0; i < count; i++)
        words[i] = unzip_bits(words[i]);
    return count == 0 || (cells == EVEN_BITS && separators == ~EVEN_BITS);
}

static bool pack_text(uint64_t *words, int64_t count, const char *text, lf_spelling spelling) {
    return spelling.separator ? pack_separated(words, count, text, spelling)
                              : pack_adjacent(words, count, text, spelling);
}

#endif
