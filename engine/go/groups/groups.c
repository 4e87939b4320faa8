/* Questions about the result of the bulk pass. */
#include "go/groups/groups.h"

/* The last index below `count` whose value is at most `wanted`; values[0] is. */
static int64_t last_at_most(const uint32_t *values, int64_t count, uint32_t wanted) {
    int64_t found = 0;
    for (; count > 1; count -= count / 2)
        if (values[found + count / 2] <= wanted) found += count / 2;
    return found;
}

static const lf_go_band *band_of_row(const lf_groups *groups, int64_t y) {
    const lf_go_band *band = groups->bands;
    for (int count = groups->band_count; count > 1; count -= count / 2)
        if (band[count / 2].top + band[count / 2].context_rows <= y) band += count / 2;
    return band;
}

static lf_spanning_group counts_of(const lf_groups *groups, const lf_go_band *band,
                                   uint32_t label) {
    lf_tally tally = band->tallies[label];
    if (lf_tally_stones(tally) == 0) return groups->spanning[lf_tally_liberties(tally)];
    return (lf_spanning_group){band->first_number + label - band->foreign_labels,
                               lf_tally_stones(tally), lf_tally_liberties(tally)};
}

/* `word` counts from the band's first. */
static uint64_t starts_in(const lf_go_band *band, int64_t word) {
    int64_t i = word % band->rows.row_words;
    return lf_run_starts(band->rows.black + word - i, band->rows.white + word - i, i);
}

static uint32_t label_at(const lf_go_band *band, int64_t word, uint64_t starts, int64_t bit) {
    uint32_t started = (uint32_t)__builtin_popcountll(starts & lf_low_bits(bit + 1));
    return band->rows.runs[band->rows.runs_before[word] + started - 1];
}

static bool counts_at(const lf_groups *groups, int64_t x, int64_t y, lf_spanning_group *counts) {
    if (!lf_plane_contains(groups->planes, x, y) ||
        lf_stone_at(groups->planes, x, y) == LF_POINT_EMPTY)
        return false;
    const lf_go_band *band = band_of_row(groups, y);
    int64_t word = (y - band->top) * band->rows.row_words + x / 64;
    *counts = counts_of(groups, band, label_at(band, word, starts_in(band, word), x % 64));
    return true;
}

int64_t lf_groups_number_at(const lf_groups *groups, int64_t x, int64_t y) {
    lf_spanning_group counts;
    return counts_at(groups, x, y, &counts) ? (int64_t)counts.number : -1;
}

int64_t lf_groups_liberties_at(const lf_groups *groups, int64_t x, int64_t y) {
    lf_spanning_group counts;
    return counts_at(groups, x, y, &counts) ? (int64_t)counts.liberties : -1;
}

lf_group_totals lf_groups_totals(const lf_groups *groups) {
    return groups->totals;
}

/* Labels first appear in rising order, each at its group's first stone. */
static void list_band(const lf_groups *groups, const lf_go_band *band, uint32_t label,
                      lf_group *list, size_t count) {
    int64_t row_words = band->rows.row_words;
    int64_t block =
        last_at_most(band->labels_before, lf_ceil_div(band->run_count, LF_RUNS_A_BLOCK), label);
    int64_t word = last_at_most(band->rows.runs_before, band->row_count * row_words,
                                (uint32_t)(block * LF_RUNS_A_BLOCK));
    for (const lf_group *end = list + count; list < end; word++) {
        const uint32_t *run = band->rows.runs + band->rows.runs_before[word];
        for (uint64_t starts = starts_in(band, word); starts && list < end; starts &= starts - 1) {
            if (*run++ != label) continue;
            int64_t x = word % row_words * 64 + __builtin_ctzll(starts);
            int64_t y = band->top + word / row_words;
            lf_spanning_group counts = counts_of(groups, band, label++);
            *list++ = (lf_group){lf_stone_at(groups->planes, x, y), x, y, counts.stones,
                                 counts.liberties};
        }
    }
}

size_t lf_groups_list(const lf_groups *groups, uint64_t first, lf_group *list, size_t room) {
    size_t listed = 0;
    for (int i = 0; i < groups->band_count && listed < room; i++) {
        const lf_go_band *band = &groups->bands[i];
        uint64_t own = band->label_count - band->foreign_labels;
        uint64_t skipped = first + listed - band->first_number;
        if (skipped >= own) continue;
        size_t count = own - skipped < room - listed ? (size_t)(own - skipped) : room - listed;
        list_band(groups, band, band->foreign_labels + (uint32_t)skipped, list + listed, count);
        listed += count;
    }
    return listed;
}

static void spread_liberties(const lf_groups *groups, const lf_go_band *band, int64_t word,
                             uint32_t *liberties, int64_t count) {
    uint64_t stones = band->rows.black[word] | band->rows.white[word];
    uint64_t starts = starts_in(band, word);
    const uint32_t *run = band->rows.runs + band->rows.runs_before[word] - (stones & ~starts & 1);
    /* Each run's first point gets its count, and the rest of the run copies that along. */
    uint32_t firsts[64] = {0};
    for (starts |= stones & 1; starts; starts &= starts - 1)
        firsts[__builtin_ctzll(starts)] =
            (uint32_t)lf_min((int64_t)counts_of(groups, band, *run++).liberties, UINT32_MAX);
    uint64_t continuing = stones & ~starts_in(band, word);
    uint32_t last = 0;
    for (int64_t x = 0; x < count; x++)
        liberties[x] = last = firsts[x] | (last & -(uint32_t)(continuing >> x & 1));
}

static uint64_t rows_on_board(const lf_groups *groups, uint64_t top, uint64_t rows) {
    uint64_t height = (uint64_t)groups->planes->height;
    return top >= height ? 0 : rows < height - top ? rows : height - top;
}

uint64_t lf_groups_read_liberties(const lf_groups *groups, uint64_t top, uint64_t rows,
                                  uint32_t *liberties) {
    int64_t width = groups->planes->width;
    rows = rows_on_board(groups, top, rows);
    for (uint64_t y = top; y < top + rows; y++, liberties += width) {
        const lf_go_band *band = band_of_row(groups, (int64_t)y);
        int64_t word = ((int64_t)y - band->top) * band->rows.row_words;
        for (int64_t x = 0; x < width; x += 64)
            spread_liberties(groups, band, word++, liberties + x, lf_min(64, width - x));
    }
    return rows;
}

static uint64_t taken_in(const lf_groups *groups, const lf_go_band *band, int64_t word) {
    uint64_t stones = band->rows.black[word] | band->rows.white[word];
    uint64_t starts = starts_in(band, word);
    uint64_t continuing = stones & ~starts;
    const uint32_t *run = band->rows.runs + band->rows.runs_before[word] - (continuing & 1);
    uint64_t taken = 0;
    for (starts |= stones & 1; starts; starts &= starts - 1)
        taken |= counts_of(groups, band, *run++).liberties == 0 ? starts & -starts : 0;
    /* A carry from the stone after each taken start runs through the rest of its run. */
    continuing &= ~UINT64_C(1);
    return taken | (continuing & ~(continuing + (taken << 1 & continuing)));
}

uint64_t lf_groups_read_taken(const lf_groups *groups, uint64_t top, uint64_t rows,
                              uint64_t *mask) {
    int64_t row_words = groups->planes->row_words;
    rows = rows_on_board(groups, top, rows);
    for (uint64_t y = top; y < top + rows; y++) {
        const lf_go_band *band = band_of_row(groups, (int64_t)y);
        for (int64_t i = 0; i < row_words; i++)
            *mask++ = taken_in(groups, band, ((int64_t)y - band->top) * row_words + i);
    }
    return rows;
}
