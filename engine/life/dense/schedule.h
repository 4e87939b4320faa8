/* The ways to take a grid through a run. */
#ifndef LF_LIFE_DENSE_SCHEDULE_H
#define LF_LIFE_DENSE_SCHEDULE_H

#include "core/plane.h"
#include "life/store.h"

/* Steps to `target`, and grows the scratch space as it needs. */
typedef lf_status lf_dense_run(lf_plane *plane, lf_block *scratch, lf_job *job, lf_run *run,
                               uint64_t target, lf_error *error);

/* In passes, for a rule of the 3x3 between dead edges or on a plain torus. */
lf_dense_run lf_run_passes;
/* The same without a report between passes, so that it does all or nothing. */
lf_dense_run lf_run_passes_at_once;
/* For such a rule on any other grid. */
lf_dense_run lf_run_with_seams;
/* For Larger than Life. */
lf_dense_run lf_run_range;

static inline lf_patch lf_patch_of_plane(const lf_plane *plane) {
    return (lf_patch){{0, 0, plane->width - 1, plane->height - 1},
                      plane->block.data,
                      lf_plane_pitch(plane),
                      plane->upper_planes,
                      plane->row_words};
}

#endif
