#include <criterion/criterion.h>
#include <criterion/parameterized.h>

#include "life/rules/family.h"
#include "support/automaton_trials.h"
#include "support/engine_trials.h"
#include "support/games_trials.h"
#include "support/go_trials.h"
#include "support/life_trials.h"
#include "support/pane_trials.h"
#include "support/random.h"
#include "support/text_trials.h"

/* Indices into the kernel table: parameters may hold no pointers. */
static struct criterion_test_params every_kernel(void) {
    static int indices[16];
    size_t count = 0;
    for (; lf_kernel_table[count].kernels; count++)
        indices[count] = (int)count;
    return cr_make_param_array(int, indices, count);
}

static const lf_kernels *kernels_or_skip(const int *index) {
    const lf_kernel_entry *entry = &lf_kernel_table[*index];
    if (!entry->runs_here()) cr_skip_test("this CPU lacks %s", entry->kernels->name);
    return entry->kernels;
}

ParameterizedTestParameters(kernels, agree_on_random_trials) {
    return every_kernel();
}

ParameterizedTest(const int *index, kernels, agree_on_random_trials) {
    const lf_kernels *kernels = kernels_or_skip(index);
    lf_error failure;
    for (uint64_t seed = 0; seed < SEEDS(500); seed++)
        cr_assert(life_trial(kernels, seed + 1000 * (uint64_t)*index, &failure), "%s",
                  failure.message);
}

ParameterizedTestParameters(kernels, agree_on_panes) {
    return every_kernel();
}

ParameterizedTest(const int *index, kernels, agree_on_panes) {
    const lf_kernels *kernels = kernels_or_skip(index);
    lf_error failure;
    for (uint64_t seed = 0; seed < SEEDS(60); seed++)
        cr_assert(pane_trial(kernels, seed, &failure), "%s", failure.message);
}

ParameterizedTestParameters(kernels, agree_on_every_neighbourhood) {
    return every_kernel();
}

static void check_every_neighbourhood(const lf_kernels *kernels) {
    lf_error failure;
    cr_assert(life_neighbourhoods(kernels, LF_CONWAY, &failure), "%s", failure.message);
    /* Any rule is a union of these. */
    for (int bit = 0; bit < 18; bit++) {
        lf_rule one_count = {(uint16_t)(1 << bit & 511), (uint16_t)(1 << bit >> 9)};
        cr_assert(life_neighbourhoods(kernels, one_count, &failure), "%s", failure.message);
    }
}

ParameterizedTest(const int *index, kernels, agree_on_every_neighbourhood) {
    check_every_neighbourhood(kernels_or_skip(index));
}

Test(kernels, the_three_input_circuits_hold_on_any_cpu) {
    extern const lf_kernels three_inputs, three_inputs_quad;
    check_every_neighbourhood(&three_inputs);
    check_every_neighbourhood(&three_inputs_quad);
    lf_error failure;
    for (uint64_t seed = 0; seed < 20; seed++)
        cr_assert(engine_trial(seed % 2 ? &three_inputs : &three_inputs_quad, seed, &failure), "%s",
                  failure.message);
}

ParameterizedTestParameters(kernels, agree_on_every_family_and_topology) {
    return every_kernel();
}

ParameterizedTest(const int *index, kernels, agree_on_every_family_and_topology) {
    const lf_kernels *kernels = kernels_or_skip(index);
    lf_error failure;
    for (uint64_t seed = 0; seed < SEEDS(200); seed++)
        cr_assert(automaton_trial(kernels, seed + 1000 * (uint64_t)*index, &failure), "%s",
                  failure.message);
}

ParameterizedTestParameters(kernels, pack_text) {
    return every_kernel();
}

ParameterizedTest(const int *index, kernels, pack_text) {
    const lf_kernels *kernels = kernels_or_skip(index);
    lf_error failure;
    for (uint64_t seed = 0; seed < SEEDS(100); seed++)
        cr_assert(text_trial(kernels, seed, &failure), "%s", failure.message);
}

ParameterizedTestParameters(kernels, agree_on_go_boards) {
    return every_kernel();
}

ParameterizedTest(const int *index, kernels, agree_on_go_boards) {
    const lf_kernels *kernels = kernels_or_skip(index);
    lf_error failure;
    for (uint64_t seed = 0; seed < SEEDS(1000); seed++)
        cr_assert(go_trial(kernels, seed, &failure) && go_batch_trial(kernels, seed, &failure),
                  "%s", failure.message);
}

ParameterizedTestParameters(kernels, agree_on_games_of_go) {
    return every_kernel();
}

ParameterizedTest(const int *index, kernels, agree_on_games_of_go) {
    const lf_kernels *kernels = kernels_or_skip(index);
    lf_error failure;
    int verdicts[LF_VERDICT_SUPERKO + 1] = {0};
    for (int width = 2; width <= LF_MAX_GAMES_SIDE; width++)
        for (int i = 0; i < (width < 6 ? 120 : 4); i++)
            cr_assert(games_trial(kernels, width, (uint64_t)(*index * 10000 + width * 200 + i),
                                  verdicts, &failure),
                      "%s", failure.message);
    for (lf_verdict verdict = LF_VERDICT_OCCUPIED; verdict <= LF_VERDICT_SUPERKO; verdict++)
        cr_assert_gt(verdicts[verdict], 20, "too few moves were %s", lf_verdict_name(verdict));
}

ParameterizedTestParameters(kernels, agree_on_the_infinite_plane) {
    return every_kernel();
}

ParameterizedTest(const int *index, kernels, agree_on_the_infinite_plane) {
    const lf_kernels *kernels = kernels_or_skip(index);
    lf_error failure;
    for (uint64_t seed = 0; seed < SEEDS(60); seed++)
        cr_assert(engine_trial(kernels, seed + 1000 * (uint64_t)*index, &failure), "%s",
                  failure.message);
}

Test(kernels, auto_is_the_widest_that_runs) {
    const lf_kernel_entry *chosen = lf_kernel_find(LF_KERNEL_AUTO);
    for (const lf_kernel_entry *entry = lf_kernel_table; entry->kernels; entry++)
        if (entry->runs_here()) cr_assert_geq(chosen->id, entry->id);
    cr_assert_not(lf_kernel_available(LF_KERNEL_NEON) && lf_kernel_available(LF_KERNEL_SSE2));
}
