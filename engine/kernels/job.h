/* What a piece of work runs with: resolved settings, kernels, memory and threads. */
#ifndef LF_KERNELS_JOB_H
#define LF_KERNELS_JOB_H

#include "core/memory.h"
#include "core/team.h"
#include "kernels/kernels.h"

typedef struct lf_job {
    lf_settings settings; /* with every default worked out */
    const lf_kernels *kernels;
    lf_budget budget;
    lf_team team;
    int planes; /* the bits of a cell, in the Life stores that are made for it from now on */
} lf_job;

/* `settings` may be NULL. There is nothing to free. */
lf_status lf_job_init(lf_job *job, const lf_settings *settings, lf_error *error);

#endif
