/* One pass over a bounded grid, in place. The grid is plain rows before and after each. */
#ifndef LF_LIFE_DENSE_PASS_H
#define LF_LIFE_DENSE_PASS_H

#include "core/plane.h"
#include "kernels/job.h"
#include "life/dense/plan.h"

typedef struct lf_pass {
    lf_plane *plane;
    const lf_compiled_rule *rule;
    bool wrap;
    lf_job *job;
    uint64_t *scratch; /* as much as the function for the kind of pass asks for */
} lf_pass;

/* One generation, by the shifting kernel. */
double lf_shift_pass_bytes(const lf_plane *plane, int bands);
void lf_shift_pass(const lf_pass *pass, int threads, int bands);

/* plan->rounds times plan->depth generations, in panels. The scratch space is lf_plan_bytes(). */
void lf_panel_pass(const lf_pass *pass, const lf_plan *plan);

#endif
