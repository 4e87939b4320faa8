/* Regular text into bits. */
#ifndef LF_KERNELS_TEXT_PACK_H
#define LF_KERNELS_TEXT_PACK_H

#include "kernels/isa/vector.h"
#include "kernels/text/spelling.h"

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

/* With a separator, each word is made of two halves, zipped together. */
LF_INLINE bool pack_zipped(uint64_t *first, uint64_t *second, int64_t count, const char *text,
                           lf_spelling spelling, bool separated, bool two_planes) {
    uint64_t cells = UINT64_MAX;
    uint64_t separators = UINT64_MAX;
    for (int64_t i = 0; i < count; i++) {
        uint64_t words[2] = {0, 0};
        LF_UNROLL
        for (int half = 0; half <= separated; half++, text += 64) {
            uint64_t in_first = match_64(text, spelling.symbols[1]);
            uint64_t in_second = two_planes ? match_64(text, spelling.symbols[2]) : 0;
            cells &= in_first | in_second | match_64(text, spelling.symbols[0]);
            if (separated) separators &= match_64(text, spelling.separator);
            words[0] |= in_first << half;
            words[1] |= in_second << half;
        }
        first[i] = words[0];
        if (two_planes) second[i] = words[1];
    }
    if (!separated || count == 0) return cells == UINT64_MAX;
    return cells == EVEN_BITS && separators == ~EVEN_BITS;
}

/* A loop of its own, so that it is vectorised. */
static void unzip_words(uint64_t *words, int64_t count) {
    for (int64_t i = 0; i < count; i++)
        words[i] = unzip_bits(words[i]);
}

static bool pack_text(uint64_t *first, uint64_t *second, int64_t count, const char *text,
                      lf_spelling spelling) {
    if (!spelling.separator)
        return second ? pack_zipped(first, second, count, text, spelling, false, true)
                      : pack_zipped(first, NULL, count, text, spelling, false, false);
    bool regular = second ? pack_zipped(first, second, count, text, spelling, true, true)
                          : pack_zipped(first, NULL, count, text, spelling, true, false);
    unzip_words(first, count);
    if (second) unzip_words(second, count);
    return regular;
}

#endif
