/* Where bands meet. A band's context holds the same runs as the last rows of the band above, in
 * the same order, and all that passes between the two goes through those. */
#include "core/error.h"
#include "go/groups/groups.h"

static const char PURPOSE[] = "joining the groups";

static uint32_t context_runs(const lf_go_band *band) {
    return lf_runs_before_row(band, band->context_rows);
}

/* The number that the band above has for the context's first run. */
static uint32_t offset_above(const lf_go_band *band) {
    return band[-1].run_count - context_runs(band);
}

/* Joins context runs that are one group in the band above. `roots` is scratch. */
static void join_downwards(lf_go_band *band, uint32_t *roots) {
    uint32_t *above = band[-1].rows.runs;
    uint32_t count = context_runs(band);
    for (uint32_t run = 0; run < count; run++)
        roots[run] = lf_find_root(above, offset_above(band) + run);
    /* For a moment each of those roots holds one of its context runs, in place of itself. */
    for (uint32_t run = 0; run < count; run++)
        above[roots[run]] = run;
    for (uint32_t run = 0; run < count; run++)
        band->label_count -= lf_join(band->rows.runs, run, above[roots[run]]);
    for (uint32_t run = 0; run < count; run++)
        above[roots[run]] = roots[run];
}

/* The converse. The root of a context run is one too, since those come first. */
static void join_upwards(lf_go_band *band) {
    uint32_t offset = offset_above(band);
    for (uint32_t run = 0; run < context_runs(band); run++) {
        uint32_t root = lf_find_root(band->rows.runs, run);
        band[-1].label_count -= lf_join(band[-1].rows.runs, offset + run, offset + root);
        band->foreign_labels += root == run;
    }
}

/* After the sweep down, the last band knows of every join; the sweep up hands that on. */
lf_status lf_join_seams(lf_groups *groups, lf_budget *budget, lf_error *error) {
    if (groups->band_count == 1) return LF_OK;
    int64_t most = 1;
    for (int i = 1; i < groups->band_count; i++)
        most = lf_max(most, context_runs(&groups->bands[i]));
    lf_block roots = {0};
    LF_TRY(lf_block_resize(&roots, (double)most * sizeof(uint32_t), budget, PURPOSE, error));
    for (int i = 1; i < groups->band_count; i++)
        join_downwards(&groups->bands[i], roots.data);
    for (int i = groups->band_count - 1; i > 0; i--)
        join_upwards(&groups->bands[i]);
    lf_block_free(&roots, budget);
    return LF_OK;
}

static void add_totals(lf_group_totals *totals, lf_group_totals part, int64_t times) {
    totals->groups += part.groups * (uint64_t)times;
    totals->stones += part.stones * (uint64_t)times;
    totals->liberties += part.liberties * (uint64_t)times;
    totals->taken_groups += part.taken_groups * (uint64_t)times;
    totals->taken_stones += part.taken_stones * (uint64_t)times;
}

/* Moves a band's own group to the spanning table, unless it is there. Returns its place. */
static uint32_t make_spanning(lf_groups *groups, lf_go_band *band, uint32_t label,
                              uint32_t *count) {
    lf_tally tally = band->tallies[label];
    if (lf_tally_stones(tally) == 0) return lf_tally_liberties(tally);
    groups->spanning[*count] =
        (lf_spanning_group){band->first_number + label - band->foreign_labels,
                            lf_tally_stones(tally), lf_tally_liberties(tally)};
    band->tallies[label] = (lf_tally)*count << 32;

    /* It is counted again once it is whole. */
    lf_group_totals part = {0};
    lf_add_to_totals(&part, lf_tally_stones(tally), lf_tally_liberties(tally));
    add_totals(&groups->totals, part, -1);
    return (*count)++;
}

static void gather_band(lf_groups *groups, lf_go_band *band, uint32_t *count) {
    const uint32_t *labels_above = band[-1].rows.runs + offset_above(band);
    for (uint32_t run = 0, label = 0; label < band->foreign_labels; run++) {
        if (band->rows.runs[run] != label) continue;
        uint32_t place = make_spanning(groups, &band[-1], labels_above[run], count);
        groups->spanning[place].stones += lf_tally_stones(band->tallies[label]);
        groups->spanning[place].liberties += lf_tally_liberties(band->tallies[label]);
        band->tallies[label++] = (lf_tally)place << 32;
    }
}

lf_status lf_gather_spanning(lf_groups *groups, lf_budget *budget, lf_error *error) {
    lf_group_totals *totals = &groups->totals;
    double most = 0;
    for (int i = 0; i < groups->band_count; i++) {
        lf_go_band *band = &groups->bands[i];
        band->first_number = totals->groups;
        add_totals(totals, band->totals, 1);
        most += band->foreign_labels;
    }
    if (most == 0) return LF_OK;
    if (most > UINT32_MAX)
        return LF_FAIL(error, LF_ERROR_MEMORY, "over 2^32 groups cross the seams between bands");
    LF_TRY(lf_block_resize(&groups->spanning_block, most * sizeof(lf_spanning_group), budget,
                           PURPOSE, error));
    groups->spanning = groups->spanning_block.data;

    uint32_t count = 0;
    for (int i = 1; i < groups->band_count; i++)
        gather_band(groups, &groups->bands[i], &count);
    for (uint32_t i = 0; i < count; i++)
        lf_add_to_totals(totals, groups->spanning[i].stones, groups->spanning[i].liberties);
    return LF_OK;
}
