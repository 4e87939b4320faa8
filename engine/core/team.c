#include "core/team.h"

#include <stdatomic.h>

#include "core/bits.h"
#include "core/machine.h"
#include "core/openmp.h"
#include "lifefast/settings.h"

/* A quiet machine also hiccups: gains are banked against that, and one short loss is forgiven. */
static const double MOST_BANKED_SECONDS = 0.02;
static const double FORGIVEN_SECONDS = 0.003;
static const double LONGEST_ALONE_SECONDS = 1;

/* Each loss in a row keeps the team alone four times as long as the one before. */
enum { MOST_LOSSES = 3 };

/* Some ten microseconds of work, against the one or two that it costs to meet at a barrier. */
enum { LEAST_WORDS_A_THREAD = 1 << 15 };
/* Starting threads takes some 300 microseconds, which a shorter job would not win back. */
enum { WORDS_TO_START = 1 << 22 };

int lf_team_size(lf_team *team) {
    if (team->alone_until > 0 && lf_wall_seconds() >= team->alone_until) team->alone_until = 0;
    return team->alone_until > 0 ? 1 : team->most;
}

int lf_team_size_for(lf_team *team, double words) {
    double worthwhile = words / LEAST_WORDS_A_THREAD;
    if (worthwhile < 2) return 1;
    team->words_offered += words;
    if (team->words_offered < WORDS_TO_START) return 1;
    int size = lf_team_size(team);
    return worthwhile < size ? (int)worthwhile : size;
}

void lf_team_account(lf_team *team, double start, double end, double helped_seconds) {
    team->seconds_lost += end - start - helped_seconds;
    if (team->seconds_lost < -MOST_BANKED_SECONDS) {
        team->seconds_lost = -MOST_BANKED_SECONDS;
        team->losses = 0;
    }
    if (team->seconds_lost <= FORGIVEN_SECONDS) return;
    double alone = team->seconds_lost * (1 << 2 * team->losses);
    team->losses = (int)lf_min(team->losses + 1, MOST_LOSSES);
    team->alone_until = end + (alone < LONGEST_ALONE_SECONDS ? alone : LONGEST_ALONE_SECONDS);
    team->seconds_lost = 0;
}

void lf_team_keep_apart(lf_team *team, int thread) {
    int core = lf_os_current_core();
    if (thread > 0 && core == team->leaders_core) lf_os_leave_core(core);
    if (thread == 0 && core != team->leaders_core) team->leaders_core = core;
}

/* libgomp spins for milliseconds while it waits for a new thread, even one that needs the same
 * core, unless it has more threads than cores. Hence the one extra, which ends with the next run.
 */
static void start_threads(lf_team *team, int threads) {
    lf_team_keep_apart(team, 0);
#pragma omp parallel num_threads(threads + 1)
    {
        int thread = omp_get_thread_num();
        if (thread == 0) lf_os_yield();
        if (thread < threads) lf_team_keep_apart(team, thread);
    }
}

typedef struct tasks {
    lf_task *run;
    void *context;
    int64_t count;
    _Atomic int64_t claimed[LF_MAX_THREADS]; /* of each thread's part, by anyone, after its first */
} tasks;

static void run_tasks(tasks *all, int thread, int threads) {
    all->run(all->context, lf_part_start(all->count, threads, thread), thread);
    for (int i = 0; i < threads; i++) {
        int part = (thread + i) % threads;
        int64_t second = lf_part_start(all->count, threads, part) + 1;
        int64_t end = lf_part_start(all->count, threads, part + 1);
        for (int64_t index = 0; second < end && (index = second + all->claimed[part]++) < end;)
            all->run(all->context, index, thread);
    }
}

static void run_together(lf_team *team, int threads, tasks *all) {
    double helped_seconds = 0;
    double waiting_since = 0;
    lf_team_keep_apart(team, 0);
#pragma omp parallel num_threads(threads) reduction(+ : helped_seconds)
    {
        int thread = omp_get_thread_num();
        lf_team_keep_apart(team, thread);
        double start = thread > 0 ? lf_thread_seconds() : 0;
        run_tasks(all, thread, omp_get_num_threads());
        if (thread > 0)
            helped_seconds = lf_thread_seconds() - start;
        else
            waiting_since = lf_wall_seconds();
    }
    lf_team_account(team, waiting_since, lf_wall_seconds(), helped_seconds);
}

/* Whether threads can run. libgomp exits if it cannot start one, and hangs in a child that was
 * forked after they began, even for another library. They belong to the process and to the thread
 * that leads them, hence the statics. */
static bool threads_are_ready(lf_team *team, int threads) {
    static _Atomic int64_t started_in;
    static _Thread_local bool has_led;
    int64_t self = lf_os_process();
    int64_t starter = started_in;
    if ((starter != 0 && starter != self) ||
        ((!team->started || !has_led) &&
         (lf_os_thread_was_forked() || !lf_os_has_room_for_threads(team->most)))) {
        team->most = 1;
        return false;
    }
    has_led = true;
    if (team->started) return true;
    started_in = self;
    start_threads(team, threads);
    return team->started = true;
}

void lf_team_run(lf_team *team, int threads, int64_t count, lf_task *task, void *context) {
    threads = (int)lf_min(threads, count);
    if (threads > 1 && lf_team_size(team) > 1 && threads_are_ready(team, threads)) {
        tasks all;
        all.run = task, all.context = context, all.count = count;
        for (int i = 0; i < threads; i++)
            atomic_init(&all.claimed[i], 0);
        run_together(team, threads, &all);
        return;
    }
    for (int64_t index = 0; index < count; index++)
        task(context, index, 0);
}
