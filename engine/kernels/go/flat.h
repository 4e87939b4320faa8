/* The bulk pass over one small board, laid out as one long row: 19x19 is six words, not 19.
 * The row above a point is then the same row, `width` points back. */
#ifndef LF_KERNELS_GO_FLAT_H
#define LF_KERNELS_GO_FLAT_H

#include "kernels/go/word.h"
#include "kernels/text/pack.h"
#include "lifefast/goban.h"

enum { FLAT_WORDS = LF_MAX_BATCH_POINTS / 64 };

/* Has zeros on both sides, as far as two rows reach. */
typedef struct flat_plane {
    uint64_t words[FLAT_WORDS + 3 + FLAT_WORDS + FLAT_WORDS / 2 + 2];
} flat_plane;

typedef struct flat_board {
    flat_plane black, white, stones, empty, starts;
    uint32_t runs_before[FLAT_WORDS];
    uint32_t runs[LF_GO_MARGIN + LF_MAX_BATCH_POINTS + LF_GO_MARGIN];
    _Alignas(64) uint32_t labels[2 * LF_MAX_BATCH_POINTS + 2 * LF_GO_MARGIN];
    lf_tally tallies[LF_MAX_BATCH_POINTS];
} flat_board;

LF_INLINE uint64_t *word_of(flat_plane *plane, int i) {
    return &plane->words[FLAT_WORDS + 3 + i];
}

/* The points `offset` further on than those of word i. */
LF_INLINE uint64_t shifted(flat_plane *plane, int i, int offset) {
    const uint64_t *word = word_of(plane, i + (offset >> 6));
    return word[0] >> (offset & 63) | word[1] << 1 << (63 - (offset & 63));
}

/* Returns the number of runs, or -1 if a point is neither empty, black nor white. */
LF_INLINE int64_t read_flat(flat_board *board, const lf_go_flat *shape, const uint8_t *points,
                            bool may_read_past) {
    uint64_t unknown = 0;
    uint32_t runs = 0;
    for (int i = 0; i < shape->words; i++) {
        const char *bytes = (const char *)points + i * 64;
        char last[64];
        if (i + 1 == shape->words && !may_read_past) {
            memset(last, 0, sizeof last);
            bytes = memcpy(last, bytes, (size_t)(shape->points - i * 64));
        }
        uint64_t black = *word_of(&board->black, i) =
            match_64(bytes, LF_POINT_BLACK) & shape->inside[i];
        uint64_t white = *word_of(&board->white, i) =
            match_64(bytes, LF_POINT_WHITE) & shape->inside[i];
        uint64_t empty = *word_of(&board->empty, i) =
            match_64(bytes, LF_POINT_EMPTY) & shape->inside[i];
        uint64_t stones = *word_of(&board->stones, i) = black | white;
        unknown |= shape->inside[i] & ~(stones | empty);
        uint64_t starts = *word_of(&board->starts, i) =
            lf_run_starts(word_of(&board->black, 0), word_of(&board->white, 0), i) |
            (stones & shape->first_column[i]);
        board->runs_before[i] = runs;
        runs += count_ones(starts);
    }
    return unknown ? -1 : (int64_t)runs;
}

LF_INLINE word_runs flat_runs(flat_board *board, int i) {
    return (word_runs){*word_of(&board->starts, i), board->runs_before[i]};
}

LF_INLINE void link_flat(flat_board *board, const lf_go_flat *shape, uint32_t *parents) {
    word_runs above = {0};
    uint64_t previous = 0;
    for (int i = 0; i < shape->words; i++) {
        above.starts = shifted(&board->starts, i, -shape->width);
        uint64_t same = (*word_of(&board->black, i) & shifted(&board->black, i, -shape->width)) |
                        (*word_of(&board->white, i) & shifted(&board->white, i, -shape->width));
        link_word(parents, *word_of(&board->stones, i), flat_runs(board, i), above, same,
                  same << 1 | previous >> 63);
        above.before += count_ones(above.starts);
        previous = same;
    }
}

LF_INLINE void tally_flat(flat_board *board, const lf_go_flat *shape, const uint32_t *runs,
                          const uint32_t *labels) {
    int width = shape->width;
    /* With a single row nothing lies above, and two rows back would be past the margin. */
    int two_rows = width < shape->points ? 2 * width : width;
    for (int i = 0; i < shape->words; i++, labels += 64) {
        const uint64_t *first = &shape->first_column[i];
        uint64_t has_left = ~first[0];
        uint64_t has_right = ~(first[0] >> 1 | first[1] << 63);
        uint64_t has_two_left = has_left & ~(first[0] << 1 | (i > 0 ? first[-1] >> 63 : 0));
        uint64_t stones = *word_of(&board->stones, i);
        surroundings near = {
            .stones = stones,
            .empty_up = shifted(&board->empty, i, -width),
            .empty_left = shifted(&board->empty, i, -1) & has_left,
            .empty_right = shifted(&board->empty, i, 1) & has_right,
            .empty_down = width < shape->points ? shifted(&board->empty, i, width) : 0,
            .stone_up_left = shifted(&board->stones, i, -width - 1) & has_left,
            .stone_up_right = shifted(&board->stones, i, -width + 1) & has_right,
            .stone_two_left = shifted(&board->stones, i, -2) & has_two_left,
            .stone_two_up = shifted(&board->stones, i, -two_rows),
            .ends = run_ends(stones, *word_of(&board->starts, i)),
            .labels = labels,
            .labels_up = labels - width,
            .labels_two_up = labels - two_rows,
        };
        tally_word(board->tallies, runs + first_run(stones, flat_runs(board, i)), &near);
    }
}

LF_INLINE void spread_flat(flat_board *board, const lf_go_flat *shape, const uint32_t *runs,
                           uint32_t *labels) {
    for (int i = 0; i < shape->words; i++)
        spread_word(labels + i * 64, runs, flat_runs(board, i));
}

LF_INLINE void write_results(uint16_t *restrict results, const uint32_t *restrict values,
                             uint32_t added, const uint8_t *restrict points, int count) {
    /* The last block overlaps the one before, so that every block is whole vectors. */
    enum { BLOCK = 64 };
    for (int block = 0; count >= BLOCK && block < count; block += BLOCK) {
        ptrdiff_t at = block + BLOCK <= count ? block : count - BLOCK;
        for (ptrdiff_t i = at; i < at + BLOCK; i++)
            results[i] = (uint16_t)((values[i] + added) & -(uint32_t)(points[i] != LF_POINT_EMPTY));
    }
    for (int i = 0; count < BLOCK && i < count; i++)
        results[i] = (uint16_t)(points[i] != LF_POINT_EMPTY ? values[i] + added : 0);
}

LF_INLINE bool group_flat(flat_board *board, const lf_go_flat *shape, const lf_batch *batch,
                          size_t index) {
    size_t at = index * (size_t)shape->points;
    const uint8_t *points = batch->points + at;
    bool may_read_past = at + (size_t)shape->words * 64 <= batch->boards * (size_t)shape->points;
    int64_t run_count = read_flat(board, shape, points, may_read_past);
    if (run_count < 0) return false;

    uint32_t *runs = board->runs + LF_GO_MARGIN;
    uint32_t *labels = board->labels + LF_MAX_BATCH_POINTS + LF_GO_MARGIN;
    make_roots(runs, 0, (uint32_t)run_count);
    link_flat(board, shape, runs);
    uint32_t groups = label_runs(runs, 0, (uint32_t)run_count, 0);
    memset(board->tallies, 0, groups * sizeof *board->tallies);
    spread_flat(board, shape, runs, labels);
    if (batch->groups) write_results(batch->groups + at, labels, 1, points, shape->points);
    if (!batch->liberties) return true;

    tally_flat(board, shape, runs, labels);
#pragma GCC unroll 4
    for (int64_t run = 0; run < run_count; run++)
        runs[run] = lf_tally_liberties(board->tallies[runs[run]]);
    spread_flat(board, shape, runs, labels);
    write_results(batch->liberties + at, labels, 0, points, shape->points);
    return true;
}

static size_t group_boards(const lf_go_flat *shape, const lf_batch *batch, size_t first,
                           size_t end) {
    /* Labels in the margins are read, but always masked away. */
    flat_board board;
    memset(&board, 0, offsetof(flat_board, runs_before));
    while (first < end && group_flat(&board, shape, batch, first))
        first++;
    return first;
}

#endif
