/* What the Go kernels work on.
 *
 * The nodes of the union-find are runs: stones of one colour side by side in a row, numbered in
 * reading order. A run's number comes from counting the runs that start before it:
 *
 *     points    . # # o . o o #
 *     starts    0 1 0 1 0 1 0 1
 *     run         0 0 1   2 2 3
 *
 * A node's parent is never after it, so a root is its group's first run, and one pass in order
 * can replace every parent by the number of its group: its label. */
#ifndef LF_KERNELS_GO_GO_H
#define LF_KERNELS_GO_GO_H

#include <stdbool.h>
#include <stdint.h>

/* Kernels read and write this many entries before and after arrays of runs and of point labels. */
enum { LF_GO_MARGIN = 16 };

/* A group's stones in the low half and its liberties in the high, so that one add counts both. */
typedef uint64_t lf_tally;

static inline uint32_t lf_tally_stones(lf_tally tally) {
    return (uint32_t)tally;
}

static inline uint32_t lf_tally_liberties(lf_tally tally) {
    return (uint32_t)(tally >> 32);
}

/* Rows that follow each other, and the runs in them. */
typedef struct lf_go_rows {
    const uint64_t *black, *white;
    int64_t row_words;
    uint32_t *runs_before; /* for each word, and one more for the end */
    uint32_t *runs;        /* each run's parent, and later its label */
} lf_go_rows;

/* One row's turn to be counted. */
typedef struct lf_go_count {
    int64_t row;
    int rows_above; /* 0, 1, or 2 for more; only the board's own edge may cut this short */
    bool has_row_below;
    uint64_t last_mask;
    uint32_t *labels[3]; /* for each point: this row's, then those above */
    lf_tally *tallies;
} lf_go_count;

/* A small board as one long row, so that it fills its words. */
typedef struct lf_go_flat {
    int width, points, words;
    uint64_t inside[64], first_column[65]; /* the second goes one point past the end */
} lf_go_flat;

/* The first stone of each run in word i of a row. */
static inline uint64_t lf_run_starts(const uint64_t *black, const uint64_t *white, int64_t i) {
    uint64_t black_left = black[i] << 1 | (i > 0 ? black[i - 1] >> 63 : 0);
    uint64_t white_left = white[i] << 1 | (i > 0 ? white[i - 1] >> 63 : 0);
    return (black[i] & ~black_left) | (white[i] & ~white_left);
}

static inline uint32_t lf_find_root(uint32_t *parents, uint32_t run) {
    while (parents[run] != run)
        run = parents[run] = parents[parents[run]];
    return run;
}

/* Returns whether they were in different groups. */
static inline bool lf_join(uint32_t *parents, uint32_t first, uint32_t second) {
    first = lf_find_root(parents, first);
    second = lf_find_root(parents, second);
    parents[first > second ? first : second] = first < second ? first : second;
    return first != second;
}

#endif
