#include "go_trials.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/error.h"
#include "go/groups/batch.h"
#include "go/groups/goban.h"
#include "go/inputs.h"
#include "random.h"
#include "reference/go_groups.h"

/* Half of the boards have one of the named shapes, turned or not, and the rest any density. */
static void fill_points(uint8_t *points, int64_t width, int64_t height, rng *random) {
    board_shape shape = (board_shape)rng_between(random, 0, 2 * SHAPE_COUNT - 1);
    int64_t turn = rng_between(random, 0, 2);
    int64_t black = rng_between(random, 0, 100);
    int64_t stones = rng_between(random, black, 100);
    int64_t holes = rng_between(random, 0, 1) * 2;
    for (int64_t i = 0; i < width * height; i++) {
        int64_t x = i % width;
        int64_t y = turn == 1 ? height - 1 - i / width : i / width;
        int64_t chance = rng_between(random, 0, 99);
        if (shape >= SHAPE_COUNT)
            points[i] = chance < black    ? LF_POINT_BLACK
                        : chance < stones ? LF_POINT_WHITE
                                          : LF_POINT_EMPTY;
        else if (chance < holes)
            points[i] = LF_POINT_EMPTY;
        else if (turn == 2)
            points[i] = (uint8_t)shape_point(shape, height, width, (uint64_t)black, y, x);
        else
            points[i] = (uint8_t)shape_point(shape, width, height, (uint64_t)black, x, y);
    }
}

static const char *compare_lists(const lf_groups *groups, const lf_group *expected, int64_t count) {
    enum { PIECE = 37 };
    lf_group list[PIECE];
    lf_group_totals totals = {.groups = (uint64_t)count};
    for (int64_t i = 0; i < count; i++) {
        if (i % PIECE == 0 &&
            (int64_t)lf_groups_list(groups, (uint64_t)i, list, PIECE) != lf_min(count - i, PIECE))
            return "the list has the wrong length";
        lf_group got = list[i % PIECE];
        lf_group group = expected[i];
        if (got.colour != group.colour || got.x != group.x || got.y != group.y)
            return "a first stone is wrong";
        if (got.stones != group.stones) return "a size is wrong";
        if (got.liberties != group.liberties) return "a count of liberties is wrong";
        totals.stones += group.stones;
        totals.liberties += group.liberties;
        totals.taken_groups += !group.liberties;
        totals.taken_stones += group.liberties ? 0 : group.stones;
    }
    if (lf_groups_list(groups, (uint64_t)count, list, PIECE) != 0)
        return "the list goes on too long";
    lf_group_totals got = lf_groups_totals(groups);
    return memcmp(&got, &totals, sizeof got) == 0 ? NULL : "the totals are wrong";
}

static const char *compare_points(const lf_groups *groups, const lf_reference_board *board,
                                  uint64_t *mask) {
    int64_t row_words = lf_ceil_div(board->width, 64);
    lf_groups_read_taken(groups, 0, UINT64_MAX, mask);
    for (int64_t y = 0; y < board->height; y++) {
        for (int64_t x = 0; x < row_words * 64; x++) {
            int64_t group = x < board->width ? board->group_at[y * board->width + x] : -1;
            int64_t liberties = group < 0 ? -1 : (int64_t)board->groups[group].liberties;
            if (lf_groups_number_at(groups, x, y) != group) return "a point's group is wrong";
            if (lf_groups_liberties_at(groups, x, y) != liberties)
                return "a point's liberties are wrong";
            if ((mask[y * row_words + x / 64] >> (x % 64) & 1) != (liberties == 0))
                return "the mask is wrong";
        }
    }
    return NULL;
}

/* The mask's room, a word a point, serves for the liberties too. */
static const char *compare_liberties(const lf_groups *groups, const lf_reference_board *board,
                                     void *room) {
    uint32_t *liberties = room;
    uint64_t top = 0;
    for (uint64_t rows = 1; rows > 0; top += rows)
        rows = lf_groups_read_liberties(groups, top, 7, liberties + top * (uint64_t)board->width);
    if (top != (uint64_t)board->height) return "the array of liberties has the wrong height";
    for (int64_t i = 0; i < board->width * board->height; i++)
        if (liberties[i] !=
            (board->group_at[i] < 0 ? 0 : board->groups[board->group_at[i]].liberties))
            return "the array of liberties is wrong";
    return NULL;
}

const char *go_find_fault(const lf_goban *goban, const lf_groups *groups) {
    int64_t width = lf_goban_width(goban);
    size_t count = (size_t)(width * lf_goban_height(goban));
    uint64_t *memory = calloc(count, LF_REFERENCE_POINT_BYTES + sizeof(uint64_t) + 1);
    if (!memory) return "out of memory";
    uint8_t *points = (uint8_t *)(memory + count) + count * LF_REFERENCE_POINT_BYTES;
    for (size_t i = 0; i < count; i++)
        points[i] = (uint8_t)lf_goban_point(goban, (int64_t)i % width, (int64_t)i / width);
    lf_reference_board board =
        lf_reference_board_in(memory + count, points, width, lf_goban_height(goban));
    const char *wrong = compare_lists(groups, board.groups, lf_reference_groups(&board));
    if (!wrong) wrong = compare_points(groups, &board, memory);
    if (!wrong) wrong = compare_liberties(groups, &board, memory);
    free(memory);
    return wrong;
}

static const char *try_board(lf_goban *goban, int bands, rng *random) {
    int64_t width = lf_goban_width(goban);
    int64_t height = lf_goban_height(goban);
    uint8_t *points = calloc((size_t)(width * height), 1);
    if (!points) return "out of memory";
    fill_points(points, width, height, random);
    for (int64_t i = 0; i < width * height; i++)
        lf_goban_set_point(goban, i % width, i / width, points[i], NULL);
    free(points);

    lf_groups groups;
    if (lf_find_groups(&groups, goban->planes, bands, goban->job, NULL) != LF_OK)
        return "the pass failed";
    const char *wrong = go_find_fault(goban, &groups);
    lf_groups_free(&groups, &goban->job->budget);
    return wrong;
}

bool go_trial(const lf_kernels *kernels, uint64_t seed, lf_error *failure) {
    static const int64_t widths[] = {1, 2, 3, 9, 19, 62, 63, 64, 65, 66, 127, 128, 129, 192, 500};
    rng random = {seed};
    int64_t width =
        rng_between(&random, 0, 3) ? RNG_PICK(&random, widths) : rng_between(&random, 1, 300);
    int64_t height = rng_between(&random, 1, rng_between(&random, 0, 3) ? 90 : 4);
    int bands =
        (int)rng_between(&random, 1, rng_between(&random, 0, 2) ? lf_min(height, 5) : height);
    lf_settings settings = lf_default_settings();
    settings.threads = (int)rng_between(&random, 1, 3);
    lf_goban *goban = NULL;
    if (lf_goban_create(&goban, width, height, &settings, failure) != LF_OK) return false;
    goban->job->kernels = kernels;
    const char *wrong = try_board(goban, bands, &random);
    lf_goban_free(goban);
    if (wrong)
        lf_describe(failure,
                    "%s: kernel %s, seed %" PRIu64 ", %" PRId64 "x%" PRId64
                    ", %d bands, %d threads",
                    wrong, kernels->name, seed, width, height, bands, settings.threads);
    return !wrong;
}

static bool run_batch(const lf_kernels *kernels, const lf_batch *batch) {
    lf_settings settings = lf_default_settings();
    settings.kernel = kernels ? LF_KERNEL_AUTO : LF_KERNEL_REFERENCE;
    lf_job job;
    if (lf_job_init(&job, &settings, NULL) != LF_OK) return false;
    if (kernels) job.kernels = kernels;
    lf_go_flat shape;
    lf_flat_shape(&shape, batch->width, batch->height);
    return lf_run_batch(batch, &shape, &job, NULL) == LF_OK;
}

bool go_batch_trial(const lf_kernels *kernels, uint64_t seed, lf_error *failure) {
    static const int widths[] = {1, 2, 5, 8, 9, 19, 19, 32, 52, 63, 64, 65, 128, 2048, 4096};
    rng random = {seed};
    lf_batch batch = {.boards = (size_t)rng_between(&random, 1, 6),
                      .width = RNG_PICK(&random, widths)};
    int tallest = LF_MAX_BATCH_POINTS / batch.width;
    int heights[] = {1, tallest, (int)lf_min(batch.width, tallest),
                     (int)rng_between(&random, 1, lf_min(tallest, 30))};
    batch.height = RNG_PICK(&random, heights);
    size_t points = (size_t)batch.width * (size_t)batch.height;
    size_t count = batch.boards * points;

    /* The points come last, so that a read past them is caught. */
    uint16_t *results = calloc(count, 4 * sizeof *results + 1);
    bool agree = results != NULL;
    for (size_t board = 0; agree && board < batch.boards; board++)
        fill_points((uint8_t *)(results + 4 * count) + board * points, batch.width, batch.height,
                    &random);
    for (size_t naive = 0; agree && naive < 2; naive++) {
        batch.points = (uint8_t *)(results + 4 * count);
        batch.groups = results + 2 * naive * count;
        batch.liberties = batch.groups + count;
        agree = run_batch(naive ? NULL : kernels, &batch);
    }
    agree = agree && memcmp(results, results + 2 * count, 2 * count * sizeof *results) == 0;
    free(results);
    if (!agree)
        lf_describe(failure, "a batch is wrong: kernel %s, seed %" PRIu64 ", %zu boards of %dx%d",
                    kernels->name, seed, batch.boards, batch.width, batch.height);
    return agree;
}
