/* The steps of the bulk pass for one word of points. See go.h. */
#ifndef LF_KERNELS_GO_WORD_H
#define LF_KERNELS_GO_WORD_H

#include "kernels/go/go.h"
#include "kernels/isa/ranks.h"
#include "kernels/isa/vector.h"

LF_INLINE uint32_t count_ones(uint64_t bits) {
    return (uint32_t)__builtin_popcountll(bits);
}

/* The lowest set bit and all below it. */
LF_INLINE uint64_t through_lowest(uint64_t bits) {
    return bits ^ (bits - 1);
}

typedef struct word_runs {
    uint64_t starts;
    uint32_t before;
} word_runs;

LF_INLINE uint32_t run_at_lowest(word_runs runs, uint64_t bits) {
    return runs.before + count_ones(runs.starts & through_lowest(bits)) - 1;
}

/* Joins runs to those above. `same` marks stones under one of their colour, and `same_left` is
 * the same for the points to their left. Returns how many fewer groups there now are. */
LF_INLINE uint32_t link_word(uint32_t *parents, uint64_t stones, word_runs here, word_runs above,
                             uint64_t same, uint64_t same_left) {
    uint64_t continuing = stones & ~here.starts;
    uint64_t links = same & ~(same_left & continuing);
    /* A carry from each run's start ripples along it, and stops at its first link. Most runs have
     * no other, and being new they can take a parent without a search or a branch. */
    uint64_t first = (here.starts + (continuing >> 1 & ~links)) & links;
    uint32_t joined = count_ones(first);
    for (uint64_t bits = first; bits; bits &= bits - 1)
        parents[run_at_lowest(here, bits)] = parents[run_at_lowest(above, bits)];
    for (uint64_t bits = links & ~first; bits; bits &= bits - 1)
        joined += lf_join(parents, run_at_lowest(here, bits), run_at_lowest(above, bits));
    return joined;
}

LF_INLINE void make_roots(uint32_t *parents, uint32_t first, uint32_t end) {
    /* In whole blocks, which the margin allows, so that there is no remainder to loop over. */
    for (uint32_t block = first; block < end; block += LF_GO_MARGIN) {
        uint32_t *to = parents + block;
        for (uint32_t i = 0; i < LF_GO_MARGIN; i++)
            to[i] = block + i;
    }
}

/* Turns parents into labels, with new groups numbered from `next`; returns the next after them. */
LF_INLINE uint32_t label_runs(uint32_t *runs, uint32_t first, uint32_t end, uint32_t next) {
#pragma GCC unroll 4
    for (size_t run = first; run < end; run++) {
        /* Written ahead so that a root reads it back, where a branch would be unpredictable. */
        uint32_t parent = runs[run];
        runs[run] = next;
        runs[run] = runs[parent];
        next += parent == run;
    }
    return next;
}

/* Gives each of 64 points the value of its run. An empty point gets that of the run before. */
LF_INLINE void spread_word(uint32_t *points, const uint32_t *values, word_runs runs) {
    const uint32_t *last_before = values + runs.before - 1;
    LF_UNROLL
    for (int at = 0; at < 64; at += VEC_PICKED) {
        const uint32_t *first = last_before + count_ones(runs.starts << (63 - at));
        vec_pick(points + at, first, BYTE_RANKS, runs.starts >> at);
    }
}

/* Bit i is set if first[i] equals second[i], for 64 labels. */
LF_INLINE uint64_t equal_labels(const uint32_t *first, const uint32_t *second) {
    uint64_t equal = 0;
    LF_UNROLL
    for (int at = 0; at < 64; at += 2 * VEC_WORDS)
        equal |= vec_equal_32(first + at, second + at) << at;
    return equal;
}

/* What lies around a word's points. The outside is neither a stone nor empty. */
typedef struct surroundings {
    uint64_t stones;
    uint64_t empty_up, empty_left, empty_right, empty_down;
    uint64_t stone_up_left, stone_up_right, stone_two_left, stone_two_up;
    uint64_t ends; /* the last stone of each run, or of the word */
    const uint32_t *labels, *labels_up, *labels_two_up;
} surroundings;

/* Adds each run's stones and liberties to its group. `labels` starts at the first stone's run.
 *
 * A liberty counts for the first of its group's stones around it, in reading order:
 *
 *         1          2 counts it unless 1 is of its group,
 *       2 . 3        3 unless 1 or 2 is,
 *         4          and 4 unless any is. */
LF_INLINE void tally_word(lf_tally *tallies, const uint32_t *labels, const surroundings *near) {
    uint64_t up_left = near->stone_up_left & equal_labels(near->labels, near->labels_up - 1);
    uint64_t up_right = near->stone_up_right & equal_labels(near->labels, near->labels_up + 1);
    uint64_t two_left = near->stone_two_left & equal_labels(near->labels, near->labels - 2);
    uint64_t two_up = near->stone_two_up & equal_labels(near->labels, near->labels_two_up);
    uint64_t stones = near->stones;
    uint64_t down = stones & near->empty_down;
    uint64_t right = stones & near->empty_right & ~up_right;
    uint64_t left = stones & near->empty_left & ~(up_left | two_left);
    uint64_t up = stones & near->empty_up & ~(up_left | up_right | two_up);

    /* A liberty on the left is noted at its own point, so no point has more than three. */
    uint64_t ones = (down ^ right ^ up) | left >> 1;
    uint64_t twos = (down & right) | (up & (down ^ right));
    lf_tally counted = -((left & 1) << 32);
    for (uint64_t ends = near->ends; ends; ends &= ends - 1) {
        uint64_t so_far = through_lowest(ends);
        lf_tally liberties = count_ones(ones & so_far) + 2 * count_ones(twos & so_far);
        lf_tally total = liberties << 32 | count_ones(stones & so_far);
        tallies[*labels++] += total - counted;
        counted = total;
    }
}

/* Where runs end, in a word whose runs start at `starts`. */
LF_INLINE uint64_t run_ends(uint64_t stones, uint64_t starts) {
    return stones & ~((stones & ~starts) >> 1);
}

/* The run of the word's first stone. */
LF_INLINE uint32_t first_run(uint64_t stones, word_runs runs) {
    return runs.before - (uint32_t)(stones & ~runs.starts & 1);
}

#endif
