#include "automaton_trials.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/error.h"
#include "life/choose/choose.h"
#include "life/rules/automaton.h"
#include "life/rules/notation.h"
#include "life/world.h"
#include "random.h"

/* Keeps the reference to some tens of milliseconds a trial. */
enum { MOST_LOOKS = 6000000 };

typedef struct trial {
    rng random;
    lf_any_rule rule;
    lf_topology topology;
    int64_t size[2]; /* of the cells that it starts with */
    int steps;
    lf_engine engine;
} trial;

static int64_t draw(trial *t, int64_t least, int64_t most) {
    return rng_between(&t->random, least, most);
}

static lf_table pick_table(trial *t) {
    static const int neighbourhoods[] = {LF_MOORE, LF_MOORE, LF_MOORE, LF_HEXAGONAL,
                                         LF_VON_NEUMANN};
    lf_counts counts = {RNG_PICK(&t->random, neighbourhoods)};
    bool has_letters = counts.neighbours == LF_MOORE && draw(t, 0, 1);
    for (int i = 0; i < 18; i++)
        counts.letters[i / 9][i % 9] =
            (uint16_t)(lf_all_letters(i % 9) & (has_letters ? draw(t, 0, 8191) : -draw(t, 0, 1)));
    lf_table table = lf_table_of_counts(&counts);
    for (int i = 0, is_map = draw(t, 0, 3) == 0; is_map && i < 8; i++)
        table.words[i] = (uint64_t)rng_next(&t->random) << 32 ^ rng_next(&t->random);
    return table;
}

static void pick_range(trial *t) {
    static const int reaches[] = {1, 2, 3, 5, 5, 9, 63, 64, 130};
    lf_range *range = &t->rule.range;
    *range = (lf_range){RNG_PICK(&t->random, reaches), "MNC"[draw(t, 0, 2)], (int)draw(t, 0, 1)};
    int cells = lf_range_cells(range);
    for (int *limits = range->birth, i = 0; i < 2; i++, limits = range->survival) {
        limits[0] = (int)draw(t, 0, cells / 3);
        limits[1] = (int)draw(t, lf_max(limits[0] - 1, 0), cells / 2);
    }
    t->rule.family = LF_FAMILY_RANGE;
}

static void pick_rule(trial *t, bool is_endless) {
    static const int states[] = {2, 2, 2, 3, 3, 4, 5, 8, 9, 25, 64, 129, 256};
    int64_t kind = draw(t, 0, 9);
    t->rule.extra_states = kind < 2 ? 0 : RNG_PICK(&t->random, states) - 2;
    if (kind > 7) {
        pick_range(t);
        t->rule.range.birth[0] += is_endless;
        return;
    }
    lf_table table = pick_table(t);
    table.words[0] &= ~(uint64_t)is_endless;
    lf_set_table(&t->rule, &table);
    if (kind == 1) t->rule.counts = t->rule.family == LF_FAMILY_COUNTS ? LF_CONWAY : t->rule.counts;
    if (kind == 0) t->rule = lf_with_history(t->rule);
}

static void pick_topology(trial *t, bool is_endless) {
    char text[LF_TOPOLOGY_TEXT_SIZE] = "";
    int width = (int)t->size[0];
    int height = (int)t->size[1];
    int64_t kind = draw(t, 0, t->rule.range.reach ? 1 : 11);
    char join[16];
    snprintf(join, sizeof join, "%s%+d", kind < 8 ? "" : "*",
             draw(t, 0, 2) ? (int)draw(t, -70, 70) : 0);
    char plain = kind % 2 ? 'T' : 'P';
    if (is_endless && kind > 7)
        snprintf(text, sizeof text, "%c%d,%d", plain, kind > 9 ? width : 0, kind > 9 ? 0 : height);
    else if (!is_endless && kind < 6)
        snprintf(text, sizeof text, "%c%d,%d", plain, width, height);
    else if (!is_endless && kind < 10)
        snprintf(text, sizeof text, "%c%d%s,%d%s", kind < 8 ? 'T' : 'K', width,
                 kind % 2 ? join : "", height, kind % 2 ? "" : join);
    else if (!is_endless && kind == 10)
        snprintf(text, sizeof text, "C%d,%d", width, height);
    else if (!is_endless)
        snprintf(text, sizeof text, "S%d", (int)(t->size[0] = t->size[1] = lf_min(width, 130)));
    if (lf_topology_parse(lf_span_of(text), &t->topology, NULL) != LF_OK) abort();
}

static trial pick_trial(uint64_t seed) {
    static const int widths[] = {1,   2,   7,   63,  64,   65,   124, 125,
                                 126, 130, 200, 513, 1000, 4100, 8200};
    trial t = {{seed}};
    bool is_endless = draw(&t, 0, 2) == 0;
    do {
        t.rule = (lf_any_rule){0};
        pick_rule(&t, is_endless);
    } while (is_endless && t.rule.range.reach > 9);
    int64_t looks = t.rule.range.reach ? lf_range_cells(&t.rule.range) : 9;
    int64_t updates = MOST_LOOKS / looks;
    t.size[0] = is_endless ? draw(&t, 1, 80) : lf_min(RNG_PICK(&t.random, widths), updates / 2);
    t.size[1] = draw(&t, 1, lf_min(lf_max(updates / t.size[0] / 2, 1), is_endless ? 80 : 220));
    pick_topology(&t, is_endless);
    int64_t longest =
        is_endless ? (t.rule.range.reach ? 3 : 36) : updates / (t.size[0] * t.size[1]);
    /* Joined edges are stepped in rounds, of which it takes two to show some faults. */
    t.steps = (int)draw(&t, 1, lf_min(lf_max(longest, lf_is_plain(t.topology) ? 1 : 34), 70));
    t.engine = (lf_engine)draw(&t, 0, lf_needs_dense(&t.rule, t.topology) ? 1 : 2 + is_endless);
    return t;
}

/* The reference runs a world without end as a grid with room enough. */
static lf_box frame_of(const trial *t, lf_reference_surface *surface) {
    lf_box frame = lf_extent_of(t->topology);
    *surface = lf_reference_surface_of(t->topology);
    if (lf_is_grid(t->topology)) return frame;
    int64_t margin = lf_max(t->rule.range.reach, 1) * t->steps + 1;
    if (!lf_side_of(t->topology, 0))
        frame.xmin = -9 - margin, frame.xmax = t->size[0] - 10 + margin;
    if (!lf_side_of(t->topology, 1))
        frame.ymin = -9 - margin, frame.ymax = t->size[1] - 10 + margin;
    surface->width = lf_box_width(frame);
    surface->height = lf_box_height(frame);
    return frame;
}

static void fill(trial *t, const lf_reference_surface *surface, uint8_t *cells) {
    int64_t left = (surface->width - t->size[0]) / 2;
    int64_t top = (surface->height - t->size[1]) / 2;
    int last = lf_states_of(&t->rule) - 1;
    for (int64_t y = top; y < top + t->size[1]; y++) {
        for (int64_t x = left; x < left + t->size[0]; x++) {
            int64_t kind = draw(t, 0, 15);
            int64_t state = kind > 1 ? kind % 3 == 0
                            : kind   ? draw(t, 0, last)
                                     : draw(t, lf_max(last - 3, 0), last);
            cells[y * surface->width + x] = (uint8_t)state;
        }
    }
}

static lf_status run(trial *t, lf_world *world, lf_box frame, uint8_t *cells, lf_error *error) {
    LF_TRY(lf_world_use_rule(world, &t->rule, error));
    LF_TRY(lf_world_start(world, t->topology, error));
    LF_TRY(lf_world_write_window(world, frame, cells, error));
    if (draw(t, 0, 1))
        lf_expect_work(lf_world_job(world)->kernels, lf_world_compiled_rule(world), INFINITY);
    LF_TRY(lf_world_set_engine(world, t->engine, error));
    uint64_t first = (uint64_t)draw(t, 0, 1) * (uint64_t)draw(t, 0, t->steps);
    LF_TRY(lf_world_step(world, first, error));
    LF_TRY(lf_world_step(world, (uint64_t)t->steps - first, error));
    return lf_world_read_window(world, frame, cells, error);
}

static bool compare(trial *t, lf_world *world, lf_error *failure) {
    lf_reference_surface surface;
    lf_box frame = frame_of(t, &surface);
    size_t count = (size_t)(surface.width * surface.height);
    uint8_t *expected = calloc(count, 3);
    if (!expected) return false;
    fill(t, &surface, expected);
    uint8_t *found = memcpy(expected + count, expected, count);
    bool is_good = run(t, world, frame, found, failure) == LF_OK;
    lf_reference_rule rule = lf_reference_rule_of(&t->rule);
    for (int i = 0; i < t->steps; i++) {
        lf_reference_step_any(&rule, &surface, expected, found + count);
        memcpy(expected, found + count, count);
    }
    uint64_t population = 0;
    for (size_t i = 0; i < count && is_good; i++) {
        population += expected[i] != 0;
        is_good = found[i] == expected[i];
        if (!is_good)
            lf_describe(failure, "cell %zu of row %zu should be %d", i % (size_t)surface.width,
                        i / (size_t)surface.width, expected[i]);
    }
    free(expected);
    if (is_good && population != lf_world_population(world))
        lf_describe(failure, "wrong population");
    return is_good && population == lf_world_population(world);
}

static bool is_read_back(const lf_any_rule *rule, const char *text, lf_error *failure) {
    lf_any_rule again;
    if (lf_any_rule_parse(text, &again, failure) != LF_OK) return false;
    if (rule->is_history) again = lf_with_history(again);
    lf_describe(failure, "its text is read as another rule");
    return memcmp(&again, rule, sizeof again) == 0;
}

bool automaton_trial(const lf_kernels *kernels, uint64_t seed, lf_error *failure) {
    trial t = pick_trial(seed);
    lf_settings settings = lf_default_settings();
    settings.threads = (int)draw(&t, 1, 3);
    lf_world *world = NULL;
    if (lf_world_create(&world, 1, 1, &settings, failure) != LF_OK) return false;
    lf_world_job(world)->kernels = kernels;
    /* So that even a small job is shared. */
    lf_world_job(world)->team.words_offered = INFINITY;
    char rule[LF_ANY_RULE_TEXT_SIZE];
    char topology[LF_TOPOLOGY_TEXT_SIZE];
    lf_error cause = {"out of memory"};
    bool is_good = is_read_back(&t.rule, lf_any_rule_text(&t.rule, rule), &cause) &&
                   compare(&t, world, &cause);
    if (!is_good)
        lf_describe(failure, "%s: kernel %s, seed %" PRIu64 ", %s%s, %d steps by %s", cause.message,
                    kernels->name, seed, rule, lf_topology_text(t.topology, topology), t.steps,
                    lf_engine_name(t.engine));
    lf_world_free(world);
    return is_good;
}
