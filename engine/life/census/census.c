#include "life/census/census.h"

#include <inttypes.h>
#include <stdlib.h>

lf_status lf_census_create(lf_census **census, uint64_t most_generations, uint64_t max_memory,
                           lf_error *error) {
    if (most_generations > LF_MAX_CENSUS_GENERATIONS)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "a census runs for 2^32 generations at most");
    *census = malloc(sizeof **census);
    if (!*census) return LF_FAIL_NO_MEMORY(error);
    **census = (lf_census){LF_NO_KINDS, {.longest_lifespan = -1}, .budget.limit = max_memory};
    return LF_OK;
}

void lf_census_free(lf_census *census) {
    if (!census) return;
    lf_kinds_free(&census->tally, &census->budget);
    lf_block_free(&census->rows, &census->budget);
    free(census);
}

static void warn(const lf_settings *settings, const char *message) {
    if (settings->on_warning) settings->on_warning(settings->user, message);
}

void lf_census_note(lf_census *census, const char *name, lf_outcome outcome,
                    uint64_t most_generations, const lf_settings *settings) {
    if (outcome.fate != LF_UNSETTLED && outcome.fate != LF_EXPLODES) return;
    census->totals.unsettled++;
    lf_error warning;
    if (outcome.fate == LF_EXPLODES)
        lf_describe(&warning, "%s explodes, so it has no objects to count", name);
    else
        lf_describe(&warning, "%s has not settled in %" PRIu64 " generations", name,
                    most_generations);
    warn(settings, warning.message);
}

static int compare_rows(const void *first, const void *second) {
    const lf_census_row *a = first;
    const lf_census_row *b = second;
    if (a->count != b->count) return a->count > b->count ? -1 : 1;
    return strcmp(a->apgcode, b->apgcode);
}

static lf_status make_rows(lf_census *census, lf_error *error) {
    const lf_kinds *tally = &census->tally;
    LF_TRY(lf_block_resize(&census->rows, (tally->pool.count + 1.0) * sizeof(lf_census_row),
                           &census->budget, "the census", error));
    lf_census_row *rows = census->rows.data;
    for (uint32_t i = 1; i < tally->pool.count; i++) {
        const lf_kind *kind = lf_kind_at(tally, i);
        const char *code = lf_code_of(tally, kind);
        rows[census->totals.kinds++] =
            (lf_census_row){code, lf_object_name(code), kind->count, kind->first_soup};
        census->totals.objects += kind->count;
    }
    qsort(rows, census->totals.kinds, sizeof *rows, compare_rows);
    return LF_OK;
}

lf_status lf_census_finish(lf_census **census, lf_status status, lf_error *error) {
    if (status == LF_OK) status = make_rows(*census, error);
    if (status == LF_OK) return LF_OK;
    lf_census_free(*census);
    *census = NULL;
    return status;
}

lf_census_totals lf_census_summary(const lf_census *census) {
    return census->totals;
}

lf_census_row lf_census_kind(const lf_census *census, uint64_t index) {
    return index < census->totals.kinds ? ((lf_census_row *)census->rows.data)[index]
                                        : (lf_census_row){0};
}

typedef struct relay {
    const lf_settings *settings;
    const lf_counter *counter;
} relay;

/* The caller hears of the pattern's own generation, whichever of its objects is being tried. */
static bool relay_progress(void *user, const lf_progress *progress) {
    (void)progress;
    const relay *to = user;
    return lf_report_progress(to->settings, LF_ACTIVITY_STEPPING,
                              lf_world_generation(to->counter->world), 0, NULL) == LF_OK;
}

static lf_status count_world(lf_census *census, lf_counter *counter, const lf_world *world) {
    lf_start start = {world};
    lf_outcome outcome;
    LF_TRY(lf_counter_run(counter, start, &outcome));
    lf_counter_tally(counter, outcome, 0);
    census->totals.soups = 1;
    lf_census_note(census, "the pattern", outcome, counter->most_generations,
                   &lf_world_job(world)->settings);
    if (outcome.fate == LF_SETTLES) {
        LF_TRY(lf_counter_lifespan(counter, start, outcome, &outcome.generation));
        census->totals.longest_lifespan = (int64_t)outcome.generation;
    }
    return lf_kinds_move(&census->tally, &counter->catalogue.tally, &census->budget,
                         &counter->error);
}

static lf_status check_world(const lf_world *world, lf_error *error) {
    lf_topology topology = lf_world_topology(world);
    if (topology.edges == LF_EDGES_WRAP || !lf_is_plain(topology))
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "a census runs on the infinite plane, and would cut up what crosses this "
                       "world's joined edges");
    lf_box box = {0};
    lf_world_bounding_box(world, &box);
    if (!lf_box_is_in_range(box, LF_MAX_COORDINATE / 2))
        return LF_FAIL(error, LF_ERROR_INPUT, "a census takes coordinates from -2^61 to 2^61");
    const lf_job *job = lf_world_job(world);
    LF_TRY(lf_budget_check(&(lf_budget){job->settings.max_memory},
                           4 * lf_world_blocks(world) * LF_BLOCK_BYTES, "the census", error));
    if (lf_is_grid(topology))
        warn(&job->settings, "a census runs on the infinite plane, without the grid's edges");
    return LF_OK;
}

lf_status lf_census_of_world(lf_census **census, const lf_world *world, uint64_t most_generations,
                             lf_error *error) {
    *census = NULL;
    LF_TRY(check_world(world, error));
    lf_settings settings = lf_world_settings(world);
    LF_TRY(lf_census_create(census, most_generations, settings.max_memory, error));
    lf_counter counter;
    settings.user = &(relay){&lf_world_job(world)->settings, &counter};
    settings.on_progress = relay_progress;
    settings.on_warning = NULL;
    lf_status status =
        lf_counter_init(&counter, lf_world_any_rule(world), most_generations, &settings);
    if (status == LF_OK) status = count_world(*census, &counter, world);
    if (status != LF_OK && error) *error = counter.error;
    lf_counter_free(&counter);
    return lf_census_finish(census, status, error);
}
