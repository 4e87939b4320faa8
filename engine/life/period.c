/* Finds when a world first repeats, by baby steps and giant steps.
 *
 * It keeps a hash of each generation that it looks at, which at first is every one. After that it
 * goes by eras, each four times as long as the last. A copy of the world takes a run of single
 * steps, and then the world goes on in strides as long as that run. So in a cycle, one of the run
 * and one of the strides are sure to be a whole number of periods apart. From such a pair it works
 * back to the least period, and to where the cycle starts. */
#include "core/pool.h"
#include "life/likeness.h"

enum { EVERY_GENERATION_UNTIL = 1 << 10, ERA_GROWTH = 4 };

typedef struct sighting {
    uint64_t hash;
    uint64_t rival; /* counts up past earlier generations that had this hash but other cells */
    uint64_t after; /* generations into the search, plus one */
} sighting;

typedef struct search {
    const lf_world *start;
    uint64_t most;
    lf_budget *budget;
    lf_pool seen;
    lf_period found; /* perhaps a multiple of the least */
    lf_error *error;
} search;

static uint64_t age_of(const search *run, const lf_world *world) {
    return lf_world_generation(world) - lf_world_generation(run->start);
}

/* *later is NULL after a failure. */
static lf_status copy_later(lf_world **later, const lf_world *world, uint64_t generations,
                            lf_error *error) {
    LF_TRY(lf_world_copy(later, world, error));
    return lf_world_keep_if(lf_world_step(*later, generations, error), later);
}

static lf_status confirm(search *run, const lf_world *world, uint64_t age) {
    lf_world *earlier = NULL;
    LF_TRY(copy_later(&earlier, run->start, age, run->error));
    lf_status status = lf_find_move(earlier, world, &run->found, run->error);
    lf_world_free(earlier);
    return status;
}

static lf_status look_at(search *run, const lf_world *world) {
    sighting now = {.after = age_of(run, world) + 1};
    LF_TRY(lf_hash_of_shape(world, &now.hash, run->error));
    for (; run->found.period == 0; now.rival++) {
        LF_TRY(lf_pool_make_room(&run->seen, run->budget, run->error));
        uint32_t index = lf_pool_intern(&run->seen, &now, sizeof now, offsetof(sighting, after));
        uint64_t after = ((sighting *)run->seen.items.data)[index].after;
        if (after == now.after) break;
        LF_TRY(confirm(run, world, after - 1));
    }
    return LF_OK;
}

static int highest_bit(uint64_t number) {
    return 63 - __builtin_clzll(number | 1);
}

/* Some times the square root of the age, since a stride costs more than a single step. */
static uint64_t stride_at(uint64_t age) {
    return UINT64_C(8) << highest_bit(age) / 2;
}

static lf_status look_until(search *run, lf_world *world, uint64_t end, uint64_t stride) {
    for (uint64_t age; run->found.period == 0 && (age = age_of(run, world)) < end;) {
        LF_TRY(lf_report_progress(&lf_world_job(world)->settings, LF_ACTIVITY_STEPPING, age,
                                  run->most, run->error));
        LF_TRY(lf_world_step(world, stride < end - age ? stride : end - age, run->error));
        LF_TRY(look_at(run, world));
    }
    return LF_OK;
}

/* Divides the period by this prime for as long as the world, which is in its cycle, repeats. */
static lf_status divide_period(const lf_world *world, uint64_t prime, uint64_t *period,
                               lf_error *error) {
    for (lf_period shorter = {1}; shorter.period > 0 && *period % prime == 0;) {
        lf_world *later = NULL;
        LF_TRY(copy_later(&later, world, *period / prime, error));
        lf_status status = lf_find_move(world, later, &shorter, error);
        lf_world_free(later);
        LF_TRY(status);
        if (shorter.period > 0) *period = shorter.period;
    }
    return LF_OK;
}

static lf_status find_least_period(const lf_world *world, uint64_t *period, lf_error *error) {
    for (uint64_t rest = *period, prime = 2; rest > 1; prime++) {
        if (prime > rest / prime) prime = rest;
        if (rest % prime == 0) LF_TRY(divide_period(world, prime, period, error));
        while (rest % prime == 0)
            rest /= prime;
    }
    return LF_OK;
}

/* Two generations of a world, a period apart. */
typedef struct pair {
    lf_world *earlier, *later;
    lf_period repeat;
} pair;

static void free_pair(pair *both) {
    lf_world_free(both->earlier);
    lf_world_free(both->later);
}

/* Free it after a failure too. */
static lf_status make_pair(pair *made, const lf_world *earlier, uint64_t earlier_steps,
                           const lf_world *later, uint64_t later_steps, lf_error *error) {
    *made = (pair){0};
    LF_TRY(copy_later(&made->earlier, earlier, earlier_steps, error));
    LF_TRY(copy_later(&made->later, later, later_steps, error));
    return lf_find_move(made->earlier, made->later, &made->repeat, error);
}

/* A binary search for the first pair that is alike, among generations below 2^bits. */
static lf_status find_first_repeat(const search *run, uint64_t period, int bits, pair *first) {
    LF_TRY(make_pair(first, run->start, 0, run->start, period, run->error));
    for (int bit = bits - 1; first->repeat.period == 0; bit--) {
        uint64_t stride = UINT64_C(1) << lf_max(bit, 0);
        pair next;
        lf_status status =
            make_pair(&next, first->earlier, stride, first->later, stride, run->error);
        bool moves_on = next.repeat.period == 0 || bit < 0;
        free_pair(moves_on ? first : &next);
        if (moves_on) *first = next;
        LF_TRY(status);
    }
    return LF_OK;
}

/* `scout` has just repeated. If the first repeat is within the limit, the world is taken to it. */
static lf_status work_back(search *run, const lf_world *scout, lf_world *world) {
    uint64_t period = run->found.period;
    int bits = highest_bit(age_of(run, scout) - period) + 1;
    run->found = (lf_period){0};
    LF_TRY(find_least_period(scout, &period, run->error));
    pair first;
    lf_status status = find_first_repeat(run, period, bits, &first);
    if (status == LF_OK && age_of(run, first.later) <= run->most) {
        status = lf_world_assign(world, first.later, run->error);
        run->found = first.repeat;
    }
    free_pair(&first);
    return status;
}

/* The run goes past the limit, to find any repeat that the last strides went over. */
static lf_status take_single_steps(search *run, lf_world *world) {
    uint64_t age = age_of(run, world);
    lf_world *scout = NULL;
    LF_TRY(lf_world_copy(&scout, world, run->error));
    lf_status status = look_until(run, scout, age + stride_at(age), 1);
    if (status == LF_OK && run->found.period > 0) status = work_back(run, scout, world);
    lf_world_free(scout);
    return status;
}

/* One stride is too short for `auto` to see whether a tree would pay, so a copy tries many at once.
 */
static lf_status find_best_engine(const search *run, const lf_world *world, lf_engine *engine) {
    if (*engine != LF_ENGINE_AUTO || lf_world_edges(world) != LF_EDGES_INFINITE) return LF_OK;
    lf_world *later = NULL;
    uint64_t age = age_of(run, world);
    LF_TRY(copy_later(&later, world, age < run->most - age ? age : run->most - age, run->error));
    if (lf_needs_tree(lf_world_engine(later))) *engine = lf_world_engine(later);
    lf_world_free(later);
    return LF_OK;
}

static lf_status take_strides(search *run, lf_world *world) {
    uint64_t age = age_of(run, world);
    lf_engine asked = lf_world_asked_engine(world);
    lf_engine best = asked;
    LF_TRY(find_best_engine(run, world, &best));
    LF_TRY(lf_world_set_engine(world, best, run->error));
    lf_status status = look_until(
        run, world, age < run->most / ERA_GROWTH ? age * ERA_GROWTH : run->most, stride_at(age));
    lf_world_set_engine(world, asked, NULL);
    return status == LF_OK && run->found.period > 0 ? work_back(run, world, world) : status;
}

/* For when there is no going past the limit, at the end of the coordinates or the generations. */
static lf_status search_every_generation(search *run, lf_world *world) {
    run->found = (lf_period){0};
    lf_pool_free(&run->seen, run->budget);
    LF_TRY(lf_world_assign(world, run->start, run->error));
    LF_TRY(look_at(run, world));
    return look_until(run, world, run->most, 1);
}

static lf_status search_within(search *run, lf_world *world) {
    bool is_short = run->most <= EVERY_GENERATION_UNTIL;
    LF_TRY(look_at(run, world));
    LF_TRY(look_until(run, world, is_short ? run->most : EVERY_GENERATION_UNTIL, 1));
    while (!is_short && run->found.period == 0) {
        lf_status status = take_single_steps(run, world);
        if (status == LF_ERROR_INPUT || status == LF_ERROR_ARGUMENT)
            return search_every_generation(run, world);
        LF_TRY(status);
        if (run->found.period > 0 || age_of(run, world) == run->most) break;
        LF_TRY(take_strides(run, world));
    }
    return LF_OK;
}

lf_status lf_world_find_period(lf_world *world, uint64_t most_generations, lf_period *found,
                               lf_error *error) {
    *found = (lf_period){0};
    lf_world *start = NULL;
    LF_TRY(lf_world_copy(&start, world, error));
    search run = {start,
                  most_generations,
                  &lf_world_job(world)->budget,
                  {"finding the period", sizeof(sighting), offsetof(sighting, after)},
                  .error = error};
    lf_status status = search_within(&run, world);
    if (status == LF_OK) *found = run.found;
    lf_pool_free(&run.seen, run.budget);
    lf_world_free(start);
    return status;
}

lf_status lf_world_verify_period(lf_world *world, uint64_t period, lf_period *found,
                                 lf_error *error) {
    *found = (lf_period){0};
    if (period == 0) return LF_FAIL(error, LF_ERROR_ARGUMENT, "a period must be at least 1");
    lf_world *start = NULL;
    LF_TRY(lf_world_copy(&start, world, error));
    lf_status status = lf_world_step(world, period, error);
    if (status == LF_OK) status = lf_find_move(start, world, found, error);
    lf_world_free(start);
    return status;
}
