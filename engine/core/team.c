#include "core/team.h"

#include <omp.h>

#include "core/bits.h"
#include "core/machine.h"

/* A quiet machine also hiccups: gains are banked against that, and one short loss is forgiven. */
static const double MOST_BANKED_SECONDS = 0.02;
static const double FORGIVEN_SECONDS = 0.003;
static const double ALONE_PER_SECOND_LOST = 20;
static const double LONGEST_ALONE_SECONDS = 1;

void lf_team_account(lf_team *team, double start, double end, double cpu_seconds) {
    team->seconds_lost += end - start - cpu_seconds;
    if (team->seconds_lost < -MOST_BANKED_SECONDS) team->seconds_lost = -MOST_BANKED_SECONDS;
    if (team->seconds_lost <= FORGIVEN_SECONDS) return;
    double alone = team->seconds_lost * ALONE_PER_SECOND_LOST;
    team->alone_until = end + (alone < LONGEST_ALONE_SECONDS ? alone : LONGEST_ALONE_SECONDS);
    team->seconds_lost = 0;
}

/* Returns the CPU time that the tasks took. */
static double run_together(int threads, int64_t count, lf_task *task, void *context) {
    double cpu_seconds = 0;
#pragma omp parallel num_threads(threads)
    {
        double start = lf_thread_seconds();
#pragma omp for schedule(dynamic) nowait
        for (int64_t index = 0; index < count; index++)
            task(context, index, omp_get_thread_num());
        double taken = lf_thread_seconds() - start;
#pragma omp atomic
        cpu_seconds += taken;
    }
    return cpu_seconds;
}

void lf_team_run(lf_team *team, int threads, int64_t count, lf_task *task, void *context) {
    threads = (int)lf_min(threads, count);
    double start = threads > 1 ? lf_wall_seconds() : 0;
    if (threads > 1 && start >= team->alone_until) {
        double cpu_seconds = run_together(threads, count, task, context);
        lf_team_account(team, start, lf_wall_seconds(), cpu_seconds);
        return;
    }
    for (int64_t index = 0; index < count; index++)
        task(context, index, 0);
}
