/* Takes a pseudo-object apart.
 *
 * Cells that touch, or that give rise to one another, make an island. Islands can only affect each
 * other at a seam: a dead cell beside several, where some of them alone would give a birth. So a
 * pattern falls into parts if its islands can be coloured such that no one colour gives a birth at
 * a seam. Some patterns need three or four colours. */
#include "life/census/parts.h"

#include <stdlib.h>

/* Islands that seams tie together make a knot. One that is larger or harder than this stays whole.
 */
enum { MOST_KNOT_ISLANDS = 64, MOST_SEAM_CHECKS = 1 << 26, MOST_COLOURS = 4 };

/* A live cell, as one of the nine places around it sees it. */
typedef struct sighting {
    lf_cell place;
    uint32_t cell;
    int bit;
} sighting;

typedef struct seam {
    uint32_t knot;
    int count;
    uint32_t islands[8];
    int bits[8];
} seam;

typedef struct splitting {
    lf_member *sets;
    const lf_table *rule;
    lf_list sightings, seams;
    lf_block knots;
    lf_budget *budget;
    lf_error *error;
} splitting;

static int compare_places(const void *first, const void *second) {
    const lf_cell *a = &((const sighting *)first)->place;
    const lf_cell *b = &((const sighting *)second)->place;
    if (a->y != b->y) return a->y < b->y ? -1 : 1;
    return (a->x > b->x) - (a->x < b->x);
}

/* Merges what belongs to one island, and tells whether some of the islands would give a birth. */
static bool is_strained(splitting *run, seam *at) {
    seam merged = {0};
    for (int i = 0; i < at->count; i++) {
        uint32_t island = lf_set_of(run->sets, at->islands[i]);
        int j = 0;
        while (j < merged.count && merged.islands[j] != island)
            j++;
        merged.count += j == merged.count;
        merged.islands[j] = island;
        merged.bits[j] |= at->bits[i];
    }
    *at = merged;
    for (int some = 1; some < 1 << merged.count; some++) {
        int index = 0;
        for (int i = 0; i < merged.count; i++)
            index |= some >> i & 1 ? merged.bits[i] : 0;
        if (lf_table_at(run->rule, index)) return true;
    }
    return false;
}

/* *next is the next phase's first cell that has not been met. */
static lf_status look_at_place(splitting *run, const sighting *seen, int count, size_t *next) {
    int index = 0;
    for (int i = 0; i < count; i++)
        index |= seen[i].bit;
    if (lf_table_at(run->rule, index)) lf_sets_join(run->sets, seen[0].cell, (*next)++);
    bool is_dead = !lf_table_at(run->rule, index) && !(index & LF_MIDDLE_BIT);
    seam found = {0};
    for (int i = 0; i < count; i++) {
        if (is_dead) {
            found.islands[found.count] = seen[i].cell;
            found.bits[found.count++] = seen[i].bit;
        } else {
            lf_sets_join(run->sets, seen[0].cell, seen[i].cell);
        }
    }
    if (!is_strained(run, &found)) return LF_OK;
    LF_TRY(lf_list_reserve(&run->seams, 1, sizeof found, run->budget, "the census", run->error));
    LF_LIST_ITEMS(seam, &run->seams)[run->seams.count++] = found;
    return LF_OK;
}

static lf_status look_at_phase(splitting *run, const lf_cell *cells, size_t first, size_t end) {
    size_t count = 9 * (end - first);
    LF_TRY(lf_list_reserve(&run->sightings, count, sizeof(sighting), run->budget, "the census",
                           run->error));
    sighting *seen = run->sightings.block.data;
    for (size_t i = 0; i < count; i++) {
        size_t cell = first + i / 9;
        int bit = (int)(i % 9);
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): room was made above.
        seen[i] = (sighting){
            {cells[cell].x + bit % 3 - 1, cells[cell].y + bit / 3 - 1}, (uint32_t)cell, 1 << bit};
    }
    // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): a phase has cells.
    qsort(seen, count, sizeof *seen, compare_places);
    for (size_t start = 0, i = 0, next = end; start < count; start = i) {
        while (i < count && compare_places(&seen[i], &seen[start]) == 0)
            i++;
        LF_TRY(look_at_place(run, seen + start, (int)(i - start), &next));
    }
    return LF_OK;
}

/* Its seams name the islands by their places here, and sets of islands are masks of those. */
typedef struct knot {
    splitting *run;
    seam *seams;
    size_t seam_count;
    uint32_t islands[MOST_KNOT_ISLANDS];
    int64_t checks;
} knot;

/* At the seams that no island in `left` touches. */
static bool gives_no_birth(knot *tied, const uint64_t colours[MOST_COLOURS], uint64_t left) {
    tied->checks += (int64_t)tied->seam_count;
    for (const seam *at = tied->seams; at < tied->seams + tied->seam_count; at++) {
        for (int colour = 0; colour < MOST_COLOURS; colour++) {
            int index = 0;
            bool is_known = true;
            for (int i = 0; i < at->count; i++) {
                is_known &= !(left >> at->islands[i] & 1);
                index |= colours[colour] >> at->islands[i] & 1 ? at->bits[i] : 0;
            }
            if (is_known && lf_table_at(tied->run->rule, index)) return false;
        }
    }
    return tied->checks < MOST_SEAM_CHECKS;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than there are islands.
static bool colour_in(knot *tied, uint64_t colours[MOST_COLOURS], int most, uint64_t left) {
    if (!left) return colours[1] != 0;
    uint64_t island = left & -left;
    for (int colour = 0; colour < most && (colour == 0 || colours[colour - 1]); colour++) {
        colours[colour] |= island;
        if (gives_no_birth(tied, colours, left ^ island) &&
            colour_in(tied, colours, most, left ^ island))
            return true;
        colours[colour] ^= island;
    }
    return false;
}

static void untie(knot *tied, uint64_t islands) {
    for (int most = 2; most <= lf_min(MOST_COLOURS, __builtin_popcountll(islands)); most++) {
        uint64_t colours[MOST_COLOURS] = {0};
        if (!colour_in(tied, colours, most, islands)) continue;
        for (int colour = 0; colour < most; colour++)
            untie(tied, colours[colour]);
        return;
    }
    for (uint64_t rest = islands; rest; rest &= rest - 1)
        lf_sets_join(tied->run->sets, tied->islands[__builtin_ctzll(islands)],
                     tied->islands[__builtin_ctzll(rest)]);
}
// NOLINTEND(misc-no-recursion)

static void untie_knot(splitting *run, const lf_member *knots, seam *seams, size_t seam_count) {
    knot tied = {run, seams, seam_count};
    uint32_t count = 0;
    uint32_t island = seams->knot;
    do {
        if (count < MOST_KNOT_ISLANDS) tied.islands[count] = island;
        count++;
    } while ((island = knots[island].next));
    if (count > MOST_KNOT_ISLANDS) {
        for (island = knots[seams->knot].next; island; island = knots[island].next)
            lf_sets_join(run->sets, seams->knot, island);
        return;
    }
    for (seam *at = seams; at < seams + seam_count; at++) {
        for (int i = 0; i < at->count; i++) {
            uint32_t place = 0;
            while (tied.islands[place] != at->islands[i])
                place++;
            at->islands[i] = place;
        }
    }
    untie(&tied, lf_low_bits(count));
}

static int compare_knots(const void *first, const void *second) {
    uint32_t a = ((const seam *)first)->knot;
    uint32_t b = ((const seam *)second)->knot;
    return (a > b) - (a < b);
}

static lf_status untie_all(splitting *run, size_t cell_count) {
    lf_member *knots = NULL;
    LF_TRY(lf_sets_start(&knots, cell_count, &run->knots, run->budget, run->error));
    seam *seams = run->seams.block.data;
    size_t count = 0;
    for (size_t i = 0; i < run->seams.count; i++) {
        if (!is_strained(run, &seams[i])) continue;
        for (int j = 1; j < seams[i].count; j++)
            lf_sets_join(knots, seams[i].islands[0], seams[i].islands[j]);
        seams[count++] = seams[i];
    }
    if (count == 0) return LF_OK;
    lf_sets_chain(knots, cell_count);
    for (size_t i = 0; i < count; i++)
        seams[i].knot = lf_set_of(knots, seams[i].islands[0]);
    qsort(seams, count, sizeof *seams, compare_knots);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && seams[end].knot == seams[first].knot)
            end++;
        untie_knot(run, knots, seams + first, end - first);
    }
    return LF_OK;
}

lf_status lf_find_parts(lf_member *sets, const lf_phases *phases, const lf_table *rule,
                        lf_budget *budget, lf_error *error) {
    splitting run = {sets, rule, .budget = budget, .error = error};
    const size_t *starts = phases->starts;
    for (size_t i = 0; i < starts[1]; i++)
        lf_sets_join(sets, i, starts[phases->period] + i);
    lf_status status = LF_OK;
    for (uint64_t phase = 0; status == LF_OK && phase < phases->period; phase++)
        status = look_at_phase(&run, phases->cells, starts[phase], starts[phase + 1]);
    if (status == LF_OK) status = untie_all(&run, starts[phases->period + 1]);
    lf_list_free(&run.sightings, budget);
    lf_list_free(&run.seams, budget);
    lf_block_free(&run.knots, budget);
    return status;
}
