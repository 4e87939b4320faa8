/* The workloads of many small worlds. */
#include <inttypes.h>
#include <stdio.h>

#include "common/program.h"
#include "common/progress_bar.h"
#include "kernels/job.h"
#include "workload.h"

typedef struct measured {
    double seconds, work;
    const char *unit, *json_unit;
    const char *check_name;
    uint64_t check;
} measured;

static lf_status print(const bench_options *chosen, measured run, lf_output *output,
                       lf_error *error) {
    lf_job job;
    LF_TRY(lf_job_init(&job, &chosen->settings, error));
    const char *kernel = lf_kernel_name(job.settings.kernel);
    progress_bar_hide(true);
    if (chosen->json)
        return lf_output_printf(output, error,
                                "{\"seconds\":%.9f,\"%s_per_second\":%.0f,\"%s\":%" PRIu64
                                ",\"kernel\":\"%s\",\"threads\":%d}\n",
                                run.seconds, run.json_unit, run.work / run.seconds, run.check_name,
                                run.check, kernel, job.settings.threads);
    return lf_output_printf(output, error,
                            "seconds     %.6f\nrate        %.4g %s per second\n%-12s%" PRIu64
                            "\nkernel      %s\nthreads     %d\n",
                            run.seconds, run.work / run.seconds, run.unit, run.check_name,
                            run.check, kernel, job.settings.threads);
}

static lf_status time_batch(lf_worlds *worlds, const bench_options *chosen, lf_block *counts,
                            measured *run, lf_error *error) {
    LF_TRY(lf_worlds_randomize(worlds, 0.5, chosen->seed, error));
    double start = lf_wall_seconds();
    LF_TRY(lf_worlds_step(worlds, chosen->steps, error));
    run->seconds = lf_wall_seconds() - start;
    LF_TRY(lf_worlds_count(worlds, 1, 0, counts->data, error));
    for (uint64_t i = 0; i < chosen->count; i++)
        run->check += ((uint64_t *)counts->data)[i];
    return LF_OK;
}

lf_status bench_worlds(const bench_options *chosen, lf_output *output, lf_error *error) {
    grid_size size = chosen->has_size ? chosen->size : (grid_size){32, 32};
    lf_worlds_shape shape = {(int64_t)chosen->count, size.width,    size.height,
                             chosen->edges,          &chosen->rule, chosen->rule != NULL};
    measured run = {
        0, (double)size.width * (double)size.height * (double)chosen->count * (double)chosen->steps,
        "cell updates", "cell_updates", "population"};
    lf_budget budget = {UINT64_MAX};
    lf_block counts = {0};
    lf_worlds *worlds = NULL;
    LF_TRY(lf_block_resize(&counts, (double)chosen->count * sizeof(int64_t), &budget, "counting",
                           error));
    lf_status status = lf_worlds_create(&worlds, &shape, &chosen->settings, error);
    if (status == LF_OK) status = time_batch(worlds, chosen, &counts, &run, error);
    lf_worlds_free(worlds);
    lf_block_free(&counts, &budget);
    return status == LF_OK ? print(chosen, run, output, error) : status;
}

lf_status bench_soups(const bench_options *chosen, lf_output *output, lf_error *error) {
    char root[24];
    snprintf(root, sizeof root, "%" PRIu64, chosen->seed);
    lf_soups soups = {root, .rule = chosen->rule, .count = chosen->count};
    lf_census *census = NULL;
    double start = lf_wall_seconds();
    lf_status status = lf_census_of_soups(&census, &soups, 100000, &chosen->settings, error);
    measured run = {lf_wall_seconds() - start, (double)chosen->count, "soups", "soups", "objects"};
    if (census) run.check = lf_census_summary(census).objects;
    lf_census_free(census);
    return status == LF_OK ? print(chosen, run, output, error) : status;
}
