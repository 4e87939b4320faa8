/* Steps a grid by whichever kind of pass is cheaper. */
#ifndef LF_LIFE_DENSE_SCHEDULE_H
#define LF_LIFE_DENSE_SCHEDULE_H

#include "core/plane.h"
#include "life/store.h"

/* `scratch` grows as needed. */
lf_status lf_run_passes(lf_plane *plane, lf_block *scratch, lf_job *job, lf_run *run,
                        uint64_t target, lf_error *error);

#endif
