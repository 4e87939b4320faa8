#include <stdio.h>

#include "support/go_trials.h"
#include "support/gobans.h"
#include "support/naive_go.h"
#include "support/random.h"

static lf_game *game_from(const char *picture, lf_ko_rule rule) {
    lf_goban *start = goban_from(picture);
    lf_game *game = NULL;
    ASSERT_OK(lf_game_create(&game, start, rule, NULL));
    lf_goban_free(start);
    return game;
}

static lf_verdict play(lf_game *game, lf_point colour, int64_t x, int64_t y) {
    lf_verdict verdict = LF_VERDICT_LEGAL;
    ASSERT_OK(lf_game_play(game, (lf_move){colour, x, y}, &verdict, NULL));
    return verdict;
}

static const char *position(lf_game *game) {
    lf_goban *goban = NULL;
    ASSERT_OK(lf_game_goban(game, &goban, NULL));
    return goban_picture(goban);
}

Test(game, a_ko_may_be_retaken_only_after_another_move) {
    lf_game *game = game_from(".#o./#o.o/.#o.", LF_KO_RULE_SIMPLE);
    cr_assert_eq(lf_game_turn(game), LF_POINT_BLACK);
    cr_assert_eq(play(game, LF_POINT_BLACK, 2, 1), LF_VERDICT_LEGAL);
    lf_move ko;
    cr_assert(lf_game_ko(game, &ko) && ko.colour == LF_POINT_WHITE && ko.x == 1 && ko.y == 1);
    cr_assert_eq(play(game, LF_POINT_WHITE, 1, 1), LF_VERDICT_KO);
    cr_assert_str_eq(position(game), ".#o./#.#o/.#o.");
    cr_assert_eq(lf_game_turn(game), LF_POINT_WHITE);
    cr_assert_eq(play(game, LF_POINT_WHITE, LF_PASS, LF_PASS), LF_VERDICT_LEGAL);
    cr_assert_not(lf_game_ko(game, &ko));
    cr_assert_eq(play(game, LF_POINT_WHITE, 1, 1), LF_VERDICT_LEGAL);
    cr_assert(lf_game_captured(game, LF_POINT_BLACK) == 1 &&
              lf_game_captured(game, LF_POINT_WHITE) == 1);
    lf_game_free(game);
}

Test(game, a_capture_that_cannot_be_mirrored_is_no_ko) {
    /* The stone that captures has a second liberty, or is part of a group. */
    static const char *const starts[] = {"o../#../...", "o.#o/#oo./...."};
    for (int i = 0; i < 2; i++) {
        lf_game *game = game_from(starts[i], LF_KO_RULE_SIMPLE);
        cr_assert_eq(play(game, LF_POINT_BLACK, 1, 0), LF_VERDICT_LEGAL);
        cr_assert_eq(lf_game_captured(game, LF_POINT_WHITE), 1);
        cr_expect_not(lf_game_ko(game, &(lf_move){0}));
        lf_game_free(game);
    }
}

Test(game, passes_do_not_lift_superko) {
    lf_game *game = game_from(".#o./#o.o/.#o.", LF_KO_RULE_POSITIONAL);
    cr_assert_eq(play(game, LF_POINT_BLACK, 2, 1), LF_VERDICT_LEGAL);
    cr_assert_eq(play(game, LF_POINT_WHITE, LF_PASS, LF_PASS), LF_VERDICT_LEGAL);
    cr_assert_eq(play(game, LF_POINT_WHITE, 1, 1), LF_VERDICT_SUPERKO);
    lf_game_free(game);
}

Test(game, a_snapback_is_no_ko) {
    lf_game *game = game_from("..#./oo#./##..", LF_KO_RULE_SIMPLE);
    cr_assert_eq(play(game, LF_POINT_BLACK, 0, 0), LF_VERDICT_LEGAL);
    cr_assert_eq(play(game, LF_POINT_WHITE, 1, 0), LF_VERDICT_LEGAL);
    cr_assert_eq(play(game, LF_POINT_BLACK, 0, 0), LF_VERDICT_LEGAL);
    cr_assert_str_eq(position(game), "#.#./..#./##..");
    lf_game_free(game);
}

Test(game, illegal_moves_change_nothing) {
    lf_game *game = game_from("#.o/oo.", LF_KO_RULE_SIMPLE);
    cr_assert_eq(play(game, LF_POINT_BLACK, 0, 1), LF_VERDICT_OCCUPIED);
    cr_assert_eq(play(game, LF_POINT_BLACK, 1, 0), LF_VERDICT_SUICIDE);
    cr_assert_eq(play(game, LF_POINT_BLACK, 3, 0), LF_VERDICT_OFF_BOARD);
    cr_assert_eq(play(game, LF_POINT_BLACK, -1, 0), LF_VERDICT_OFF_BOARD);
    cr_assert_str_eq(position(game), "#.o/oo.");
    cr_assert_eq(lf_game_captured(game, LF_POINT_BLACK), 0);
    lf_game_free(game);
}

Test(game, sgf_has_the_start_later_setups_and_the_result) {
    lf_game *game = game_from("o../#../...", LF_KO_RULE_SIMPLE);
    play(game, LF_POINT_BLACK, 1, 0);
    ASSERT_OK(lf_game_set_point(game, 0, 1, LF_POINT_EMPTY, NULL));
    ASSERT_OK(lf_game_set_point(game, 2, 2, LF_POINT_WHITE, NULL));
    play(game, LF_POINT_WHITE, LF_PASS, LF_PASS);
    play(game, LF_POINT_BLACK, LF_PASS, LF_PASS);
    cr_expect_str_eq(sgf_of(game, -0.25),
                     "(;GM[1]FF[4]CA[UTF-8]SZ[3]KM[-0.25]RE[B+0.25]AB[ab]AW[aa]\n"
                     ";B[ba];AE[ab]AW[cc];W[];B[])\n");
    lf_game_free(game);
}

enum { TURNS = 600 };

static void compare_queries(lf_game *game, naive_game *naive) {
    uint8_t legal[NAIVE_POINTS];
    lf_point mover = lf_game_turn(game);
    ASSERT_OK(lf_game_legal_moves(game, mover, legal, NULL));
    for (int i = 0; i < naive->width * naive->height; i++) {
        lf_move move = {mover, i % naive->width, i / naive->width};
        bool is_legal = naive_play(naive, move) == LF_VERDICT_LEGAL;
        naive->count -= is_legal;
        if (legal[i] != is_legal || lf_game_point(game, move.x, move.y) != naive_now(naive)[i])
            cr_assert_fail("point %d differs", i);
    }
    cr_assert_eq(lf_game_score(game, 0.5), naive_area(naive, (int8_t *)legal) - 0.5);
}

static void compare_game(uint64_t seed, int verdicts[LF_VERDICT_SUPERKO + 1]) {
    rng random = {seed};
    static naive_game naive;
    naive.width = (int)rng_between(&random, 1, 6);
    naive.height = (int)rng_between(&random, 1, 6);
    naive.count = 1;
    bool superko = naive.superko = seed % 2;
    lf_goban *goban = NULL;
    lf_game *game = NULL;
    ASSERT_OK(lf_goban_create(&goban, naive.width, naive.height, NULL, NULL));
    ASSERT_OK(
        lf_game_create(&game, goban, superko ? LF_KO_RULE_POSITIONAL : LF_KO_RULE_SIMPLE, NULL));
    lf_goban_free(goban);
    char sgf[16 + 6 * TURNS];
    char *end = sgf + snprintf(sgf, sizeof sgf, "(;SZ[%d:%d]", naive.width, naive.height);

    for (int turn = 0; turn < TURNS; turn++) {
        lf_move move = {rng_between(&random, 0, 9) ? lf_game_turn(game) : LF_POINT_BLACK,
                        rng_between(&random, 0, naive.width - 1),
                        rng_between(&random, 0, naive.height - 1)};
        if (rng_between(&random, 0, 30) == 0) move.x = move.y = LF_PASS;
        if (turn % 7 == 0) {
            lf_game *original = game;
            ASSERT_OK(lf_game_copy(&game, original, NULL));
            lf_game_free(original);
        }
        lf_verdict verdict = play(game, move.colour, move.x, move.y);
        cr_assert_eq(verdict, naive_play(&naive, move), "seed %d, turn %d", (int)seed, turn);
        verdicts[verdict]++;
        if (verdict != LF_VERDICT_LEGAL) continue;
        end += snprintf(end, 7, ";%c[%c%c]", " BW"[move.colour],
                        move.x < 0 ? 't' : 'a' + (int)move.x, move.y < 0 ? 't' : 'a' + (int)move.y);

        const lf_groups *groups = NULL;
        ASSERT_OK(lf_game_goban(game, &goban, NULL));
        for (int i = 0; i < naive.width * naive.height; i++)
            if (lf_goban_point(goban, i % naive.width, i / naive.width) !=
                naive.boards[naive.count - 1][i])
                cr_assert_fail("seed %d, turn %d: the boards differ", (int)seed, turn);
        ASSERT_OK(lf_goban_groups(goban, &groups, NULL));
        cr_assert_null(go_find_fault(goban, groups), "seed %d, turn %d", (int)seed, turn);
    }

    /* Records take a faster path through the same moves. */
    char expected[64];
    snprintf(expected, sizeof expected, "%s", position(game));
    stpcpy(end, ")");
    cr_assert_str_eq(replayed(sgf, superko ? LF_RECORDS_SUPERKO : 0), expected, "seed %d",
                     (int)seed);
    cr_assert_str_eq(replayed(sgf_of(game, 0), 0), expected);
    do {
        if (naive.count % 5 == 1) compare_queries(game, &naive);
        naive.count--;
    } while (lf_game_undo(game));
    cr_assert_eq(naive.count, 0);
    lf_game_free(game);
}

Test(game, random_games_agree_with_the_plain_rules) {
    int verdicts[LF_VERDICT_SUPERKO + 1] = {0};
    for (uint64_t seed = 0; seed < 200; seed++)
        compare_game(seed, verdicts);
    for (lf_verdict verdict = LF_VERDICT_OCCUPIED; verdict <= LF_VERDICT_SUPERKO; verdict++)
        cr_assert_gt(verdicts[verdict], 20, "too few moves were %s", lf_verdict_name(verdict));
}
