#ifndef LF_LIFE_WORLD_H
#define LF_LIFE_WORLD_H

#include "core/plane.h"
#include "kernels/job.h"
#include "lifefast/format.h"
#include "lifefast/world.h"

struct lf_world {
    lf_job job;
    lf_plane plane;
    lf_rule rule;
    lf_edges edges;
    uint64_t generation;
    lf_format format;
    lf_block scratch; /* kept between calls, so that short ones need not allocate */
};

/* A world whose plane is still to be made. */
lf_status lf_world_new(lf_world **world, const lf_settings *settings, lf_error *error);

/* Both advance to generation `target`, and stop at a whole generation if they fail. */
lf_status lf_dense_step(lf_world *world, uint64_t target, lf_error *error);
lf_status lf_naive_step(lf_world *world, uint64_t target, lf_error *error);

#endif
