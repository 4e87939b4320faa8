#include "core/team.h"

#include <omp.h>
#include <sched.h>
#include <unistd.h>

#include "core/bits.h"
#include "core/machine.h"

/* A quiet machine also hiccups: gains are banked against that, and one short loss is forgiven. */
static const double MOST_BANKED_SECONDS = 0.02;
static const double FORGIVEN_SECONDS = 0.003;
static const double ALONE_PER_SECOND_LOST = 20;
static const double LONGEST_ALONE_SECONDS = 1;
static const double SECONDS_BETWEEN_REVIEWS = 0.001;

/* Some ten microseconds of work, against the one or two that it costs to meet at a barrier. */
enum { LEAST_WORDS_A_THREAD = 1 << 15 };
/* Starting threads takes some 300 microseconds, which a shorter job would not win back. */
enum { WORDS_TO_START = 1 << 22 };

int lf_team_size(lf_team *team) {
    if (team->most == 1 || team->size == team->most) return team->most;
    double now = lf_wall_seconds();
    if (now < team->review_at) return team->size;
    /* The team's own threads are among those running. */
    int64_t own = lf_max(team->size, 1);
    int64_t busy = team->avoids_busy_cores ? lf_machine_running_threads() - own : 0;
    team->size = (int)lf_max(team->most - lf_max(busy, 0), 1);
    team->review_at = now + SECONDS_BETWEEN_REVIEWS;
    return team->size;
}

int lf_team_size_for(lf_team *team, double words) {
    double worthwhile = words / LEAST_WORDS_A_THREAD;
    if (worthwhile < 2) return 1;
    team->words_offered += words;
    if (team->words_offered < WORDS_TO_START) return 1;
    int size = lf_team_size(team);
    return worthwhile < size ? (int)worthwhile : size;
}

void lf_team_account(lf_team *team, double start, double end, double cpu_seconds) {
    team->seconds_lost += end - start - cpu_seconds;
    if (team->seconds_lost < -MOST_BANKED_SECONDS) team->seconds_lost = -MOST_BANKED_SECONDS;
    if (team->seconds_lost <= FORGIVEN_SECONDS) return;
    double alone = team->seconds_lost * ALONE_PER_SECOND_LOST;
    team->size = 1;
    team->review_at = end + (alone < LONGEST_ALONE_SECONDS ? alone : LONGEST_ALONE_SECONDS);
    team->seconds_lost = 0;
}

/* Some schedulers put a new or woken thread on its waker's core while others are idle, and take
 * milliseconds to part the two. A worker that finds itself there moves, but is not pinned. */
static void make_way_for(int leaders_core) {
    if (omp_get_thread_num() > 0 && lf_current_core() == leaders_core) lf_leave_core(leaders_core);
}

/* libgomp spins for milliseconds while it waits for a new thread, even one that needs the same
 * core, unless it has more threads than cores. Hence the one extra, which ends with the next run.
 */
static void start_threads(int threads) {
    int core = lf_current_core();
#pragma omp parallel num_threads(threads + 1)
    {
        if (omp_get_thread_num() == 0) sched_yield();
        if (omp_get_thread_num() < threads) make_way_for(core);
    }
}

/* Returns the CPU time that the tasks took. */
static double run_together(int threads, int64_t count, lf_task *task, void *context) {
    double cpu_seconds = 0;
    int64_t claimed = 0;
    int core = lf_current_core();
#pragma omp parallel num_threads(threads)
    {
        make_way_for(core);
        double start = lf_thread_seconds();
        /* A thread's first task is always the same one, whose data its cache may still hold. */
        for (int64_t index = omp_get_thread_num(); index < count;) {
            task(context, index, omp_get_thread_num());
#pragma omp atomic capture
            index = claimed++;
            index += omp_get_num_threads();
        }
        double taken = lf_thread_seconds() - start;
#pragma omp atomic
        cpu_seconds += taken;
    }
    return cpu_seconds;
}

/* Whether threads can run. libgomp exits if it cannot start one, and hangs in a child that was
 * forked after they began, even for another library. They belong to the process and to the thread
 * that leads them, hence the statics. */
static bool threads_are_ready(lf_team *team, int threads) {
    static _Atomic pid_t started_in;
    static _Thread_local bool has_led;
    pid_t self = getpid();
    pid_t starter = started_in;
    if ((starter != 0 && starter != self) ||
        ((!team->started || !has_led) &&
         (lf_thread_was_forked() || !lf_machine_has_room_for_threads(team->most)))) {
        team->most = 1;
        return false;
    }
    has_led = true;
    if (team->started) return true;
    started_in = self;
    start_threads(threads);
    return team->started = true;
}

void lf_team_run(lf_team *team, int threads, int64_t count, lf_task *task, void *context) {
    threads = (int)lf_min(threads, count);
    if (threads > 1 && team->size != 1 && threads_are_ready(team, threads)) {
        double start = lf_wall_seconds();
        double cpu_seconds = run_together(threads, count, task, context);
        lf_team_account(team, start, lf_wall_seconds(), cpu_seconds);
        return;
    }
    for (int64_t index = 0; index < count; index++)
        task(context, index, 0);
}
