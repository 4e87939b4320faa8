/* Runs tasks on OpenMP threads, but only on as many as pay.
 *
 * When other programs hold the cores, a thread can lose its core for a whole time slice while the
 * rest spin at the barrier. So a team that would take the whole machine leaves out the cores that
 * are busy. And any team compares each run's wall time with the CPU time that its tasks took, and
 * after losing time works alone for many times as long as it lost. */
#ifndef LF_CORE_TEAM_H
#define LF_CORE_TEAM_H

#include <stdbool.h>
#include <stdint.h>

/* Set the first two, and zero the rest. */
typedef struct lf_team {
    int most;
    bool avoids_busy_cores;

    int size; /* until `review_at` */
    double review_at;
    double seconds_lost;
    double words_offered;
    bool started;
} lf_team;

/* `thread` is below the run's thread count, and no two tasks have the same one at once. */
typedef void lf_task(void *context, int64_t index, int thread);

/* How many threads to plan for now. */
int lf_team_size(lf_team *team);

/* The threads worth waking for this much work, in words stepped or work of like cost. */
int lf_team_size_for(lf_team *team, double words);

/* Calls `task` for each index below `count`, starting them in order, and waits for all. */
void lf_team_run(lf_team *team, int threads, int64_t count, lf_task *task, void *context);

/* Takes note of a run on several threads that began at `start` and ended at `end`. */
void lf_team_account(lf_team *team, double start, double end, double cpu_seconds);

#endif
