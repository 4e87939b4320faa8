#ifndef LF_LIFE_RULES_AUTOMATON_H
#define LF_LIFE_RULES_AUTOMATON_H

#include "life/rules/family.h"
#include "life/rules/topology.h"

struct lf_automaton {
    lf_any_rule rule;
    lf_topology topology;
    char text[LF_ANY_RULE_TEXT_SIZE + LF_TOPOLOGY_TEXT_SIZE];
};

lf_status lf_automaton_create(lf_automaton **automaton, const lf_any_rule *rule,
                              lf_topology topology, lf_error *error);

#endif
