/* Runs tasks on OpenMP threads, but only on as many as pay.
 *
 * When other programs hold the cores, a thread can lose its core for a whole time slice while the
 * rest spin at the barrier. So a team compares the time that its leader waits with the work that
 * the others get done, and after losing time works alone for a while. */
#ifndef LF_CORE_TEAM_H
#define LF_CORE_TEAM_H

#include <stdbool.h>
#include <stdint.h>

/* Set the first, and zero the rest. */
typedef struct lf_team {
    int most;

    double alone_until; /* 0 if it is not alone */
    double seconds_lost;
    int losses; /* in a row */
    double words_offered;
    bool started;
    _Atomic int leaders_core;
} lf_team;

/* `thread` is below the run's thread count, and no two tasks have the same one at once. */
typedef void lf_task(void *context, int64_t index, int thread);

/* How many threads to plan for now. */
int lf_team_size(lf_team *team);

/* The threads worth waking for this much work, in words stepped or work of like cost. */
int lf_team_size_for(lf_team *team, double words);

/* Calls `task` for each index below `count`, and waits for all. Each thread starts on its own part
 * of the range, whose data may be near it from earlier runs, and then helps with the other parts.
 */
void lf_team_run(lf_team *team, int threads, int64_t count, lf_task *task, void *context);

/* A task that lasts for milliseconds calls this now and then. Schedulers will put two of our
 * threads on one core while another is idle, or has only one other program to run. A thread that
 * finds itself on its leader's core moves, but is not pinned. */
void lf_team_keep_apart(lf_team *team, int thread);

/* Takes note that the leader waited from `start` to `end`, for others who worked so long. */
void lf_team_account(lf_team *team, double start, double end, double helped_seconds);

#endif
