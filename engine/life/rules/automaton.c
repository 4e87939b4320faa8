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

lf_status lf_automaton_read(lf_automaton *automaton, const char *text, lf_error *error) {
    const char *colon = text + strcspn(text, ":");
    lf_span name = lf_trimmed((lf_span){text, colon});
    char spelt[LF_LONGEST_RULE + 1];
    if (lf_span_size(name) > LF_LONGEST_RULE)
        return LF_FAIL(error, LF_ERROR_INPUT, "a rule has at most %d characters", LF_LONGEST_RULE);
    snprintf(spelt, sizeof spelt, "%.*s", (int)lf_span_size(name), name.at);
    automaton->names_history = lf_names_history(spelt);
    lf_span suffix = lf_trimmed(lf_span_of(colon + (*colon == ':')));
    LF_TRY(lf_any_rule_parse(spelt, &automaton->rule, error));
    LF_TRY(lf_topology_parse(suffix, &automaton->topology, error));
    automaton->names_plane = suffix.at < suffix.end && !lf_has_edges(automaton->topology);
    return LF_OK;
}

lf_status lf_automaton_parse(lf_automaton **automaton, const char *text, lf_error *error) {
    *automaton = NULL;
    lf_automaton found;
    LF_TRY(lf_automaton_read(&found, text, error));
    LF_TRY(lf_automaton_create(automaton, &found.rule, found.topology, error));
    (*automaton)->names_history = found.names_history;
    (*automaton)->names_plane = found.names_plane;
    return LF_OK;
}

int lf_automaton_states(const lf_automaton *automaton) {
    return lf_states_of(&automaton->rule);
}

void lf_automaton_free(lf_automaton *automaton) {
    free(automaton);
}

const char *lf_automaton_text(const lf_automaton *automaton) {
    return automaton->text;
}
