/* A soup starts in the pond. What that cannot finish, and any other pattern, runs in an ordinary
 * world. That is examined for short periods when its population repeats, and for long ones and for
 * growth at generations that are powers of two. */
#include "life/census/counter.h"

enum { SHORTEST_SPAN = 32, SPANS_A_RUN = 16, COMMON_PERIOD = 120 };
/* A puffer's trail is counted as it stands, so every kernel must first look for one at the same
 * generation. The pond hands over before that. */
enum { FIRST_CLOSE_LOOK = 1 << 14, MOST_IN_THE_POND = FIRST_CLOSE_LOOK / 8 * 7 };
/* A pattern has exploded once it has both this population and so many times its first. */
enum { EXPLODED_POPULATION = 100000, EXPLODED_GROWTH = 16 };
static const uint64_t LONGEST_COMMON_PERIOD = UINT64_C(1) << 40;

lf_status lf_counter_init(lf_counter *counter, const lf_any_rule *rule, uint64_t most_generations,
                          const lf_settings *settings) {
    /* The three worlds keep their own accounts, so each gets a share of the memory. */
    lf_settings share = *settings;
    share.max_memory = settings->max_memory / 4 + 1;
    *counter = (lf_counter){most_generations, .budget.limit = share.max_memory};
    lf_error *error = &counter->error;
    LF_TRY(lf_catalogue_init(&counter->catalogue, rule, &share, &counter->budget, error));
    LF_TRY(lf_trial_create(&counter->world, rule, &share, error));
    LF_TRY(lf_world_set_engine(counter->world, LF_ENGINE_TILES, error));
    return lf_trial_create(&counter->envelope, &(lf_any_rule){LF_CONWAY}, &share, error);
}

void lf_counter_free(lf_counter *counter) {
    lf_pond *pond = counter->pond.data;
    if (pond) lf_block_free(&pond->panes, &counter->budget);
    lf_block_free(&counter->pond, &counter->budget);
    lf_list_free(&counter->populations, &counter->budget);
    lf_ash_free(&counter->ash, &counter->budget);
    lf_catalogue_free(&counter->catalogue);
    lf_world_free(counter->world);
    lf_world_free(counter->envelope);
}

static lf_status add_world(lf_world *to, const lf_world *from, lf_error *error) {
    return lf_store_pour(lf_world_store(from),
                         (lf_pouring){lf_world_store(to), .merge = LF_MERGE_ADD}, error);
}

static lf_status load(lf_counter *counter, lf_start start) {
    LF_TRY(lf_trial_load(counter->world, start.soup, &counter->error));
    return start.world ? add_world(counter->world, start.world, &counter->error) : LF_OK;
}

/* The least period of an object that is over `period`; 0 if there is none. */
static uint64_t next_period(const lf_ash *ash, uint64_t period) {
    uint64_t next = 0;
    for (size_t i = 0; i < ash->objects.count; i++) {
        uint64_t own = LF_LIST_ITEMS(lf_object, &ash->objects)[i].motion.period;
        if (own > period && (next == 0 || own < next)) next = own;
    }
    return next;
}

static void take_differences(lf_list *list, uint64_t period) {
    uint64_t *values = list->block.data;
    list->count -= period < list->count ? period : list->count;
    for (size_t i = 0; i < list->count; i++)
        values[i] = values[i + period] - values[i];
}

/* Runs on for so long, and finds how soon the population is what the ash's objects would give.
 * Differences over a period cancel whatever has that period, so no common multiple of the periods
 * is needed, and one more difference cancels steady growth. */
static lf_status find_regularity(lf_counter *counter, uint64_t generations,
                                 uint64_t most_population, uint64_t *from) {
    uint64_t total = generations + 1;
    for (uint64_t period = 0; (period = next_period(&counter->ash, period));)
        total += period;
    lf_list *values = &counter->populations;
    LF_TRY(lf_trial_populations(counter->world, total, most_population, values, &counter->budget,
                                &counter->error));
    for (uint64_t period = 0; (period = next_period(&counter->ash, period));)
        take_differences(values, period);
    take_differences(values, 1);
    for (*from = generations + 1; *from > 0 && values->count > generations; --*from)
        if (LF_LIST_ITEMS(uint64_t, values)[*from - 1] != 0) break;
    return LF_OK;
}

/* Counting every generation is slow, so it first tries whether the last few will do. */
lf_status lf_counter_lifespan(lf_counter *counter, lf_start start, lf_outcome outcome,
                              uint64_t *lifespan) {
    for (uint64_t watched = 1024;; watched *= 16) {
        uint64_t skipped = outcome.generation > watched ? outcome.generation - watched : 0;
        LF_TRY(load(counter, start));
        LF_TRY(lf_trial_step(counter->world, skipped, &counter->error));
        LF_TRY(find_regularity(counter, outcome.generation - skipped, UINT64_MAX, lifespan));
        *lifespan += skipped;
        if (*lifespan > skipped || skipped == 0) return LF_OK;
    }
}

static lf_status step_into_envelope(lf_counter *counter, uint64_t generations) {
    for (uint64_t i = 0; i < generations; i++) {
        LF_TRY(lf_trial_step(counter->world, 1, &counter->error));
        LF_TRY(add_world(counter->envelope, counter->world, &counter->error));
    }
    return LF_OK;
}

/* Examines the world as it will be after `before` generations. Their envelope joins a puffer to its
 * smoke, and the next `span` show which cells belong together from then on. */
static lf_status examine(lf_counter *counter, uint64_t before, uint64_t span, bool *is_settled) {
    lf_ash *ash = &counter->ash;
    LF_TRY(lf_trial_load(counter->envelope, (lf_cells){0}, &counter->error));
    LF_TRY(add_world(counter->envelope, counter->world, &counter->error));
    LF_TRY(step_into_envelope(counter, before));
    ash->cells.count = ash->envelope.count = 0;
    LF_TRY(lf_trial_list(counter->world, &ash->cells, &counter->budget, &counter->error));
    LF_TRY(step_into_envelope(counter, span));
    LF_TRY(lf_trial_list(counter->envelope, &ash->envelope, &counter->budget, &counter->error));
    ash->span = span;
    return lf_ash_sort(ash, &counter->catalogue, is_settled);
}

static bool has_growth(const lf_ash *ash) {
    for (size_t i = 0; i < ash->objects.count; i++)
        if (LF_LIST_ITEMS(lf_object, &ash->objects)[i].grows) return true;
    return false;
}

/* Of the ash's objects. It leaves out any that would make it too long to step. */
static uint64_t common_period(const lf_ash *ash) {
    uint64_t common = 1;
    for (uint64_t period = 0; (period = next_period(ash, period));) {
        uint64_t multiple = common;
        while (multiple % period && multiple < LONGEST_COMMON_PERIOD)
            multiple += common;
        if (multiple % period == 0) common = multiple;
    }
    return common;
}

static lf_status follow_growth(lf_counter *counter, lf_world *copy, bool *is_steady) {
    LF_TRY(add_world(copy, counter->world, &counter->error));
    uint64_t start = lf_world_generation(counter->world);
    uint64_t period = common_period(&counter->ash);
    uint64_t first = lf_world_population(copy);
    LF_TRY(lf_trial_step(copy, period, &counter->error));
    uint64_t rise = lf_world_population(copy) - first;
    *is_steady = true;
    for (uint64_t now = period;
         *is_steady && start + now < counter->most_generations && now < LONGEST_COMMON_PERIOD;) {
        LF_TRY(lf_trial_step(copy, now, &counter->error));
        now *= 2;
        *is_steady = lf_world_population(copy) == first + now / period * rise;
    }
    return LF_OK;
}

/* Growth has no box to prove it clear of the rest. So the whole is watched for a while, and then a
 * copy must keep to the same rise as it jumps to the limit of generations. */
static lf_status watch_growth(lf_counter *counter, uint64_t most_population, bool *is_steady) {
    uint64_t from = 0;
    LF_TRY(find_regularity(counter, FIRST_CLOSE_LOOK / 2, most_population, &from));
    *is_steady = false;
    if (from > 0) return LF_OK;
    lf_settings settings = lf_world_job(counter->world)->settings;
    settings.kernel = LF_KERNEL_AUTO;
    lf_world *copy = NULL;
    LF_TRY(lf_trial_create(&copy, lf_world_any_rule(counter->world), &settings, &counter->error));
    lf_status status = follow_growth(counter, copy, is_steady);
    lf_world_free(copy);
    return status;
}

static lf_status look_closely(lf_counter *counter, uint64_t span, uint64_t most_population,
                              lf_outcome *outcome) {
    uint64_t generation = lf_world_generation(counter->world) + span;
    bool is_settled = false;
    counter->ash.most_population = most_population;
    LF_TRY(examine(counter, span, span, &is_settled));
    bool grows = is_settled && has_growth(&counter->ash);
    if (grows) LF_TRY(watch_growth(counter, most_population, &is_settled));
    if (is_settled) *outcome = (lf_outcome){grows ? LF_GROWS : LF_SETTLES, generation};
    return LF_OK;
}

static lf_status glance(lf_counter *counter, lf_outcome *outcome) {
    uint64_t generation = lf_world_generation(counter->world);
    bool is_settled = false;
    counter->ash.most_population = 0;
    LF_TRY(examine(counter, 0, SHORTEST_SPAN, &is_settled));
    if (is_settled) *outcome = (lf_outcome){LF_SETTLES, generation};
    return LF_OK;
}

/* It glances at the world whenever the population seems to repeat, but less often as it ages. */
static lf_status run_until(lf_counter *counter, uint64_t end, uint64_t most_population,
                           lf_outcome *outcome) {
    uint64_t last_population = lf_world_population(counter->world);
    uint64_t next_glance = 0;
    for (uint64_t now;
         outcome->fate == LF_UNSETTLED && (now = lf_world_generation(counter->world)) < end;) {
        uint64_t stride = end - now < COMMON_PERIOD ? end - now : COMMON_PERIOD;
        LF_TRY(lf_trial_step(counter->world, stride, &counter->error));
        uint64_t population = lf_world_population(counter->world);
        now += stride;
        if (population > most_population) {
            *outcome = (lf_outcome){LF_EXPLODES, now};
        } else if (population == last_population && now >= next_glance &&
                   now + SHORTEST_SPAN <= end) {
            LF_TRY(glance(counter, outcome));
            next_glance = now + now / SPANS_A_RUN;
        }
        last_population = population;
    }
    return LF_OK;
}

static lf_status run_in_world(lf_counter *counter, uint64_t most_population, lf_outcome *outcome) {
    *outcome = (lf_outcome){LF_UNSETTLED};
    /* Past the limit, so that ships have got clear of what has settled just within it. */
    uint64_t last = counter->most_generations / 4 * 5;
    for (uint64_t at = FIRST_CLOSE_LOOK; outcome->fate == LF_UNSETTLED; at *= 2) {
        uint64_t span = at / SPANS_A_RUN;
        LF_TRY(run_until(counter, at - span, most_population, outcome));
        if (outcome->fate == LF_UNSETTLED)
            LF_TRY(look_closely(counter, span, most_population, outcome));
        if (at >= last) break;
    }
    return LF_OK;
}

static lf_status run_from_pond(lf_counter *counter, lf_cells soup, lf_outcome *outcome) {
    LF_TRY(lf_block_reserve(&counter->pond, sizeof(lf_pond), &counter->budget, "the census",
                            &counter->error));
    lf_pond *pond = counter->pond.data;
    bool is_settled = false;
    LF_TRY(
        lf_pond_run(pond, soup, MOST_IN_THE_POND, &counter->catalogue, &counter->ash, &is_settled));
    *outcome = (lf_outcome){LF_SETTLES, pond->generation};
    if (is_settled) return LF_OK;
    LF_TRY(lf_trial_load(counter->world, lf_cells_in(&counter->ash.cells), &counter->error));
    lf_world_set_generation(counter->world, pond->generation);
    return run_in_world(counter, EXPLODED_POPULATION, outcome);
}

lf_status lf_counter_run(lf_counter *counter, lf_start start, lf_outcome *outcome) {
    if (lf_catalogue_trim(&counter->catalogue) && counter->pond.data)
        lf_pond_forget_ships(counter->pond.data);
    if (!start.world && lf_world_job(counter->world)->settings.kernel != LF_KERNEL_REFERENCE) {
        LF_TRY(run_from_pond(counter, start.soup, outcome));
    } else {
        LF_TRY(load(counter, start));
        int64_t most = EXPLODED_GROWTH * (int64_t)lf_world_population(counter->world);
        LF_TRY(run_in_world(counter, (uint64_t)lf_max(most, EXPLODED_POPULATION), outcome));
    }
    if (outcome->fate != LF_SETTLES || outcome->generation <= counter->most_generations)
        return LF_OK;
    LF_TRY(lf_counter_lifespan(counter, start, *outcome, &outcome->generation));
    if (outcome->generation > counter->most_generations) outcome->fate = LF_UNSETTLED;
    return LF_OK;
}

void lf_counter_tally(lf_counter *counter, lf_outcome outcome, uint64_t soup) {
    if (outcome.fate != LF_SETTLES && outcome.fate != LF_GROWS) return;
    const uint32_t *parts = counter->catalogue.parts.block.data;
    for (size_t i = 0; i < counter->ash.objects.count; i++) {
        const lf_object *object = LF_LIST_ITEMS(lf_object, &counter->ash.objects) + i;
        for (uint32_t j = 0; j < object->part_count; j++)
            lf_kind_add(lf_kind_at(&counter->catalogue.tally, parts[object->first_part + j]), 1,
                        soup);
    }
}
