#ifndef LF_LIFE_RULES_AUTOMATON_H
#define LF_LIFE_RULES_AUTOMATON_H

#include "life/rules/family.h"
#include "life/rules/topology.h"

struct lf_automaton {
    lf_any_rule rule;
    lf_topology topology;
    bool names_history; /* so that a world with those states keeps them */
    bool names_plane;   /* by sides of 0, which unlike no suffix takes a world out of its grid */
    char text[LF_ANY_RULE_TEXT_SIZE + LF_TOPOLOGY_TEXT_SIZE];
};

/* Fills in all but its text. */
lf_status lf_automaton_read(lf_automaton *automaton, const char *text, lf_error *error);

lf_status lf_automaton_create(lf_automaton **automaton, const lf_any_rule *rule,
                              lf_topology topology, lf_error *error);

#endif
