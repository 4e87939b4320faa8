/* Larger than Life's counts, a number to each cell. They may overflow, since only their differences
 * matter. This file is included once for each type of number, with COUNT and NAMED defined. */

typedef COUNT NAMED(numbers) __attribute__((vector_size(sizeof(vec))));

LF_INLINE void NAMED(widen)(COUNT *restrict to, const uint8_t *bytes, COUNT before) {
#ifdef VEC_HAS_16_BITS
    if (sizeof(COUNT) == 2) {
        LF_UNROLL
        for (size_t x = 0; x < 64; x += sizeof(vec) / 2)
            vec_store(to + x, (vec)((NAMED(numbers))vec_widen_bytes(bytes + x) + before));
        return;
    }
#endif
    for (int x = 0; x < 64; x++)
        to[x] = (COUNT)(before + bytes[x]);
}

static void NAMED(sum_row)(void *sums, const uint64_t *alive, int64_t words) {
    enum { TOGETHER = 16 };
    COUNT *to = sums;
    COUNT before = 0;
    for (int64_t first = 0; first < words; first += TOGETHER) {
        /* The bytes of several words are made ahead, since a wide load stalls on narrow stores. */
        uint64_t ranks[TOGETHER][8];
        int64_t count = lf_min(words - first, TOGETHER);
        for (int64_t i = 0; i < count; i++)
            vec_rank_bits(ranks[i], alive[first + i]);
        for (int64_t i = 0; i < count; i++, to += 64) {
            const uint8_t *bytes = (const uint8_t *)ranks[i];
            NAMED(widen)(to, bytes, before);
            before = (COUNT)(before + bytes[63]);
        }
    }
}

static void NAMED(add_spans)(void *counts, const void *const ends[4], int64_t words) {
    COUNT *restrict to = counts;
    const COUNT *a = ends[0], *b = ends[1], *c = ends[2], *d = ends[3];
#pragma GCC unroll 4
    for (int64_t x = 0; x < words * 64; x++)
        to[x] = (COUNT)(to[x] + a[x] - b[x] + c[x] - d[x]);
}

LF_INLINE uint64_t NAMED(find_within)(const COUNT *counts, int least, int most) {
    COUNT first = (COUNT)(least <= most ? least : -1);
    COUNT span = (COUNT)(least <= most ? most - least : 0);
#ifdef VEC_HAS_16_BITS
    if (sizeof(COUNT) == 2)
        return vec_within_16((const void *)counts, (uint16_t)first, (uint16_t)span);
#endif
    _Alignas(vec) char is_within[64];
    if (sizeof(COUNT) == 1) {
        LF_UNROLL
        for (size_t at = 0; at < 64; at += sizeof(vec))
            vec_store(is_within + at, (vec)((NAMED(numbers))vec_load(counts + at) - first <= span));
    } else {
        for (int x = 0; x < 64; x++)
            is_within[x] = (char)-((COUNT)(counts[x] - first) <= span);
    }
    uint64_t bits = 0;
    LF_UNROLL
    for (size_t at = 0; at < 64; at += sizeof(vec))
        bits |= vec_match(is_within + at, (char)-1) << at;
    return bits;
}

static void NAMED(judge_counts)(uint64_t *alive, const void *counts, const lf_range *given,
                                int64_t words) {
    const lf_range range = *given;
    /* The counts always take in the middle cell. */
    int own = !range.counts_middle;
    for (int64_t i = 0; i < words; i++) {
        const COUNT *at = (const COUNT *)counts + i * 64;
        uint64_t born = NAMED(find_within)(at, range.birth[0], range.birth[1]);
        uint64_t stay = NAMED(find_within)(at, range.survival[0] + own, range.survival[1] + own);
        alive[i] = (alive[i] & stay) | (~alive[i] & born);
    }
}

#undef COUNT
#undef NAMED
