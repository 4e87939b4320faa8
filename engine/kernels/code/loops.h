/* Gives a rule loops of its own, in machine code that is made at run time. */
#ifndef LF_KERNELS_CODE_LOOPS_H
#define LF_KERNELS_CODE_LOOPS_H

#include "kernels/life/life.h"

/* Leaves the rule as it is if memory is short, or the system forbids new code. */
void lf_make_loops(lf_compiled_rule *rule, int vector_words, int panel_vectors);

/* Frees them. */
void lf_drop_loops(lf_compiled_rule *rule);

#endif
