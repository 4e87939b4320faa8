/* The Go workloads. */
#include <inttypes.h>
#include <stdlib.h>

#include "common/program.h"
#include "core/list.h"
#include "go/sgf_text.h"
#include "workload.h"

enum { SIDE = 19, POINTS = SIDE * SIDE, GAME_MOVES = 200 };

typedef struct measured {
    double seconds;
    const char *unit;
    double units;
    const char *names[2]; /* of the answers */
    uint64_t answers[2];
} measured;

static lf_status print_result(const bench_options *chosen, const lf_goban *goban,
                              const measured *run, lf_output *output, lf_error *error) {
    lf_settings settings = lf_goban_settings(goban);
    double rate = run->units / run->seconds;
    program_begin_showing(output);
    if (chosen->json)
        return lf_output_printf(output, error,
                                "{\"seconds\":%.9f,\"%s_per_second\":%.0f,\"%s\":%" PRIu64
                                ",\"%s\":%" PRIu64 ",\"kernel\":\"%s\",\"threads\":%d}\n",
                                run->seconds, run->unit, rate, run->names[0], run->answers[0],
                                run->names[1], run->answers[1], lf_kernel_name(settings.kernel),
                                settings.threads);
    return lf_output_printf(output, error,
                            "seconds     %.6f\nrate        %.4g million %s a second\n%-11s %" PRIu64
                            "\n%-11s %" PRIu64 "\nkernel      %s\nthreads     %d\n",
                            run->seconds, rate / 1e6, run->unit, run->names[0], run->answers[0],
                            run->names[1], run->answers[1], lf_kernel_name(settings.kernel),
                            settings.threads);
}

typedef lf_status go_job(const bench_options *chosen, lf_goban *goban, measured *run,
                         lf_error *error);

static lf_status bench(const bench_options *chosen, grid_size size, go_job *job, lf_output *output,
                       lf_error *error) {
    lf_goban *goban = NULL;
    LF_TRY(lf_goban_create(&goban, size.width, size.height, &chosen->settings, error));
    measured run = {0};
    lf_status status = job(chosen, goban, &run, error);
    if (status == LF_OK) status = print_result(chosen, goban, &run, output, error);
    lf_goban_free(goban);
    return status;
}

static lf_status time_bulk_pass(const bench_options *chosen, lf_goban *goban, measured *run,
                                lf_error *error) {
    grid_size size = chosen->size;
    for (int64_t y = 0; y < size.height; y++) {
        LF_TRY(program_check_signals());
        for (int64_t x = 0; x < size.width; x++)
            LF_TRY(lf_goban_set_point(
                goban, x, y,
                shape_point(chosen->shape, size.width, size.height, chosen->seed, x, y), error));
    }
    const lf_groups *groups = NULL;
    double start = lf_wall_seconds();
    LF_TRY(lf_goban_groups(goban, &groups, error));
    double seconds = lf_wall_seconds() - start;
    lf_group_totals totals = lf_groups_totals(groups);
    *run = (measured){seconds,
                      "points",
                      (double)size.width * (double)size.height,
                      {"groups", "liberties"},
                      {totals.groups, totals.liberties}};
    return LF_OK;
}

lf_status bench_groups(const bench_options *chosen, lf_output *output, lf_error *error) {
    return bench(chosen, chosen->size, time_bulk_pass, output, error);
}

static void sum_batch(const lf_batch *batch, measured *run) {
    for (size_t board = 0; board < batch->boards; board++) {
        uint16_t groups = 0;
        for (size_t i = board * POINTS; i < (board + 1) * POINTS; i++) {
            if (batch->groups[i] <= groups) continue;
            groups++;
            run->answers[1] += batch->liberties[i];
        }
        run->answers[0] += groups;
    }
}

static lf_status time_batch(const bench_options *chosen, lf_goban *empty, measured *run,
                            lf_error *error) {
    size_t points = chosen->count * POINTS;
    uint16_t *results = malloc(points * (2 * sizeof *results + 1));
    if (!results) return LF_FAIL(error, LF_ERROR_MEMORY, "lifebench: out of memory");
    uint8_t *boards = (uint8_t *)(results + 2 * points);
    lf_batch batch = {chosen->count, SIDE, SIDE, boards, results, results + points};
    lf_status status = LF_OK;
    for (size_t i = 0; i < batch.boards && status == LF_OK; i++)
        status = play_random_game(empty, chosen->seed + i, MID_GAME_MOVES, NULL,
                                  boards + i * POINTS, error);

    /* The first run only brings the results' pages into being. */
    *run = (measured){0, "boards", (double)batch.boards, {"groups", "liberties"}};
    for (int i = 0; i < 2 && status == LF_OK; i++) {
        double start = lf_wall_seconds();
        status = lf_batch_groups(&batch, &chosen->settings, error);
        run->seconds = lf_wall_seconds() - start;
    }
    if (status == LF_OK) sum_batch(&batch, run);
    free(results);
    return status;
}

lf_status bench_batch(const bench_options *chosen, lf_output *output, lf_error *error) {
    return bench(chosen, (grid_size){SIDE, SIDE}, time_batch, output, error);
}

static lf_status replay(const bench_options *chosen, const char *text, size_t size, measured *run,
                        lf_error *error) {
    lf_records *records = NULL;
    LF_TRY(lf_records_create(&records, 0, &chosen->settings, error));
    double start = lf_wall_seconds();
    lf_records_open_bytes(records, text, size, "the games", NULL);
    while (lf_records_next_game(records))
        while (lf_records_play_until_illegal(records) != LF_VERDICT_LEGAL)
            continue;
    double seconds = lf_wall_seconds() - start;
    lf_record_totals totals = lf_records_totals(records);
    *run = (measured){seconds,
                      "moves",
                      (double)totals.moves,
                      {"moves", "captured"},
                      {totals.moves, totals.captured}};
    lf_status status = lf_records_status(records, error);
    lf_records_free(records);
    return status;
}

typedef struct kept_text {
    lf_list bytes;
    lf_budget budget;
} kept_text;

static lf_status keep_text(void *text, const void *bytes, size_t size) {
    kept_text *all = text;
    return lf_list_append(&all->bytes, bytes, size, &all->budget, "the games", NULL);
}

static lf_status time_replay(const bench_options *chosen, lf_goban *empty, measured *run,
                             lf_error *error) {
    kept_text text = {.budget.limit = UINT64_MAX};
    lf_output *file = NULL;
    lf_status status = lf_output_open_sink(&file, keep_text, &text, NULL, error);
    for (uint64_t i = 0; i < chosen->count && status == LF_OK; i++)
        status = print_random_game(file, empty, chosen->seed + i, GAME_MOVES, error);
    if (status == LF_OK) status = lf_output_commit(file, error);
    lf_output_free(file);
    if (status == LF_OK)
        status = replay(chosen, text.bytes.block.data, text.bytes.count, run, error);
    lf_list_free(&text.bytes, &text.budget);
    return status;
}

lf_status bench_replay(const bench_options *chosen, lf_output *output, lf_error *error) {
    return bench(chosen, (grid_size){SIDE, SIDE}, time_replay, output, error);
}

static lf_status time_playouts(const bench_options *chosen, lf_goban *empty, measured *run,
                               lf_error *error) {
    lf_games_rules rules = {(int)lf_min(lf_goban_width(empty), INT32_MAX),
                            (int)lf_min(lf_goban_height(empty), INT32_MAX), 7.5};
    lf_games *games = NULL;
    LF_TRY(lf_games_create(&games, (int64_t)chosen->count, &rules, &chosen->settings, error));
    double *scores = malloc(chosen->count * sizeof *scores);
    int64_t *lengths = malloc(chosen->count * sizeof *lengths);
    double start = lf_wall_seconds();
    lf_status status = scores && lengths
                           ? lf_games_playouts(games, chosen->seed, scores, lengths, NULL, error)
                           : LF_FAIL(error, LF_ERROR_MEMORY, "lifebench: out of memory");
    *run = (measured){lf_wall_seconds() - start, "moves", 0, {"moves", "black_wins"}};
    for (size_t i = 0; status == LF_OK && i < chosen->count; i++) {
        run->answers[0] += (uint64_t)lengths[i];
        run->answers[1] += scores[i] > 0;
    }
    run->units = (double)run->answers[0];
    free(scores);
    free(lengths);
    lf_games_free(games);
    return status;
}

lf_status bench_playouts(const bench_options *chosen, lf_output *output, lf_error *error) {
    return bench(chosen, chosen->has_size ? chosen->size : (grid_size){SIDE, SIDE}, time_playouts,
                 output, error);
}
