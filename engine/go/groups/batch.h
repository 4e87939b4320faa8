#ifndef LF_GO_GROUPS_BATCH_H
#define LF_GO_GROUPS_BATCH_H

#include "kernels/job.h"

/* lf_batch_groups() within a job. The size is valid, and `shape` is for it. */
lf_status lf_run_batch(const lf_batch *batch, const lf_go_flat *shape, lf_job *job,
                       lf_error *error);

void lf_flat_shape(lf_go_flat *shape, int width, int height);

#endif
