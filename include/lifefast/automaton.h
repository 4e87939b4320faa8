/* A rule of any family, and perhaps the grid that it runs on: what Golly calls a rule string.
 * docs/rules.md lists the families and the topologies. */
#ifndef LIFEFAST_AUTOMATON_H
#define LIFEFAST_AUTOMATON_H

#include "common.h"

/* It never changes once it is made, so threads may share one. */
typedef struct lf_automaton lf_automaton;

/* Reads a rule such as "B3/S23", "B2-a/S12" or "345/2/4", with perhaps a topology such as
 * ":T30,20" after it. The caller frees *automaton with lf_automaton_free(). */
LF_API lf_status lf_automaton_parse(lf_automaton **automaton, const char *text, lf_error *error);

/* From 2 to 256. */
LF_API int lf_automaton_states(const lf_automaton *automaton);

/* Accepts NULL. */
LF_API void lf_automaton_free(lf_automaton *automaton);

/* The usual spelling, such as "B3/S23:T30,20", which equal automata share. The automaton owns it.
 */
LF_API const char *lf_automaton_text(const lf_automaton *automaton);

#endif
