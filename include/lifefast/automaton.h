/* A rule of any family, and perhaps the grid that it runs on: what Golly calls a rule string.
 * Today the one family is birth and survival, which lf_rule also holds. */
#ifndef LIFEFAST_AUTOMATON_H
#define LIFEFAST_AUTOMATON_H

#include "common.h"

/* It never changes once it is made, so threads may share one. */
typedef struct lf_automaton lf_automaton;

/* Reads a rule as lf_rule_parse() does. ":T30,20" after it is a torus, and ":P30,20" a grid with
 * dead edges. The caller frees *automaton with lf_automaton_free(). */
LF_API lf_status lf_automaton_parse(lf_automaton **automaton, const char *text, lf_error *error);

/* Accepts NULL. */
LF_API void lf_automaton_free(lf_automaton *automaton);

/* The usual spelling, such as "B3/S23:T30,20", which equal automata share. The automaton owns it.
 */
LF_API const char *lf_automaton_text(const lf_automaton *automaton);

#endif
