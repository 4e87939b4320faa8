#include <criterion/criterion.h>

#include "kernels/code/circuit.h"
#include "kernels/code/loops.h"
#include "kernels/kernels.h"
#include "life/rules/family.h"
#include "support/life_trials.h"
#include "support/random.h"

static lf_rule random_rule(rng *random) {
    return (lf_rule){(uint16_t)rng_between(random, 0, 511), (uint16_t)rng_between(random, 0, 511)};
}

static bool evaluate(const lf_circuit *circuit, int cells) {
    uint32_t wires[LF_FIRST_GATE_WIRE + LF_MOST_GATES];
    for (int i = 0; i < 9; i++)
        wires[i] = (uint32_t)cells >> i & 1;
    wires[LF_ONES_WIRE] = 1;
    for (int i = 0; i < circuit->count; i++) {
        const uint16_t *inputs = circuit->gates[i].inputs;
        wires[LF_FIRST_GATE_WIRE + i] = lf_apply_table(circuit->gates[i].table, wires[inputs[0]],
                                                       wires[inputs[1]], wires[inputs[2]]);
    }
    return wires[circuit->output] & 1;
}

static void check_circuit(lf_rule rule, bool has_three_inputs) {
    lf_compiled_rule compiled;
    lf_any_rule_compile(&(lf_any_rule){rule}, &compiled);
    lf_circuit circuit;
    lf_circuit_of_counts(&circuit, &compiled, has_three_inputs);
    for (int cells = 0; cells < 512; cells++) {
        int own = cells >> LF_MIDDLE_WIRE & 1;
        bool next = (own ? rule.survival : rule.birth) >> (__builtin_popcount(cells) - own) & 1;
        if (evaluate(&circuit, cells) != next)
            cr_assert_fail("births %x, survivals %x, cells %x", rule.birth, rule.survival, cells);
    }
}

Test(code, circuits_of_random_rules_hold_on_any_cpu) {
    rng random = {1};
    for (int i = 0; i < 1000; i++)
        check_circuit(random_rule(&random), i % 2);
}

/* Sparse tables have constant parts, which dense ones never do. */
Test(code, circuits_of_random_tables_hold_on_any_cpu) {
    rng random = {3};
    for (int i = 0; i < 400; i++) {
        lf_table table = {{0}};
        for (int index = 0; index < LF_TABLE_SIZE; index++)
            lf_table_add(&table, index,
                         (rng_between(&random, 0, (2 << i % 11) - 1) == 0) == i / 11 % 2);
        lf_circuit circuit;
        lf_circuit_of_table(&circuit, &table, i % 2, i % 3);
        for (int index = 0; index < LF_TABLE_SIZE; index++) {
            int cells = 0;
            for (int wire = 0; wire < 9; wire++)
                cells |= (index >> (8 - wire % 3 * 3 - wire / 3) & 1) << wire;
            if (evaluate(&circuit, cells) != lf_table_at(&table, index))
                cr_assert_fail("table %d, index %d", i, index);
        }
    }
}

/* A diagram that made each of its leaves afresh would take about 180 and 110. */
Test(code, circuits_of_dense_tables_reuse_their_gates) {
    rng random = {4};
    for (int i = 0; i < 40; i++) {
        lf_table table = {{0}};
        for (int index = 0; index < LF_TABLE_SIZE; index++)
            lf_table_add(&table, index, rng_between(&random, 0, 1));
        lf_circuit circuit;
        lf_circuit_of_table(&circuit, &table, i % 2, true);
        cr_assert_leq(circuit.count, i % 2 ? 90 : 165, "table %d", i);
    }
}

Test(code, a_rule_gets_loops_once_it_has_stepped_enough) {
    const lf_kernels *kernels = lf_kernel_find(LF_KERNEL_AUTO)->kernels;
    if (!kernels->can_make_loops) cr_skip_test("this CPU lacks AVX2");
    lf_compiled_rule rule;
    lf_any_rule_compile(&(lf_any_rule){{1 << 2, 1 << 3}}, &rule);
    lf_expect_work(kernels, &rule, 100);
    cr_assert_null(rule.code);
    lf_expect_work(kernels, &rule, 1e9);
    cr_assert_not_null(rule.code);
    lf_drop_loops(&rule);
}

Test(code, loops_of_random_rules_agree_on_every_neighbourhood) {
    rng random = {2};
    lf_error failure;
    for (const lf_kernel_entry *entry = lf_kernel_table; entry->kernels; entry++)
        for (int i = 0; i < SEEDS(30) && entry->runs_here(); i++)
            cr_assert(life_neighbourhoods(entry->kernels, random_rule(&random), &failure), "%s",
                      failure.message);
}
