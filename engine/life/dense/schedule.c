#include "life/dense/schedule.h"

#include "core/machine.h"
#include "life/dense/pass.h"

/* Small grids report progress after this much work, not after every pass. */
static const double WORDS_BETWEEN_REPORTS = 1e6;

/* Scratch space stays below the larger of these, so that the grid decides what a job needs. */
static const double SCRATCH_SHARE_OF_GRID = 0.125;
static const double SCRATCH_BYTES_A_THREAD = 4 << 20;

/* So that a faster thread can take more of them. */
enum { SHIFTED_BANDS_A_THREAD = 8 };

static lf_plan_limits find_limits(const lf_pass *pass, const lf_block *scratch, int threads) {
    const lf_job *job = pass->job;
    double share = (double)pass->plane->block.size * SCRATCH_SHARE_OF_GRID;
    double modest = SCRATCH_BYTES_A_THREAD * threads;
    double wanted = share > modest ? share : modest;
    double left = (double)lf_budget_left(&job->budget) + (double)scratch->size;
    return (lf_plan_limits){.panel_words = lf_panel_words(job->kernels),
                            .vector_words = job->kernels->vector_words,
                            .threads = threads,
                            .level1_bytes = lf_machine_cache(1),
                            .level2_bytes = lf_machine_cache(2),
                            .scratch_bytes = wanted < left ? wanted : left,
                            .needs_panels = pass->rule->goes_by_lines};
}

/* The kind of pass that suits the grid, the run and the threads at hand. */
typedef struct schedule {
    int threads, shifting_threads;
    bool in_panels;
    lf_plan plan; /* only its depth, rounds and bands if not in panels */
} schedule;

static double words_of(const lf_plane *plane) {
    return (double)plane->row_words * (double)plane->height;
}

static lf_status make_schedule(schedule *made, const lf_pass *pass, lf_block *scratch, int threads,
                               uint64_t generations, lf_error *error) {
    const lf_plane *plane = pass->plane;
    lf_plan_limits limits = find_limits(pass, scratch, threads);
    made->threads = threads;
    made->in_panels = lf_plan_choose(&made->plan, plane, pass->wrap, generations, &limits);
    if (!made->in_panels) {
        int worthwhile = made->shifting_threads =
            lf_team_size_for(&pass->job->team, words_of(plane));
        int bands =
            (int)lf_min(worthwhile > 1 ? worthwhile * SHIFTED_BANDS_A_THREAD : 1, plane->height);
        while (bands > 1 && lf_shift_pass_bytes(plane, bands) > limits.scratch_bytes)
            bands /= 2;
        made->plan = (lf_plan){.depth = 1, .rounds = 1, .bands = bands};
    }
    double bytes =
        made->in_panels ? lf_plan_bytes(&made->plan) : lf_shift_pass_bytes(plane, made->plan.bands);
    return lf_block_reserve(scratch, bytes, &pass->job->budget, "stepping this grid", error);
}

static lf_status run_passes(lf_plane *plane, lf_block *scratch, lf_job *job, lf_run *run,
                            uint64_t target, bool at_once, lf_error *error) {
    lf_pass pass = {plane, run->compiled, run->topology.edges == LF_EDGES_WRAP, job};
    lf_expect_work(job->kernels, run->compiled,
                   words_of(plane) * (double)(target - run->generation));
    schedule now = {0};
    double unreported = 0;

    while (run->generation < target) {
        uint64_t left = target - run->generation;
        int threads = lf_team_size_for(&job->team, words_of(plane) * (double)left);
        if (threads != now.threads && !(at_once && now.threads))
            LF_TRY(make_schedule(&now, &pass, scratch, threads, left, error));
        pass.scratch = scratch->data;
        int64_t generations = lf_plan_shorten(&now.plan, (int64_t)left);
        if (now.in_panels)
            lf_panel_pass(&pass, &now.plan);
        else
            lf_shift_pass(&pass, now.shifting_threads, now.plan.bands);
        run->generation += (uint64_t)generations;

        unreported += words_of(plane) * (double)generations;
        if (at_once || unreported < WORDS_BETWEEN_REPORTS || run->generation == target) continue;
        unreported = 0;
        LF_TRY(lf_report_run(job, run, error));
    }
    return LF_OK;
}

lf_status lf_run_passes(lf_plane *plane, lf_block *scratch, lf_job *job, lf_run *run,
                        uint64_t target, lf_error *error) {
    return run_passes(plane, scratch, job, run, target, false, error);
}

lf_status lf_run_passes_at_once(lf_plane *plane, lf_block *scratch, lf_job *job, lf_run *run,
                                uint64_t target, lf_error *error) {
    return run_passes(plane, scratch, job, run, target, true, error);
}
