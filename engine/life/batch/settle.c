/* Finds each world's cycle by Brent's method, for all the worlds of a unit at once. First a copy is
 * stepped until it meets an earlier one, which gives the period. Then two copies that start a
 * period apart are stepped until they meet, which is where the cycle starts. */
#include "life/batch/batch.h"

/* The first spare unit is the layout's own. */
enum { AHEAD = 1, BEHIND, KEPT, SPARES };
enum { WORDS_BETWEEN_REPORTS = 1 << 20 };

typedef struct answers {
    int64_t most;
    int64_t *generations, *periods;
} answers;

typedef struct search {
    lf_hand *hand;
    lf_unit unit;
    const lf_layout *layout;
    int64_t most;
    int64_t *generations, *periods; /* of the unit's worlds */
    int64_t unreported;
} search;

static uint64_t *spare(const search *own, int which) {
    return own->hand->spare + which * own->hand->batch->unit_words;
}

static void copy_all(const search *own, uint64_t *to, const uint64_t *from) {
    memcpy(to, from, (size_t)own->hand->batch->unit_words * sizeof *to);
}

/* False once it should give up. */
static bool step(search *own, int which) {
    own->layout->step(own->hand, (lf_unit){own->unit.first, own->unit.count, spare(own, which)}, 1);
    own->unreported += own->hand->batch->unit_words + 64;
    if (own->hand->status != LF_OK) return false;
    if (own->unreported < WORDS_BETWEEN_REPORTS) return true;
    own->unreported = 0;
    return lf_may_go_on(own->hand, own->unit, LF_ACTIVITY_STEPPING);
}

/* The worlds with this value; false if there is none. */
static bool find_lanes(const search *own, const int64_t *values, int64_t value, lf_lanes *lanes) {
    bool any = false;
    *lanes = (lf_lanes){{0}};
    for (int world = 0; world < own->unit.count; world++) {
        lanes->words[world / 64] |= (uint64_t)(values[world] == value) << world % 64;
        any |= values[world] == value;
    }
    return any;
}

/* Gives the open worlds whose two copies are equal this value, and closes them. Returns how many.
 */
static int close_equal(const search *own, lf_lanes *open, int64_t *values, int64_t value) {
    lf_lanes differing =
        own->layout->compare(own->hand->batch, spare(own, AHEAD), spare(own, BEHIND));
    int count = 0;
    for (int i = 0; i < LF_MAX_VECTOR_WORDS; i++) {
        uint64_t closed = open->words[i] & ~differing.words[i];
        open->words[i] &= ~closed;
        for (uint64_t left = closed; left; left &= left - 1, count++)
            values[i * 64 + __builtin_ctzll(left)] = value;
    }
    return count;
}

/* The earlier copy is renewed last at `most`, which finds every cycle that is whole by then. */
static bool find_periods(search *own) {
    lf_lanes open;
    find_lanes(own, own->periods, -1, &open);
    copy_all(own, spare(own, AHEAD), own->unit.words);
    int left = own->unit.count;
    bool is_last = false;
    for (int64_t now = 0; left > 0 && !is_last;) {
        int64_t start = now;
        is_last = start >= own->most;
        copy_all(own, spare(own, BEHIND), spare(own, AHEAD));
        int64_t end = is_last ? 2 * start : lf_min(start + start / 2 + 8, own->most);
        while (left > 0 && now < end) {
            if (!step(own, AHEAD)) return false;
            left -= close_equal(own, &open, own->periods, ++now - start);
        }
    }
    return true;
}

static bool go_a_period_ahead(search *own) {
    copy_all(own, spare(own, BEHIND), own->unit.words);
    for (int64_t now = 0, next = 0; next < INT64_MAX;) {
        next = INT64_MAX;
        for (int world = 0; world < own->unit.count; world++)
            if (own->periods[world] > now) next = lf_min(next, own->periods[world]);
        for (; now < next && next < INT64_MAX; now++)
            if (!step(own, BEHIND)) return false;
        lf_lanes arrived;
        if (find_lanes(own, own->periods, now, &arrived))
            own->layout->copy(own->hand->batch, spare(own, AHEAD), spare(own, BEHIND), &arrived);
    }
    return true;
}

/* Keeps the worlds with this answer as they are now. */
static void keep(const search *own, int64_t generation) {
    lf_lanes lanes;
    if (find_lanes(own, own->generations, generation, &lanes))
        own->layout->copy(own->hand->batch, spare(own, KEPT), spare(own, BEHIND), &lanes);
}

/* Of the cycles that start now, those count that are whole in time. Returns how many. */
static int accept_starts(const search *own, int64_t now) {
    int count = 0;
    for (int world = 0; world < own->unit.count; world++) {
        if (own->generations[world] != now) continue;
        if (own->periods[world] > own->most - now) own->generations[world] = -1;
        count += own->generations[world] == now;
    }
    keep(own, now);
    return count;
}

/* Leaves each world's last generation in KEPT. */
static bool find_starts(search *own) {
    lf_lanes open = {{0}};
    int left = 0;
    for (int world = 0; world < own->unit.count; world++) {
        open.words[world / 64] |= (uint64_t)(own->periods[world] > 0) << world % 64;
        left += own->periods[world] > 0;
    }
    copy_all(own, spare(own, BEHIND), own->unit.words);
    for (int64_t now = 0, unsettled = own->unit.count;; now++) {
        int count = left > 0 ? close_equal(own, &open, own->generations, now) : 0;
        left -= count;
        if (count > 0) unsettled -= accept_starts(own, now);
        if (unsettled == 0 || now == own->most) break;
        if (!step(own, BEHIND) || (left > 0 && !step(own, AHEAD))) return false;
    }
    keep(own, -1);
    return true;
}

static void settle_unit(lf_hand *hand, lf_unit unit, void *context) {
    const answers *all = context;
    search own = {hand,
                  unit,
                  hand->batch->layout,
                  all->most,
                  all->generations + unit.first,
                  all->periods + unit.first};
    for (int world = 0; world < unit.count; world++)
        own.generations[world] = own.periods[world] = -1;
    copy_all(&own, spare(&own, KEPT), unit.words);
    if (!find_periods(&own) || !go_a_period_ahead(&own) || !find_starts(&own)) return;
    copy_all(&own, unit.words, spare(&own, KEPT));
    for (int world = 0; world < unit.count; world++)
        if (own.generations[world] < 0) own.periods[world] = -1;
    lf_may_go_on(hand, unit, LF_ACTIVITY_STEPPING);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the task writes them.
lf_status lf_worlds_settle(lf_worlds *worlds, uint64_t most_generations, int64_t *generations,
                           int64_t *periods, lf_error *error) {
    answers all = {most_generations < LF_MAX_GENERATION ? (int64_t)most_generations
                                                        : (int64_t)LF_MAX_GENERATION - 1,
                   generations, periods};
    double usual = (double)lf_min(all.most, 1000);
    lf_expect_batch_work(worlds, usual);
    return lf_for_each_unit(worlds, (lf_unit_run){settle_unit, &all, SPARES, usual}, error);
}
