#include <stdlib.h>
#include <string.h>

#include "life/choose/choose.h"
#include "life/rules/automaton.h"
#include "support/random.h"
#include "support/worlds.h"

enum { RULES = 50 };

static void draw_rule(rng *random, bool is_isotropic, lf_automaton **rule) {
    char text[LF_RULE_TEXT_SIZE];
    lf_rule counts = {(uint16_t)rng_between(random, 0, 511), (uint16_t)rng_between(random, 0, 511)};
    if (rng_between(random, 0, 3) == 0) counts = LF_CONWAY;
    ASSERT_OK(
        lf_automaton_parse(rule, is_isotropic ? "B2-a3i/S1e23" : lf_rule_text(counts, text), NULL));
}

static void check_world(const lf_worlds_shape *shape, const lf_automaton *rule, int steps,
                        uint8_t *cells, int64_t population, uint64_t seed) {
    size_t size = (size_t)(shape->width * shape->height);
    lf_reference_rule plain = lf_reference_rule_of(&rule->rule);
    lf_reference_surface surface =
        lf_reference_surface_of((lf_topology){shape->edges, shape->width, shape->height});
    uint8_t *next = malloc(size);
    for (int i = 0; i < steps; i++) {
        lf_reference_step_any(&plain, &surface, cells, next);
        memcpy(cells, next, size);
    }
    free(next);
    for (size_t i = 0; i < size; i++)
        population -= cells[i];
    if (population != 0 || memcmp(cells, cells + size, size) != 0)
        cr_assert_fail("seed %d", (int)seed);
}

static void try_batch(lf_kernel kernel, uint64_t seed) {
    rng random = {seed};
    lf_automaton *rules[RULES];
    for (int i = 0; i < RULES; i++)
        draw_rule(&random, seed % 3 == 1, &rules[i]);
    int32_t choices[1100];
    lf_worlds_shape shape = {
        rng_between(&random, 1, 1100),      rng_between(&random, 1, 40),
        rng_between(&random, 1, 30),        (lf_edges)rng_between(&random, 0, 1),
        (const lf_automaton *const *)rules, RULES,
        seed % 3 ? NULL : choices};
    for (int64_t i = 0; i < shape.count; i++)
        choices[i] = shape.choices ? (int32_t)rng_between(&random, 0, RULES - 1) : 0;
    lf_settings settings = {.threads = 3, .kernel = kernel};
    lf_worlds *worlds = NULL;
    ASSERT_OK(lf_worlds_create(&worlds, &shape, &settings, NULL));
    ASSERT_OK(lf_worlds_randomize(worlds, 0.4, seed, NULL));
    /* Some go far enough for the rule to get its own code. */
    ASSERT_OK(lf_worlds_step(worlds, seed % 2 * 300, NULL));
    int steps = (int)rng_between(&random, 1, 3);
    int64_t size = shape.width * shape.height;
    uint8_t *cells = malloc((size_t)(2 * size * shape.count));
    int64_t populations[1100];
    ASSERT_OK(lf_worlds_read(worlds, 2, (uint64_t)steps, cells, NULL));
    ASSERT_OK(lf_worlds_count(worlds, 1, 0, populations, NULL));
    for (int64_t i = 0; i < shape.count; i++)
        check_world(&shape, rules[choices[i]], steps, cells + 2 * size * i, populations[i], seed);
    free(cells);
    lf_worlds_free(worlds);
    for (int i = 0; i < RULES; i++)
        lf_automaton_free(rules[i]);
}

Test(worlds, agree_with_the_reference_on_every_kernel) {
    for (lf_kernel kernel = LF_KERNEL_SCALAR; lf_kernel_name(kernel); kernel++)
        for (uint64_t seed = 0; seed < 36 && lf_kernel_available(kernel); seed++)
            try_batch(kernel, 100 * (uint64_t)kernel + seed);
}
