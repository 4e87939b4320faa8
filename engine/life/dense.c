/* Steps a bounded grid by whichever kind of pass is cheaper. */
#include "core/machine.h"
#include "core/progress.h"
#include "life/pass.h"
#include "life/rule.h"
#include "life/world.h"

/* Small grids report progress after this much work, not after every pass. */
static const double WORDS_BETWEEN_REPORTS = 1e6;

/* Scratch space stays below the larger of these, so that the grid decides what a job needs. */
static const double SCRATCH_SHARE_OF_GRID = 0.125;
static const double SCRATCH_BYTES_A_THREAD = 4 << 20;

static lf_plan_limits find_limits(const lf_world *world) {
    const lf_job *job = &world->job;
    double share = (double)world->plane.block.size * SCRATCH_SHARE_OF_GRID;
    double modest = SCRATCH_BYTES_A_THREAD * job->settings.threads;
    double wanted = share > modest ? share : modest;
    double left = (double)lf_budget_left(&job->budget) + (double)world->scratch.size;
    return (lf_plan_limits){.panel_words = job->kernels->vector_words * LF_PANEL_VECTORS,
                            .threads = job->settings.threads,
                            .level1_bytes = lf_machine_cache(1),
                            .level2_bytes = lf_machine_cache(2),
                            .scratch_bytes = wanted < left ? wanted : left};
}

static int shift_bands(const lf_plane *plane, const lf_job *job, const lf_plan_limits *limits) {
    int bands = lf_job_threads_for(job, (double)plane->row_words * (double)plane->height);
    bands = (int)lf_min(bands, plane->height);
    while (bands > 1 && lf_shift_pass_bytes(plane, bands) > limits->scratch_bytes)
        bands /= 2;
    return bands;
}

lf_status lf_dense_step(lf_world *world, uint64_t target, lf_error *error) {
    lf_job *job = &world->job;
    lf_plane *plane = &world->plane;
    lf_pass pass = {plane, lf_rule_to_masks(world->rule), world->edges == LF_EDGES_WRAP, job, NULL};
    uint64_t start = world->generation;

    lf_plan_limits limits = find_limits(world);
    lf_plan plan = {.depth = 1};
    bool in_panels = lf_plan_choose(&plan, plane, pass.wrap, target - start, &limits);
    int bands = shift_bands(plane, job, &limits);
    double bytes = in_panels ? lf_plan_bytes(&plan) : lf_shift_pass_bytes(plane, bands);
    LF_TRY(lf_block_reserve(&world->scratch, bytes, &job->budget, "stepping this grid", error));
    pass.scratch = world->scratch.data;

    double unreported = 0;
    while (world->generation < target) {
        /* A shallower pass needs no more of anything, so the plan still holds. */
        plan.depth = (int)lf_min(plan.depth, (int64_t)(target - world->generation));
        if (in_panels)
            lf_panel_pass(&pass, &plan);
        else
            lf_shift_pass(&pass, bands);
        world->generation += (uint64_t)plan.depth;

        unreported += (double)plane->row_words * (double)plane->height * plan.depth;
        if (unreported < WORDS_BETWEEN_REPORTS || world->generation == target) continue;
        unreported = 0;
        LF_TRY(lf_report_progress(&job->settings, LF_STEPPING, world->generation - start,
                                  target - start, error));
    }
    return LF_OK;
}
