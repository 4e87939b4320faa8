/* Many small boards, with threads across them. */
#include "go/groups/batch.h"

#include <stdatomic.h>

#include "core/bits.h"
#include "core/settings.h"
#include "reference/go_groups.h"

enum { STEPS_A_WORD = 500, POINTS_A_TASK = 1 << 16, TASKS_A_ROUND = 512 };

typedef struct batch_run {
    const lf_batch *batch;
    const lf_go_flat *shape;
    const lf_kernels *kernels;
    int64_t boards_a_task, first_task;
    atomic_bool met_bad_point;
} batch_run;

void lf_flat_shape(lf_go_flat *shape, int width, int height) {
    *shape = (lf_go_flat){.width = width, .points = width * height};
    shape->words = (int)lf_ceil_div(shape->points, 64);
    for (int i = 0; i < shape->words; i++)
        shape->inside[i] = lf_low_bits(shape->points - i * 64);
    for (int point = 0; point <= shape->points; point += width)
        shape->first_column[point / 64] |= UINT64_C(1) << (point % 64);
}

static void run_task(void *context, int64_t index, int thread) {
    (void)thread;
    batch_run *run = context;
    index += run->first_task;
    size_t first = (size_t)(index * run->boards_a_task);
    size_t end = (size_t)lf_min((index + 1) * run->boards_a_task, (int64_t)run->batch->boards);
    if (run->kernels->group_boards(run->shape, run->batch, first, end) != end)
        run->met_bad_point = true;
}

static lf_status check_points(const lf_batch *batch, size_t points, lf_error *error) {
    for (size_t i = 0; i < batch->boards * points; i++)
        if (batch->points[i] > LF_POINT_WHITE)
            return LF_FAIL(error, LF_ERROR_INPUT,
                           "board %zu, point (%zu, %zu): expected 0, 1 or 2, found %d", i / points,
                           i % (size_t)batch->width, i % points / (size_t)batch->width,
                           batch->points[i]);
    return LF_OK;
}

static lf_status run_naively(const lf_batch *batch, size_t points, lf_job *job, lf_error *error) {
    LF_TRY(check_points(batch, points, error));
    lf_block scratch = {0};
    LF_TRY(lf_block_resize(&scratch, (double)(points * LF_REFERENCE_POINT_BYTES), &job->budget,
                           "the reference kernel", error));
    for (size_t at = 0; at < batch->boards * points; at += points) {
        lf_reference_board board =
            lf_reference_board_in(scratch.data, batch->points + at, batch->width, batch->height);
        lf_reference_groups(&board);
        for (size_t i = 0; i < points; i++) {
            int64_t group = board.group_at[i];
            if (batch->groups) batch->groups[at + i] = (uint16_t)(group + 1);
            if (batch->liberties)
                batch->liberties[at + i] =
                    (uint16_t)(group < 0 ? 0 : board.groups[group].liberties);
        }
    }
    lf_block_free(&scratch, &job->budget);
    return LF_OK;
}

lf_status lf_run_batch(const lf_batch *batch, const lf_go_flat *shape, lf_job *job,
                       lf_error *error) {
    size_t points = (size_t)shape->points;
    if (job->settings.kernel == LF_KERNEL_REFERENCE) return run_naively(batch, points, job, error);
    batch_run run = {batch, shape, job->kernels, POINTS_A_TASK / shape->points, 0, false};
    int threads = lf_team_size_for(&job->team, (double)batch->boards * shape->words * STEPS_A_WORD);
    for (int64_t tasks = lf_ceil_div((int64_t)batch->boards, run.boards_a_task);
         run.first_task < tasks; run.first_task += TASKS_A_ROUND) {
        if (run.first_task > 0)
            LF_TRY(lf_report_progress(&job->settings, LF_ACTIVITY_GO,
                                      (uint64_t)(run.first_task * run.boards_a_task) * points,
                                      batch->boards * points, error));
        lf_team_run(&job->team, threads, lf_min(TASKS_A_ROUND, tasks - run.first_task), run_task,
                    &run);
    }
    return run.met_bad_point ? check_points(batch, points, error) : LF_OK;
}

lf_status lf_batch_groups(const lf_batch *batch, const lf_settings *settings, lf_error *error) {
    if (batch->width < 1 || batch->height < 1 ||
        (int64_t)batch->width * batch->height > LF_MAX_BATCH_POINTS)
        return LF_FAIL(error, LF_ERROR_ARGUMENT,
                       "a batch takes boards of 1 to %d points, not %dx%d", LF_MAX_BATCH_POINTS,
                       batch->width, batch->height);
    for (size_t i = 0; i < LF_COUNT(batch->reserved); i++)
        if (batch->reserved[i])
            return LF_FAIL(error, LF_ERROR_ARGUMENT, "a batch's reserved words must be zero");
    lf_job job;
    LF_TRY(lf_job_init(&job, settings, error));
    lf_go_flat shape;
    lf_flat_shape(&shape, batch->width, batch->height);
    return lf_run_batch(batch, &shape, &job, error);
}
