/* Predicts how the dense engine scales on more cores than the machine has. It plays out one pass
 * with the engine's own plan, costs and rule for cutting slabs, and prints JSON. */
#include <stdio.h>
#include <stdlib.h>

#include "life/dense/front.h"

/* In the plan's unit, some 50 ns: two meetings of 5 microseconds, which is long for 64 threads. */
static const double MEETINGS_COST = 200;

typedef struct worker {
    double pace, ends_at;
    double rows_a_time; /* of its slab, or 0 if that cannot be cut */
    int64_t started;    /* of the slabs in its band */
    const lf_strips *kind;
    bool is_done;
} worker;

static const lf_strips *kind_of_strip(const lf_plan *plan, int64_t strip) {
    const lf_strips *kind = plan->strips;
    for (; strip >= kind->count; kind++)
        strip -= kind->count;
    return kind;
}

static void start(worker *own, const lf_plan *plan, const lf_strips *kind, int64_t rows) {
    lf_plan part = *plan;
    part.band_rows = rows * kind->folds;
    double time = lf_plan_slab_cost(&part, kind) / own->pace;
    own->kind = kind;
    own->rows_a_time = kind->resident ? 0 : (double)rows / time;
    own->ends_at += time;
}

static bool start_whole_slab(worker *all, int own, const lf_plan *plan) {
    for (int i = 0; i < plan->bands; i++) {
        worker *owner = &all[(own + i) % plan->bands];
        if (owner->started == lf_slab_count(plan) / plan->bands) continue;
        const lf_strips *kind = kind_of_strip(plan, owner->started++);
        start(&all[own], plan, kind, lf_ceil_div(plan->band_rows, kind->folds));
        return true;
    }
    return false;
}

static bool start_part(worker *all, worker *own, const lf_plan *plan) {
    worker *last = own;
    for (worker *other = all; other < all + plan->bands; other++)
        if (other->rows_a_time > 0 && other->ends_at > last->ends_at) last = other;
    if (!last->kind) return false;
    /* The holder loads rows this far ahead of those that it has finished. */
    int64_t left = (int64_t)((last->ends_at - own->ends_at) * last->rows_a_time) - plan->depth;
    int64_t rows = left > 0 ? lf_rows_to_take(plan, left, last->pace, own->pace) : 0;
    if (rows == 0) return false;
    last->ends_at -= (double)rows / last->rows_a_time;
    start(own, plan, last->kind, rows);
    return true;
}

/* For one generation. Every second core has `slow_pace`. */
static double time_of(int64_t side, int threads, double slow_pace) {
    lf_plane plane = {.width = side, .height = side, .row_words = lf_ceil_div(side, 64)};
    lf_plan_limits limits = {LF_MAX_PANEL_WORDS,
                             LF_MAX_VECTOR_WORDS,
                             threads,
                             32 << 10,
                             1 << 20,
                             (double)(4 << 20) * threads + (double)(side * side) / 64};
    lf_plan plan;
    if (!lf_plan_choose(&plan, &plane, false, 8000, &limits)) abort();
    worker all[LF_MAX_THREADS] = {0};
    for (int i = 0; i < plan.bands; i++)
        all[i].pace = i % 2 ? slow_pace : 1;
    double end = 0;
    for (int busy = plan.bands, cuts = 0; busy > 0;) {
        worker *next = NULL;
        for (worker *own = all; own < all + plan.bands; own++)
            if (!own->is_done && (!next || own->ends_at < next->ends_at)) next = own;
        if (!next || start_whole_slab(all, (int)(next - all), &plan)) continue;
        if (cuts < plan.most_cuts && start_part(all, next, &plan)) {
            cuts++;
            continue;
        }
        next->is_done = true;
        end = next->ends_at;
        busy--;
    }
    return (end + (threads > 1 ? MEETINGS_COST : 0)) / plan.depth;
}

int main(void) {
    const char *separator = "{";
    for (int64_t side = 8192; side <= 65536; side *= 8) {
        for (int threads = 2; threads <= 64; threads *= threads == 2 ? 8 : 4) {
            double alone = time_of(side, 1, 1);
            printf("%s\"%d on %d\":{\"even\":%.3f,\"uneven\":%.3f}", separator, threads, (int)side,
                   alone / time_of(side, threads, 1) / threads,
                   alone / time_of(side, threads, 0.5) / (0.75 * threads));
            separator = ",";
        }
    }
    puts("}");
}
