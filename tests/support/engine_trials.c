#include "engine_trials.h"

#include <inttypes.h>
#include <math.h>

#include "core/error.h"
#include "life/cells.h"
#include "random.h"

typedef struct comparing {
    const lf_world *other;
    bool same;
} comparing;

static void compare_word(void *context, int64_t x, int64_t y, uint64_t word,
                         const uint64_t *planes) {
    (void)planes;
    comparing *state = context;
    for (; word; word &= word - 1)
        state->same = state->same && lf_world_cell(state->other, x + __builtin_ctzll(word), y);
}

bool have_same_cells(const lf_world *first, const lf_world *second) {
    lf_box boxes[2] = {{0}};
    lf_world_bounding_box(first, &boxes[0]);
    lf_world_bounding_box(second, &boxes[1]);
    comparing state = {second, lf_world_population(first) == lf_world_population(second) &&
                                   memcmp(&boxes[0], &boxes[1], sizeof boxes[0]) == 0};
    return lf_world_visit_words(first, compare_word, &state, (lf_budget){UINT64_MAX}, NULL) ==
               LF_OK &&
           state.same;
}

static bool make_world(lf_world **world, lf_kernel kernel, lf_rule rule, lf_error *failure) {
    lf_settings settings = lf_default_settings();
    settings.kernel = kernel;
    return lf_world_create(world, 1, 1, &settings, failure) == LF_OK &&
           lf_world_set_rule(*world, rule, failure) == LF_OK &&
           lf_world_set_edges(*world, LF_EDGES_INFINITE, failure) == LF_OK;
}

/* Each part of the run begins by drawing a patch of soup, near a corner of four tiles. */
static bool run_part(lf_world *worlds[2], int64_t far, lf_engine engine, rng *random,
                     lf_error *failure) {
    int64_t left = far + rng_between(random, -1, 1) * 64 - rng_between(random, 0, 16);
    int64_t top = -far + rng_between(random, -1, 1) * 64 - rng_between(random, 0, 16);
    int64_t cells = rng_between(random, 0, 1) * 16 * 16;
    bool spreads = lf_world_rule(worlds[0]).birth != LF_CONWAY.birth;
    uint64_t steps = (uint64_t)rng_between(random, 1, spreads ? 9 : 70);
    bool good = lf_world_set_engine(worlds[0], engine, failure) == LF_OK;
    for (int64_t i = 0; i < cells; i++) {
        bool alive = rng_between(random, 0, 1);
        for (int w = 0; w < 2; w++)
            good = good && lf_world_set_cell(worlds[w], left + i % 16, top + i / 16, alive,
                                             failure) == LF_OK;
    }
    for (int w = 0; w < 2; w++)
        good = good && lf_world_step(worlds[w], steps, failure) == LF_OK;
    if (good && !have_same_cells(worlds[1], worlds[0]))
        return LF_FAIL(failure, false, "the cells differ");
    return good;
}

bool engine_trial(const lf_kernels *kernels, uint64_t seed, lf_error *failure) {
    static const int64_t distances[] = {0, 0, -4096, INT64_C(1) << 40, 1000 - LF_MAX_COORDINATE};
    rng random = {seed};
    lf_rule rule = {(uint16_t)(rng_between(&random, 0, 255) * 2),
                    (uint16_t)rng_between(&random, 0, 511)};
    if (seed % 3 == 0) rule = LF_CONWAY;
    int64_t far = RNG_PICK(&random, distances);
    lf_world *worlds[2] = {NULL, NULL};
    bool good = make_world(&worlds[0], LF_KERNEL_AUTO, rule, failure) &&
                make_world(&worlds[1], LF_KERNEL_REFERENCE, rule, failure);
    if (good) lf_world_job(worlds[0])->kernels = kernels;
    if (good && seed % 2) lf_expect_work(kernels, lf_world_compiled_rule(worlds[0]), INFINITY);
    for (int part = 0; good && part < 5; part++) {
        lf_engine engine = (lf_engine)rng_between(&random, LF_ENGINE_AUTO, LF_ENGINE_STREAMLIFE);
        good = run_part(worlds, far, engine, &random, failure);
        if (!good)
            lf_describe(failure, "%s: kernel %s, seed %" PRIu64 ", part %d, engine %s",
                        failure->message, kernels->name, seed, part, lf_engine_name(engine));
    }
    lf_world_free(worlds[0]);
    lf_world_free(worlds[1]);
    return good;
}
