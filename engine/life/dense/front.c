#include "life/dense/front.h"

#include <stdatomic.h>

#include "os/os.h"

static bool try_to_lock(lf_front *front) {
    return !atomic_exchange_explicit(&front->is_locked, true, memory_order_acquire);
}

static void lock(lf_front *front) {
    while (!try_to_lock(front))
        lf_os_yield();
}

static void unlock(lf_front *front) {
    atomic_store_explicit(&front->is_locked, false, memory_order_release);
}

void lf_front_clear(lf_front *front, int thread) {
    atomic_init(&front->is_locked, false);
    front->thread = thread;
    front->left = 0;
    front->done = 1;
}

void lf_front_start(lf_front *front, const lf_slab *slab) {
    lock(front);
    front->reached = slab->first_row;
    if (slab->kind->resident)
        front->done += (double)(slab->end_row - slab->first_row) / slab->kind->folds;
    else
        front->slab = *slab;
    unlock(front);
}

void lf_front_advance(lf_front *front, lf_slab *slab, int64_t end) {
    lf_team_keep_apart(&slab->pass->job->team, front->thread);
    lock(front);
    if (front->slab.rows != slab->rows) *slab = front->slab;
    front->done += (double)(end - front->reached);
    front->reached = end;
    front->left = lf_max(slab->rows - lf_max(end, 1), 0);
    unlock(front);
}

/* Each side of a cut gets a halo, and with the one below the slab they cost about `depth` each. */
int64_t lf_rows_to_take(const lf_plan *plan, int64_t left, double holders_pace,
                        double takers_pace) {
    double share = takers_pace / (holders_pace + takers_pace);
    int64_t rows =
        lf_min((int64_t)((double)(left + 2 * (int64_t)plan->depth) * share) - plan->depth, left);
    return rows > plan->chunk_rows ? rows : 0;
}

/* Fronts that are locked are passed over, since they are most likely being cut. */
static lf_front *find_last_to_end(lf_front *fronts, int count) {
    lf_front *last = NULL;
    double longest = 0;
    for (lf_front *front = fronts; front < fronts + count; front++) {
        if (!try_to_lock(front)) continue;
        double time = (double)front->left / front->done;
        unlock(front);
        if (time > longest) last = front, longest = time;
    }
    return last;
}

bool lf_front_take_part(lf_front *fronts, int count, int own, _Atomic int *cuts, lf_slab *part) {
    lf_front *holder = find_last_to_end(fronts, count);
    if (!holder) return false;
    lock(holder);
    const lf_plan *plan = holder->slab.plan;
    int64_t rows = lf_rows_to_take(plan, holder->left, holder->done, fronts[own].done);
    int room = rows > 0 ? (*cuts)++ : plan->most_cuts;
    if (room < plan->most_cuts) {
        lf_slab_cut(&holder->slab, holder->slab.rows - rows, room, part);
        holder->left -= rows;
    }
    unlock(holder);
    return room < plan->most_cuts;
}
