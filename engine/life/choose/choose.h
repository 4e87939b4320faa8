/* The only code that knows every store: it measures, and moves cells from one to another. */
#ifndef LF_LIFE_CHOOSE_CHOOSE_H
#define LF_LIFE_CHOOSE_CHOOSE_H

#include "life/store.h"
#include "reference/automaton.h"

/* Between runs it keeps a grid dense, and the infinite plane sparse or as a tree. */
extern const lf_chooser lf_usual_chooser;

/* The parts of its step. */
lf_status lf_step_bounded(lf_store *grid, lf_run *run, lf_error *error);
lf_status lf_step_infinite(lf_store **store, lf_run *run, lf_error *error);
lf_status lf_step_by_reference(lf_store **store, lf_run *run, lf_error *error);

/* In the reference's own terms. */
lf_reference_rule lf_reference_rule_of(const lf_any_rule *rule);
lf_reference_surface lf_reference_surface_of(lf_topology grid);

#endif
