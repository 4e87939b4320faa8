/* Any rule of the 3x3, with any states, that is not a two-state birth/survival one. */
#include <stdio.h>

#include "core/bits.h"
#include "kernels/code/circuit.h"
#include "life/rules/notation.h"

static bool counts_neighbours(const lf_table *table, lf_rule *rule) {
    lf_counts counts = {LF_MOORE};
    return lf_counts_of_table(table, &counts) && lf_rule_of_counts(&counts, rule);
}

void lf_set_table(lf_any_rule *rule, const lf_table *table) {
    if (rule->extra_states == 0 && counts_neighbours(table, &rule->counts)) return;
    rule->counts = (lf_rule){0};
    rule->family = LF_FAMILY_TABLE;
    rule->table = *table;
}

lf_table lf_table_of_rule(const lf_any_rule *rule) {
    lf_counts counts = lf_counts_of_rule(rule->counts);
    return rule->family == LF_FAMILY_TABLE ? rule->table : lf_table_of_counts(&counts);
}

lf_any_rule lf_with_history(lf_any_rule rule) {
    lf_table table = lf_table_of_rule(&rule);
    lf_any_rule history = {.extra_states = LF_HISTORY_STATES - 2, .is_history = true};
    lf_set_table(&history, &table);
    return history;
}

lf_any_rule lf_without_history(const lf_any_rule *rule) {
    lf_any_rule plain = {0};
    lf_set_table(&plain, &rule->table);
    return plain;
}

static void spell(const lf_any_rule *rule, char text[LF_ANY_RULE_TEXT_SIZE]) {
    static lf_table_speller *const spellers[] = {lf_spell_counts, lf_spell_wolfram, lf_spell_map};
    for (size_t i = 0; i < LF_COUNT(spellers); i++)
        if (spellers[i](&rule->table, rule->is_history ? 2 : lf_states_of(rule), text)) break;
    if (!rule->is_history) return;
    bool is_life = strcmp(text, "B3/S23") == 0;
    size_t used = is_life ? 0 : strlen(text);
    snprintf(text + used, LF_ANY_RULE_TEXT_SIZE - used, "%sHistory", is_life ? "Life" : "");
}

static void compile(const lf_any_rule *rule, lf_compiled_rule *compiled) {
    lf_any_rule by_counts = {0};
    if (counts_neighbours(&rule->table, &by_counts.counts))
        lf_birth_survival.compile(&by_counts, compiled);
    compiled->is_life = false;
    compiled->goes_by_lines = true;
    compiled->table = rule->table;
    lf_circuit_of_table(&compiled->circuit, &rule->table, false, false);
}

const lf_rule_family lf_table_rules = {spell, compile};
