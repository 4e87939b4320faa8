/* Runs soups on all threads, in rounds. Only whole rounds are added to the census, so a search that
 * is cancelled has counted an unbroken range. */
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/machine.h"
#include "life/census/census.h"
#include "life/census/soups.h"

/* A thread takes this many soups at a time. If a quarter of them explode, the search gives up. */
enum { HANDFUL = 16, MOST_ROUND_SOUPS = 1 << 18 };
/* Lifespans are costly, so they are found for the few soups that could have the longest. */
enum { MOST_CANDIDATES = 1 << 14 };
static const double SECONDS_A_ROUND = 0.25;
static const uint64_t LEAST_MEMORY_A_THREAD = UINT64_C(64) << 20;

typedef struct candidate {
    uint64_t soup, settled_by;
} candidate;

typedef struct hand {
    _Alignas(64) lf_counter counter;
    struct search *search;
    lf_status status;
} hand;

typedef struct search {
    lf_job job;
    lf_recipe recipe;
    const lf_soups *soups;
    lf_census *census;
    lf_block hands, outcomes;
    int hand_count;
    lf_list candidates;
    uint64_t round_size;
    _Atomic uint64_t done_in_round;
    _Atomic bool is_stopped;
    bool is_winding_up;
} search;

static hand *hand_at(const search *all, int thread) {
    return (hand *)all->hands.data + thread;
}

/* Only the calling thread may report. */
static bool may_go_on(void *user, const lf_progress *progress) {
    (void)progress;
    const hand *own = user;
    search *all = own->search;
    if (all->is_winding_up) return true;
    if (own == hand_at(all, 0) && !all->is_stopped &&
        lf_report_progress(&all->job.settings, LF_ACTIVITY_SEARCHING,
                           all->census->totals.soups + all->done_in_round, all->soups->count,
                           NULL) != LF_OK)
        all->is_stopped = true;
    return !all->is_stopped;
}

static lf_status run_handful(hand *own, uint64_t first, uint64_t end) {
    search *all = own->search;
    lf_counter *counter = &own->counter;
    int exploded = 0;
    for (uint64_t i = first; i < end; i++) {
        if (!may_go_on(own, NULL)) return LF_FAIL(&counter->error, LF_CANCELLED, "cancelled");
        uint64_t number = all->soups->first + all->census->totals.soups + i;
        lf_cell room[LF_MOST_SOUP_CELLS];
        lf_outcome *outcome = (lf_outcome *)all->outcomes.data + i;
        LF_TRY(lf_counter_run(counter, (lf_start){.soup = lf_make_soup(&all->recipe, number, room)},
                              outcome));
        lf_counter_tally(counter, *outcome, number);
        char rule[LF_ANY_RULE_TEXT_SIZE];
        if (outcome->fate == LF_EXPLODES && ++exploded == HANDFUL / 4)
            return LF_FAIL(&counter->error, LF_ERROR_INPUT,
                           "soups explode in the rule %s, so they leave no ash to count",
                           lf_any_rule_text(&all->recipe.rule, rule));
    }
    all->done_in_round += end - first;
    return LF_OK;
}

static void take_handful(void *context, int64_t index, int thread) {
    search *all = context;
    hand *own = hand_at(all, thread);
    if (own->status != LF_OK) return;
    lf_team_keep_apart(&all->job.team, thread);
    own->status = run_handful(own, (uint64_t)index * HANDFUL,
                              (uint64_t)lf_min((index + 1) * HANDFUL, (int64_t)all->round_size));
    if (own->status != LF_OK) all->is_stopped = true;
}

/* A failure stops the other threads, which then count as cancelled. */
static lf_status first_failure(const search *all, lf_error *error) {
    lf_status status = LF_OK;
    for (int i = 0; i < all->hand_count; i++) {
        const hand *own = hand_at(all, i);
        if (own->status != LF_OK && (status == LF_OK || status == LF_CANCELLED))
            status = LF_FAIL(error, own->status, "%s", own->counter.error.message);
    }
    return status;
}

static int compare_candidates(const void *first, const void *second) {
    const candidate *a = first;
    const candidate *b = second;
    if (a->settled_by != b->settled_by) return a->settled_by > b->settled_by ? -1 : 1;
    return (a->soup > b->soup) - (a->soup < b->soup);
}

static bool is_longer(const lf_census_totals *totals, uint64_t lifespan, uint64_t soup) {
    return (int64_t)lifespan > totals->longest_lifespan ||
           ((int64_t)lifespan == totals->longest_lifespan && soup < totals->longest_soup);
}

static lf_status try_candidate(search *all, uint64_t soup) {
    lf_counter *counter = &hand_at(all, 0)->counter;
    lf_cell room[LF_MOST_SOUP_CELLS];
    lf_start start = {.soup = lf_make_soup(&all->recipe, soup, room)};
    lf_outcome outcome;
    uint64_t lifespan = 0;
    LF_TRY(lf_counter_run(counter, start, &outcome));
    LF_TRY(lf_counter_lifespan(counter, start, outcome, &lifespan));
    lf_census_totals *totals = &all->census->totals;
    if (!is_longer(totals, lifespan, soup)) return LF_OK;
    totals->longest_lifespan = (int64_t)lifespan;
    totals->longest_soup = soup;
    return LF_OK;
}

/* It cannot be cancelled, since the soups have been counted already. */
static lf_status find_longest(search *all, lf_error *error) {
    candidate *next = all->candidates.block.data;
    size_t left = all->candidates.count;
    if (left > 0) qsort(next, left, sizeof *next, compare_candidates);
    lf_status status = LF_OK;
    all->is_winding_up = true;
    for (; status == LF_OK && left > 0 &&
           is_longer(&all->census->totals, next->settled_by, next->soup);
         left--)
        status = try_candidate(all, next++->soup);
    all->is_winding_up = false;
    all->candidates.count = 0;
    return status == LF_OK ? LF_OK
                           : LF_FAIL(error, status, "%s", hand_at(all, 0)->counter.error.message);
}

static lf_status add_round(search *all, lf_error *error) {
    lf_census *census = all->census;
    for (int i = 0; i < all->hand_count; i++)
        LF_TRY(lf_kinds_move(&census->tally, &hand_at(all, i)->counter.catalogue.tally,
                             &census->budget, error));
    LF_TRY(lf_list_reserve(&all->candidates, all->round_size, sizeof(candidate), &all->job.budget,
                           "the census", error));
    for (uint64_t i = 0; i < all->round_size; i++) {
        lf_outcome outcome = ((lf_outcome *)all->outcomes.data)[i];
        uint64_t soup = all->soups->first + census->totals.soups++;
        if (outcome.fate != LF_SETTLES) {
            char name[32];
            snprintf(name, sizeof name, "soup %" PRIu64, soup);
            lf_census_note(census, name, outcome, hand_at(all, 0)->counter.most_generations,
                           &all->job.settings);
        } else if (is_longer(&census->totals, outcome.generation, soup)) {
            LF_LIST_ITEMS(candidate, &all->candidates)
            [all->candidates.count++] = (candidate){soup, outcome.generation};
        }
    }
    return all->candidates.count < MOST_CANDIDATES ? LF_OK : find_longest(all, error);
}

static lf_status run_rounds(search *all, lf_error *error) {
    uint64_t size = (uint64_t)all->hand_count * HANDFUL;
    for (uint64_t left; (left = all->soups->count - all->census->totals.soups) > 0;) {
        all->round_size = size < left ? size : left;
        all->done_in_round = 0;
        LF_TRY(lf_block_reserve(&all->outcomes, (double)size * sizeof(lf_outcome), &all->job.budget,
                                "the census", error));
        double start = lf_wall_seconds();
        lf_team_run(&all->job.team, (int)lf_min(lf_team_size(&all->job.team), all->hand_count),
                    lf_ceil_div((int64_t)all->round_size, HANDFUL), take_handful, all);
        LF_TRY(first_failure(all, error));
        if (lf_wall_seconds() - start < SECONDS_A_ROUND && size < MOST_ROUND_SOUPS) size *= 2;
        LF_TRY(add_round(all, error));
    }
    return LF_OK;
}

static lf_status hire(search *all, uint64_t most_generations, lf_error *error) {
    lf_settings settings = all->job.settings;
    uint64_t count = settings.max_memory / LEAST_MEMORY_A_THREAD;
    if (count > all->soups->count / HANDFUL) count = all->soups->count / HANDFUL;
    count = (uint64_t)lf_max(lf_min((int64_t)count, settings.threads), 1);
    LF_TRY(lf_block_resize(&all->hands, (double)count * sizeof(hand), &all->job.budget,
                           "the census", error));
    settings = (lf_settings){.threads = 1,
                             .kernel = settings.kernel,
                             .max_memory = settings.max_memory / count,
                             .on_progress = may_go_on};
    while ((uint64_t)all->hand_count < count) {
        hand *own = settings.user = hand_at(all, all->hand_count++);
        own->search = all;
        own->status =
            lf_counter_init(&own->counter, &all->recipe.rule, most_generations, &settings);
        LF_TRY(first_failure(all, error));
    }
    return LF_OK;
}

lf_status lf_census_of_soups(lf_census **census, const lf_soups *soups, uint64_t most_generations,
                             const lf_settings *settings, lf_error *error) {
    *census = NULL;
    search all = {.soups = soups};
    if (soups->count > 0 && soups->count - 1 > UINT64_MAX - soups->first)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "the last soup's number must be below 2^64");
    LF_TRY(lf_recipe_of(&all.recipe, soups, error));
    LF_TRY(lf_job_init(&all.job, settings, error));
    LF_TRY(lf_census_create(&all.census, most_generations, all.job.settings.max_memory, error));
    lf_status status = hire(&all, most_generations, error);
    if (status == LF_OK) status = run_rounds(&all, error);
    bool was_cancelled = status == LF_CANCELLED;
    if (status == LF_OK || was_cancelled) status = find_longest(&all, error);
    for (int i = 0; i < all.hand_count; i++)
        lf_counter_free(&hand_at(&all, i)->counter);
    lf_block_free(&all.hands, &all.job.budget);
    lf_block_free(&all.outcomes, &all.job.budget);
    lf_list_free(&all.candidates, &all.job.budget);
    *census = all.census;
    LF_TRY(lf_census_finish(census, status, error));
    return was_cancelled ? LF_CANCELLED : LF_OK;
}
