/* The bulk pass over rows of a large board. */
#ifndef LF_KERNELS_GO_ROWS_H
#define LF_KERNELS_GO_ROWS_H

#include "kernels/go/word.h"

static uint32_t count_runs(const lf_go_rows *rows, int64_t row_count) {
    int64_t words = rows->row_words;
    uint32_t count = 0;
    for (int64_t at = 0; at < row_count * words; at += words) {
        for (int64_t i = 0; i < words; i++) {
            rows->runs_before[at + i] = count;
            count += count_ones(lf_run_starts(rows->black + at, rows->white + at, i));
        }
    }
    return rows->runs_before[row_count * words] = count;
}

LF_INLINE word_runs runs_of(const lf_go_rows *rows, int64_t at, int64_t i) {
    return (word_runs){lf_run_starts(rows->black + at, rows->white + at, i),
                       rows->runs_before[at + i]};
}

static uint32_t link_rows(const lf_go_rows *all, int64_t row_count) {
    const lf_go_rows rows = *all;
    int64_t words = rows.row_words;
    uint32_t groups = rows.runs_before[row_count * words];
    make_roots(rows.runs, 0, rows.runs_before[words]);
    for (int64_t at = words; at < row_count * words; at += words) {
        make_roots(rows.runs, rows.runs_before[at], rows.runs_before[at + words]);
        const uint64_t *black = rows.black + at;
        const uint64_t *white = rows.white + at;
        uint64_t previous = 0;
        for (int64_t i = 0; i < words; i++) {
            uint64_t same = (black[i] & black[i - words]) | (white[i] & white[i - words]);
            groups -= link_word(rows.runs, black[i] | white[i], runs_of(&rows, at, i),
                                runs_of(&rows, at - words, i), same, same << 1 | previous >> 63);
            previous = same;
        }
    }
    return groups;
}

static uint32_t label_some_runs(uint32_t *runs, uint32_t first, uint32_t end, uint32_t next) {
    return label_runs(runs, first, end, next);
}

static void spread_row(const lf_go_rows *all, int64_t row, uint32_t *labels) {
    const lf_go_rows rows = *all;
    for (int64_t i = 0; i < rows.row_words; i++)
        spread_word(labels + i * 64, rows.runs, runs_of(&rows, row * rows.row_words, i));
}

LF_INLINE uint64_t stones_at(const lf_go_rows *rows, int64_t word, bool exists) {
    return exists ? rows->black[word] | rows->white[word] : 0;
}

static void tally_row(const lf_go_rows *all, const lf_go_count *turn) {
    const lf_go_rows rows = *all;
    const lf_go_count count = *turn;
    int64_t words = rows.row_words;
    int64_t at = count.row * words;
    bool has_up = count.rows_above > 0;
    uint64_t previous = 0;
    uint64_t previous_up = 0;
    for (int64_t i = 0; i < words; i++) {
        bool more = i + 1 < words;
        uint64_t stones = stones_at(&rows, at + i, true);
        uint64_t up = stones_at(&rows, at + i - words, has_up);
        uint64_t next = stones_at(&rows, at + i + 1, more);
        uint64_t next_up = stones_at(&rows, at + i + 1 - words, more && has_up);
        word_runs runs = runs_of(&rows, at, i);
        surroundings near = {
            .stones = stones,
            .empty_up = has_up ? ~up : 0,
            .empty_left = ~(stones << 1 | previous >> 63 | (i == 0)),
            .empty_right = ~(stones >> 1 | next << 63) & (more ? UINT64_MAX : count.last_mask >> 1),
            .empty_down = count.has_row_below ? ~stones_at(&rows, at + i + words, true) : 0,
            .stone_up_left = up << 1 | previous_up >> 63,
            .stone_up_right = up >> 1 | next_up << 63,
            .stone_two_left = stones << 2 | previous >> 62,
            .stone_two_up = stones_at(&rows, at + i - 2 * words, count.rows_above > 1),
            .ends = run_ends(stones, runs.starts),
            .labels = count.labels[0] + i * 64,
            .labels_up = count.labels[1] + i * 64,
            .labels_two_up = count.labels[2] + i * 64,
        };
        tally_word(count.tallies, rows.runs + first_run(stones, runs), &near);
        previous = stones;
        previous_up = up;
    }
}

#endif
