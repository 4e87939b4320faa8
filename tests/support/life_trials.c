#include "life_trials.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "life/dense/dense.h"
#include "life/dense/panel.h"
#include "life/rules/family.h"
#include "life/world.h"
#include "random.h"
#include "reference/life_grid.h"

/* Keeps the reference to some tens of milliseconds a trial. */
enum { MOST_UPDATES = 3000000 };

typedef enum route { BY_PUBLIC_CALL, BY_SHIFTING, BY_PANELS, BY_CUT_PANELS } route;

typedef struct trial {
    uint64_t seed;
    int64_t width, height;
    int steps, threads;
    lf_rule rule;
    bool wrap;
    route route;
    int depth, chunk_rows; /* for panels */
    bool may_be_resident, has_own_loops;
} trial;

static int64_t pick_width(rng *random, int64_t panel_cells, int64_t halo_cells) {
    int64_t strip = panel_cells - 2 * halo_cells;
    int64_t boundaries[] = {1,           64,        128,       512,       panel_cells / 2,
                            panel_cells, strip,     2 * strip, strip / 2, panel_cells / 4,
                            strip + 64,  strip / 3, 1024};
    int64_t offsets[] = {0, 0, 0, -1, 1, -2, 2, -16, 16, 15, -32, 31, -63, 63};
    switch (rng_between(random, 0, 4)) {
    case 0: return rng_between(random, 1, 200);
    case 1: return rng_between(random, 1, 2 * panel_cells);
    default: return lf_max(RNG_PICK(random, boundaries) + RNG_PICK(random, offsets), 1);
    }
}

/* Life dies down, and would hide a stale halo; in the parity rule every error spreads. */
static lf_rule pick_rule(rng *random) {
    lf_rule any = {(uint16_t)rng_between(random, 0, 511), (uint16_t)rng_between(random, 0, 511)};
    lf_rule parity = {0xaa, 0xaa};
    lf_rule rules[] = {LF_CONWAY, LF_CONWAY, any, any, parity};
    return RNG_PICK(random, rules);
}

static trial pick_trial(const lf_kernels *kernels, uint64_t seed) {
    static const int depths[] = {1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 33, 63, 64, 65, 128, 129, 256};
    static const route routes[] = {BY_PUBLIC_CALL, BY_SHIFTING, BY_PANELS, BY_PANELS,
                                   BY_CUT_PANELS};
    static const int threads[] = {1, 1, 2, 2, 3, 5};
    rng random = {seed};
    trial t = {.seed = seed};
    t.route = RNG_PICK(&random, routes);
    t.threads = RNG_PICK(&random, threads);
    t.rule = pick_rule(&random);
    t.wrap = rng_between(&random, 0, 1);
    t.depth = t.route == BY_SHIFTING ? 2 : RNG_PICK(&random, depths);
    t.chunk_rows = (int)rng_between(&random, 1, 40);
    t.may_be_resident = rng_between(&random, 0, 1) && t.route != BY_CUT_PANELS;
    t.has_own_loops = rng_between(&random, 0, 2);
    t.steps = t.depth * (int)rng_between(&random, 1, t.depth > 60 ? 1 : t.may_be_resident ? 5 : 3);
    t.steps = (int)lf_max(t.steps + rng_between(&random, -1, 1), 1);
    t.width =
        pick_width(&random, (int64_t)lf_panel_words(kernels) * 64, lf_ceil_div(t.depth, 64) * 64);
    int64_t tallest = lf_max(lf_min(MOST_UPDATES / (t.width * t.steps), 700), 3);
    t.height = rng_between(&random, 1, rng_between(&random, 0, 4) ? tallest : 6);
    return t;
}

static bool reserve_scratch(lf_block *scratch, lf_pass *pass, double bytes) {
    if (lf_block_reserve(scratch, bytes, &pass->job->budget, "a trial", NULL) != LF_OK)
        return false;
    /* No pass may count on what it finds there. */
    pass->scratch = memset(scratch->data, 0xa7, scratch->size);
    return true;
}

/* Where threads cut slabs is a matter of timing, so this cuts every slab that can be. */
static void cut_panel_pass(const lf_pass *pass, const lf_plan *plan, rng *random) {
    lf_slab parts[2];
    for (int64_t index = 0; index < lf_slab_count(plan); index++) {
        lf_slab_init(&parts[0], pass, plan, index);
        lf_slab_save_halos(&parts[0]);
    }
    for (int64_t index = 0; index < lf_slab_count(plan); index++) {
        lf_slab_init(&parts[0], pass, plan, index);
        int count = parts[0].rows > 2 ? 2 : 1;
        if (count == 2)
            lf_slab_cut(&parts[0], rng_between(random, 1, parts[0].rows - 2), 0, &parts[1]);
        for (int i = 0, first = (int)rng_between(random, 0, 1); i < count; i++) {
            lf_front front;
            lf_front_clear(&front, 0);
            lf_front_start(&front, &parts[(first + i) % count]);
            lf_step_streamed(&parts[(first + i) % count], pass->scratch, &front);
        }
    }
}

static bool step(lf_world *world, const trial *t, lf_block *scratch) {
    if (t->route == BY_PUBLIC_CALL) return lf_world_step(world, (uint64_t)t->steps, NULL) == LF_OK;
    lf_patch cells = lf_dense_patch(lf_world_store(world));
    lf_plane plane = {{cells.words, (size_t)(cells.row_words * t->height) * 8},
                      t->width,
                      t->height,
                      cells.row_words};
    lf_pass pass = {&plane, lf_world_compiled_rule(world), t->wrap, lf_world_job(world), NULL};
    int bands = (int)lf_min(t->threads, t->height);
    if (t->route == BY_SHIFTING) {
        if (!reserve_scratch(scratch, &pass, lf_shift_pass_bytes(pass.plane, bands))) return false;
        for (int i = 0; i < t->steps; i++)
            lf_shift_pass(&pass, (bands + 1) / 2, bands);
        return true;
    }

    lf_plan_limits limits = {.panel_words = lf_panel_words(pass.job->kernels)};
    limits.level1_bytes = (int64_t)t->chunk_rows * limits.panel_words * 12;
    limits.level2_bytes = t->may_be_resident ? 1 << 20 : 0;
    lf_plan plan = lf_plan_make(pass.plane, t->wrap, t->depth, bands, &limits);
    plan.most_cuts += t->route == BY_CUT_PANELS;
    rng random = {t->seed};
    if (!reserve_scratch(scratch, &pass, lf_plan_bytes(&plan))) return false;
    for (int64_t left = t->steps; left > 0;) {
        left -= lf_plan_shorten(&plan, left);
        if (t->route == BY_PANELS)
            lf_panel_pass(&pass, &plan);
        else
            cut_panel_pass(&pass, &plan, &random);
    }
    return true;
}

static const char *find_difference(const lf_world *world, const uint8_t *cells, lf_error *text) {
    uint64_t population = 0;
    for (int64_t y = 0; y < lf_world_height(world); y++) {
        for (int64_t x = 0; x < lf_world_width(world); x++, cells++) {
            population += *cells;
            if (lf_world_cell(world, x, y) == *cells) continue;
            lf_describe(text, "cell (%" PRId64 ", %" PRId64 ") should be %d", x, y, *cells);
            return text->message;
        }
    }
    return lf_world_population(world) == population ? NULL : "the population is wrong";
}

/* `cells` is the start, followed by room for as many again. */
static const char *compare(lf_world *world, const trial *t, uint8_t *cells, lf_error *text) {
    size_t count = (size_t)(t->width * t->height);
    for (size_t i = 0; i < count; i++)
        lf_world_set_cell(world, (int64_t)i % t->width, (int64_t)i / t->width, cells[i], NULL);
    lf_block scratch = {0};
    bool has_stepped = step(world, t, &scratch);
    lf_block_free(&scratch, &lf_world_job(world)->budget);
    if (!has_stepped) return "stepping failed";
    lf_reference_grid grid = {cells, t->width, t->height, t->wrap};
    for (int i = 0; i < t->steps; i++) {
        lf_reference_step(&grid, t->rule, cells + count);
        memcpy(cells, cells + count, count);
    }
    return find_difference(world, cells, text);
}

typedef bool start_cell(const trial *t, int64_t x, int64_t y, rng *random);

static bool run(const lf_kernels *kernels, const trial *t, start_cell *start, lf_error *failure) {
    static const char *const routes[] = {"the public call", "shifting", "panels", "cut panels"};
    lf_settings settings = lf_default_settings();
    settings.threads = t->threads;
    lf_world *world = NULL;
    if (lf_world_create(&world, t->width, t->height, &settings, failure) != LF_OK) return false;
    lf_world_job(world)->kernels = kernels;
    lf_world_set_engine(world, t->seed % 2 ? LF_ENGINE_TILES : LF_ENGINE_DENSE, NULL);
    lf_world_set_rule(world, t->rule, NULL);
    if (t->has_own_loops) lf_expect_work(kernels, lf_world_compiled_rule(world), INFINITY);
    lf_world_set_edges(world, t->wrap ? LF_EDGES_WRAP : LF_EDGES_DEAD, NULL);

    uint8_t *cells = calloc((size_t)(t->width * t->height), 2);
    rng random = {~t->seed};
    for (int64_t i = 0; cells && i < t->width * t->height; i++)
        cells[i] = start(t, i % t->width, i / t->width, &random);
    const char *wrong = cells ? compare(world, t, cells, failure) : "out of memory";
    char rule[LF_RULE_TEXT_SIZE];
    if (wrong)
        lf_describe(failure,
                    "%s: kernel %s by %s, seed %" PRIu64 ", %" PRId64 "x%" PRId64
                    " %s, %s, %d steps, %d threads, depth %d, chunks of %d rows%s",
                    wrong, kernels->name, routes[t->route], t->seed, t->width, t->height,
                    lf_edges_name(lf_world_edges(world)), lf_rule_text(t->rule, rule), t->steps,
                    t->threads, t->depth, t->chunk_rows,
                    t->may_be_resident ? ", may be resident" : "");
    free(cells);
    lf_world_free(world);
    return !wrong;
}

static bool random_cell(const trial *t, int64_t x, int64_t y, rng *random) {
    (void)x, (void)y;
    return rng_next(random) % 8 < 2 + t->seed % 4;
}

bool life_trial(const lf_kernels *kernels, uint64_t seed, lf_error *failure) {
    trial t = pick_trial(kernels, seed);
    return run(kernels, &t, random_cell, failure);
}

/* Two cells that share gates see a 4x3 between them. The grid is all 4096 of those, 64 to a row:
 * on their side if the seed says so, and moved by one cell to meet the other half of a pair. */
static bool neighbourhood_cell(const trial *t, int64_t x, int64_t y, rng *random) {
    (void)random;
    bool on_side = t->seed & 1;
    int64_t along = (on_side ? y : x) - (int64_t)(t->seed >> 1);
    int64_t across = on_side ? x : y;
    if (along < 0 || along >= 256 || across >= 192) return false;
    return (across / 3 * 64 + along / 4) >> (across % 3 * 4 + along % 4) & 1;
}

bool life_neighbourhoods(const lf_kernels *kernels, lf_rule rule, lf_error *failure) {
    trial t = {.width = 257, .height = 257, .steps = 1, .threads = 1, .rule = rule};
    t.depth = t.chunk_rows = 1;
    for (t.seed = 0; t.seed < 4; t.seed++)
        for (t.route = BY_SHIFTING; t.route <= BY_PANELS; t.route++)
            for (int own = 0; own <= (t.route == BY_PANELS); own++) {
                t.has_own_loops = own;
                if (!run(kernels, &t, neighbourhood_cell, failure)) return false;
            }
    return true;
}
