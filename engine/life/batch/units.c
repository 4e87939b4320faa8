/* Shares a batch's units among threads. */
#include "life/batch/batch.h"

typedef struct sharing {
    lf_worlds *batch;
    lf_unit_run run;
} sharing;

/* Only the calling thread may report, and it starts on the first part of the units. */
bool lf_may_go_on(lf_hand *hand, lf_unit unit, lf_activity activity) {
    lf_worlds *batch = hand->batch;
    if (hand == batch->hands.data && !batch->is_stopped) {
        int64_t done = lf_min(unit.first * batch->hand_count, batch->count - 1);
        hand->status = lf_report_progress(&batch->job.settings, activity, (uint64_t)done,
                                          (uint64_t)batch->count, &hand->failure);
        if (hand->status != LF_OK) batch->is_stopped = true;
    }
    return !batch->is_stopped;
}

static void run_unit(void *context, int64_t index, int thread) {
    enum { WORDS_BETWEEN_REPORTS = 1 << 18 };
    const sharing *all = context;
    lf_worlds *batch = all->batch;
    lf_hand *hand = (lf_hand *)batch->hands.data + thread;
    int64_t first = index * batch->worlds_a_unit;
    lf_unit unit = {first, (int)lf_min(batch->worlds_a_unit, batch->count - first),
                    (uint64_t *)batch->units.data + index * batch->unit_words};
    bool is_due = (index + 1) % lf_ceil_div(WORDS_BETWEEN_REPORTS, batch->unit_words) == 0;
    if (batch->is_stopped ||
        (all->run.may_stop && is_due && !lf_may_go_on(hand, unit, all->run.activity)))
        return;
    all->run.task(hand, unit, all->run.context);
    if (hand->status != LF_OK) batch->is_stopped = true;
}

lf_status lf_for_each_unit(lf_worlds *batch, lf_unit_run run, lf_error *error) {
    lf_job *job = &batch->job;
    double words = (double)batch->count * (double)batch->cells / 64 * run.generations;
    int threads = (int)lf_min(lf_team_size_for(&job->team, words), batch->hand_count);
    double spare_words = (double)run.spares * (double)batch->unit_words;
    LF_TRY(lf_block_reserve(&batch->spares, spare_words * threads * sizeof(uint64_t), &job->budget,
                            "stepping the batch", error));
    lf_hand *hands = batch->hands.data;
    for (int i = 0; i < threads; i++) {
        hands[i].batch = batch;
        hands[i].spare =
            run.spares ? (uint64_t *)batch->spares.data + i * (int64_t)spare_words : NULL;
        hands[i].status = LF_OK;
    }
    batch->is_stopped = false;
    lf_team_run(&job->team, threads, batch->unit_count, run_unit, &(sharing){batch, run});
    for (int i = 0; i < threads; i++)
        if (hands[i].status != LF_OK)
            return LF_FAIL(error, hands[i].status, "%s", hands[i].failure.message);
    return LF_OK;
}
