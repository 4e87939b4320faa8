/* The result of the bulk pass.
 *
 * The board is cut into bands of rows, each with run numbers and labels of its own, so that 32 bits
 * do for them on any board. A band starts with a copy of the two rows above it, its context:
 *
 *     band 0    . # # . o      rows of band 0
 *               . # . . o   <- context of band 1, whose groups are foreign: labels 0 and 1
 *               . # . # o   <-
 *     band 1    o # . # .      its own groups take the labels from 2 on
 *
 * A group in several bands is spanning. Its counts are in a table of their own, and each band's
 * tally for it says only where: no stones, and the place in that table as the liberties. */
#ifndef LF_GO_GROUPS_GROUPS_H
#define LF_GO_GROUPS_GROUPS_H

#include "core/plane.h"
#include "kernels/job.h"
#include "lifefast/goban.h"

enum { LF_CONTEXT_ROWS = 2, LF_RUNS_A_BLOCK = 64 };

typedef struct lf_go_band {
    lf_go_rows rows; /* from the context on */
    int64_t top;     /* the y of the first of those */
    int64_t context_rows, row_count;
    uint32_t run_count, label_count, foreign_labels;
    uint32_t *labels_before; /* for each block of runs */
    lf_tally *tallies;
    uint64_t first_number; /* of its own groups */
    lf_group_totals totals;
} lf_go_band;

typedef struct lf_spanning_group {
    uint64_t number, stones, liberties;
} lf_spanning_group;

struct lf_groups {
    const lf_plane *planes;
    int band_count;
    lf_go_band *bands;
    lf_spanning_group *spanning;
    lf_group_totals totals;
    lf_block band_block, word_block, run_block, tally_block, spanning_block;
};

static inline lf_point lf_stone_at(const lf_plane planes[2], int64_t x, int64_t y) {
    return (lf_point)(lf_plane_get(&planes[0], x, y) + 2 * lf_plane_get(&planes[1], x, y));
}

static inline uint32_t lf_runs_before_row(const lf_go_band *band, int64_t row) {
    return band->rows.runs_before[row * band->rows.row_words];
}

static inline void lf_add_to_totals(lf_group_totals *totals, uint64_t stones, uint64_t liberties) {
    totals->groups++;
    totals->stones += stones;
    totals->liberties += liberties;
    totals->taken_groups += liberties == 0;
    totals->taken_stones += liberties == 0 ? stones : 0;
}

int lf_choose_bands(const lf_plane planes[2], lf_job *job);

/* `bands` is at most one a row. After a failure there is nothing to free. */
lf_status lf_find_groups(lf_groups *groups, const lf_plane planes[2], int bands, lf_job *job,
                         lf_error *error);

/* The same by the reference, in one band. */
lf_status lf_find_groups_naively(lf_groups *groups, const lf_plane planes[2], lf_job *job,
                                 lf_error *error);

void lf_groups_free(lf_groups *groups, lf_budget *budget);

/* Before labelling: makes every band agree on which of its runs are joined by way of the others. */
lf_status lf_join_seams(lf_groups *groups, lf_budget *budget, lf_error *error);

/* After tallying: gathers the spanning groups, numbers all groups and sums the totals. */
lf_status lf_gather_spanning(lf_groups *groups, lf_budget *budget, lf_error *error);

#endif
