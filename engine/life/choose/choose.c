#include "life/choose/choose.h"

#include "life/choose/window.h"
#include "life/dense/dense.h"
#include "life/hashlife/hashlife.h"
#include "life/sparse/sparse.h"
#include "life/world.h"

static lf_status create(lf_store **store, lf_job *job, lf_topology topology, lf_error *error) {
    return (lf_is_grid(topology) ? lf_dense_create : lf_sparse_create)(store, job, topology, error);
}

static lf_status step(lf_store **store, lf_run *run, lf_error *error) {
    if ((*store)->job->settings.kernel == LF_KERNEL_REFERENCE)
        return lf_step_by_reference(store, run, error);
    if (lf_is_grid(run->topology)) return lf_step_bounded(*store, run, error);
    if (lf_needs_dense(run->rule, run->topology))
        return lf_step_by_windows(store, run, lf_store_step, error);
    return lf_step_infinite(store, run, error);
}

const lf_chooser lf_usual_chooser = {create, lf_hashlife_create, step};

lf_status lf_world_create(lf_world **world, int64_t width, int64_t height,
                          const lf_settings *settings, lf_error *error) {
    return lf_world_create_with(&lf_usual_chooser, world, width, height, settings, error);
}
