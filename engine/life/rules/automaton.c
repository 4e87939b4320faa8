#include "life/rules/automaton.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/bits.h"
#include "core/error.h"

lf_status lf_automaton_create(lf_automaton **automaton, const lf_any_rule *rule,
                              lf_topology topology, lf_error *error) {
    lf_automaton *made = *automaton = malloc(sizeof *made);
    if (!made) return LF_FAIL_NO_MEMORY(error);
    *made = (lf_automaton){*rule, topology};
    lf_any_rule_text(rule, made->text);
    lf_topology_text(topology, made->text + strlen(made->text));
    return LF_OK;
}

lf_status lf_automaton_parse(lf_automaton **automaton, const char *text, lf_error *error) {
    *automaton = NULL;
    const char *colon = text + strcspn(text, ":");
    lf_span name = lf_trimmed((lf_span){text, colon});
    char spelt[LF_LONGEST_RULE + 1];
    if (lf_span_size(name) > LF_LONGEST_RULE)
        return LF_FAIL(error, LF_ERROR_INPUT, "a rule has at most %d characters", LF_LONGEST_RULE);
    snprintf(spelt, sizeof spelt, "%.*s", (int)lf_span_size(name), name.at);
    lf_any_rule rule;
    lf_topology topology;
    LF_TRY(lf_any_rule_parse(spelt, &rule, error));
    LF_TRY(lf_topology_parse(lf_trimmed(lf_span_of(colon + (*colon == ':'))), &topology, error));
    return lf_automaton_create(automaton, &rule, topology, error);
}

void lf_automaton_free(lf_automaton *automaton) {
    free(automaton);
}

const char *lf_automaton_text(const lf_automaton *automaton) {
    return automaton->text;
}
