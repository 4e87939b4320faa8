#include "core/bits.h"
#include "go/inputs.h"
#include "lifefast/game.h"
#include "support/go_trials.h"
#include "support/gobans.h"

static bool is_taken(const char *picture, int64_t x, int64_t y) {
    lf_goban *goban = goban_from(picture);
    bool taken = false;
    ASSERT_OK(lf_goban_is_taken(goban, x, y, &taken, NULL));
    lf_goban_free(goban);
    return taken;
}

Test(goban, a_stone_surrounded_on_four_sides_is_taken) {
    cr_assert(is_taken(".#./#o#/.#.", 1, 1));
}

Test(goban, a_stone_with_one_liberty_is_not) {
    cr_assert_not(is_taken(".../#o#/.#.", 1, 1));
}

Test(goban, the_outside_is_no_liberty) {
    cr_assert(is_taken("o#/#.", 0, 0));
}

Test(goban, a_group_is_taken_whole) {
    static const int stones[][2] = {{0, 1}, {1, 1}, {1, 2}};
    for (int i = 0; i < 3; i++) {
        cr_assert(is_taken("oo./##o/o#o/.o.", stones[i][0], stones[i][1]));
        cr_assert_not(is_taken("oo./##./o#o/.o.", stones[i][0], stones[i][1]));
    }
}

Test(goban, status_and_points_without_a_stone) {
    lf_goban *goban = goban_from("#o.");
    static const lf_point expected[] = {LF_POINT_OUT, LF_POINT_BLACK, LF_POINT_WHITE,
                                        LF_POINT_EMPTY, LF_POINT_OUT};
    for (int x = -1; x <= 3; x++)
        cr_assert_eq(lf_goban_point(goban, x, 0), expected[x + 1]);
    cr_assert_eq(lf_goban_point(goban, 0, 1), LF_POINT_OUT);
    cr_assert_not(is_taken(".", 0, 0) || is_taken("#", -1, 0) || is_taken("#", 0, INT64_MAX));
    lf_goban_free(goban);
}

Test(goban, a_change_brings_a_new_pass) {
    lf_goban *goban = goban_from("o#/..");
    bool taken = true;
    ASSERT_OK(lf_goban_is_taken(goban, 0, 0, &taken, NULL));
    cr_assert_not(taken);
    ASSERT_OK(lf_goban_set_point(goban, 0, 1, LF_POINT_BLACK, NULL));
    ASSERT_OK(lf_goban_is_taken(goban, 0, 0, &taken, NULL));
    cr_assert(taken);
    lf_goban_free(goban);
}

static lf_goban *shaped(board_shape shape, int64_t side, lf_kernel kernel, int threads) {
    lf_settings settings = lf_default_settings();
    settings.kernel = kernel;
    settings.threads = threads;
    lf_goban *goban = NULL;
    ASSERT_OK(lf_goban_create(&goban, side, side, &settings, NULL));
    for (int64_t i = 0; i < side * side; i++)
        lf_goban_set_point(goban, i % side, i / side,
                           shape_point(shape, side, side, 1, i % side, i / side), NULL);
    return goban;
}

Test(goban, large_boards_of_every_shape_on_several_threads) {
    for (board_shape shape = RANDOM; shape < SHAPE_COUNT; shape++) {
        lf_goban *goban =
            shaped(shape, 1031, shape == COMB ? LF_KERNEL_REFERENCE : LF_KERNEL_AUTO, 3);
        const lf_groups *groups = NULL;
        ASSERT_OK(lf_goban_groups(goban, &groups, NULL));
        const char *wrong = go_find_fault(goban, groups);
        cr_assert_null(wrong, "%s: %s", shape_name((int)shape), wrong);
        if (shape == SPIRAL) cr_assert_leq(lf_groups_totals(groups).groups, 3);
        if (shape == GIANT) cr_assert_eq(lf_groups_totals(groups).groups, 1);
        lf_goban_free(goban);
    }
}

Test(goban, a_pass_that_cannot_fit_leaves_the_goban_usable) {
    lf_settings settings = lf_default_settings();
    settings.max_memory = 4000;
    lf_goban *goban = NULL;
    ASSERT_OK(lf_goban_create(&goban, 64, 64, &settings, NULL));
    for (int i = 0; i < 64 * 64; i++)
        lf_goban_set_point(goban, i % 64, i / 64, (lf_point)(1 + (i + i / 64) % 2), NULL);
    const lf_groups *groups = NULL;
    cr_assert_eq(lf_goban_groups(goban, &groups, NULL), LF_ERROR_MEMORY);
    for (int i = 1; i < 64 * 64; i++)
        lf_goban_set_point(goban, i % 64, i / 64, LF_POINT_EMPTY, NULL);
    ASSERT_OK(lf_goban_groups(goban, &groups, NULL));
    cr_assert_eq(lf_groups_liberties_at(groups, 0, 0), 2);
    lf_goban_free(goban);
}

Test(batch, results_and_bad_points_across_threads) {
    enum { BOARDS = 30000, POINTS = 6 };
    static uint8_t points[BOARDS][POINTS];
    static uint16_t groups[BOARDS][POINTS];
    static uint16_t liberties[BOARDS][POINTS];
    for (int i = 0; i < BOARDS; i++)
        memcpy(points[i], (uint8_t[]){1, 1, 0, 2, 1, 0}, POINTS);
    lf_settings settings = lf_default_settings();
    settings.threads = 3;
    lf_batch batch = {BOARDS, 3, 2, &points[0][0], &groups[0][0], &liberties[0][0]};
    ASSERT_OK(lf_batch_groups(&batch, &settings, NULL));
    for (int i = 0; i < BOARDS; i++)
        cr_assert(memcmp(groups[i], (uint16_t[]){1, 1, 0, 2, 1, 0}, sizeof groups[i]) == 0 &&
                  memcmp(liberties[i], (uint16_t[]){2, 2, 0, 0, 2, 0}, sizeof liberties[i]) == 0);

    lf_error error;
    points[20000][5] = 7;
    cr_assert_eq(lf_batch_groups(&batch, &settings, &error), LF_ERROR_INPUT);
    cr_assert_str_eq(error.message, "board 20000, point (2, 1): expected 0, 1 or 2, found 7");
    batch.width = 4096;
    cr_assert_eq(lf_batch_groups(&batch, &settings, NULL), LF_ERROR_ARGUMENT);
}

static bool stop_after(void *reports_left, const lf_progress *progress) {
    cr_assert(progress->activity == LF_ACTIVITY_GO && progress->done <= progress->total);
    return (*(int *)reports_left)-- > 0;
}

Test(goban, a_large_pass_can_be_cancelled_at_any_stage) {
    int reports_left = 0;
    lf_settings settings = {.threads = 1, .on_progress = stop_after, .user = &reports_left};
    lf_goban *goban = NULL;
    ASSERT_OK(lf_goban_create(&goban, 4100, 4100, &settings, NULL));
    for (int64_t y = 0; y < 4100; y++)
        ASSERT_OK(lf_goban_set_point(goban, 7, y, LF_POINT_BLACK, NULL));
    const lf_groups *groups = NULL;
    int cancelled = 0;
    while (lf_goban_groups(goban, &groups, NULL) == LF_CANCELLED)
        reports_left = ++cancelled;
    cr_assert_geq(cancelled, 6);
    cr_assert_eq(lf_groups_liberties_at(groups, 7, 4099), 8200);

    lf_game *game = NULL;
    reports_left = 0;
    cr_assert_eq(lf_game_create(&game, goban, LF_KO_RULE_SIMPLE, NULL), LF_CANCELLED);
    cr_assert_null(game);
    lf_goban_free(goban);
}
