#include <math.h>
#include <stdlib.h>

#include "support/gobans.h"

static lf_games *games_of(int64_t count, lf_games_rules rules, int threads, lf_kernel kernel) {
    lf_settings settings = {.threads = threads, .kernel = kernel};
    lf_games *games = NULL;
    ASSERT_OK(lf_games_create(&games, count, &rules, &settings, NULL));
    return games;
}

static lf_game *game_at(const char *picture) {
    lf_goban *goban = goban_from(picture);
    lf_game *game = NULL;
    ASSERT_OK(lf_game_create(&game, goban, LF_KO_RULE_SIMPLE, NULL));
    lf_goban_free(goban);
    return game;
}

/* The figures are libego's with uniform sampling, and the bounds four standard errors. Its own
 * biased sampling gives black 44.5% on 9x9. */
Test(games, playouts_have_the_published_length_and_winner) {
    static const struct {
        int side, count;
        double length, deviation, black_share;
    } known[] = {{9, 60000, 111.08, 16, 0.422}, {19, 6000, 455.45, 32, 0.461}};
    for (int i = 0; i < 2; i++) {
        int side = known[i].side;
        int count = known[i].count;
        lf_games_rules rules = {side, side, 7.5, .max_moves = 3 * side * side};
        lf_games *games = games_of(count, rules, 0, LF_KERNEL_AUTO);
        static double scores[60000];
        static int64_t lengths[60000];
        ASSERT_OK(lf_games_playouts(games, 1, scores, lengths, NULL, NULL));
        double length = -known[i].length;
        double share = -known[i].black_share;
        for (int game = 0; game < count; game++) {
            length += (double)lengths[game] / count;
            share += (double)(scores[game] > 0) / count;
        }
        cr_expect_lt(length * length * count, 16 * known[i].deviation * known[i].deviation);
        cr_expect_lt(share * share * count, 16 * 0.25);
        lf_games_free(games);
    }
}

Test(games, every_candidate_is_drawn_about_as_often) {
    enum { COUNT = 100000, POINTS = 25 };
    /* (0, 0) is an eye, and (4, 4) a suicide. */
    lf_game *start = game_at(".#.../##.../...../...oo/...o.");
    lf_games *games = games_of(COUNT, (lf_games_rules){5, 5, .start = start}, 0, LF_KERNEL_AUTO);
    static int64_t moves[COUNT];
    int drawn[POINTS + 1] = {0};
    lf_games_random_moves(games, 7, moves);
    for (int i = 0; i < COUNT; i++)
        drawn[moves[i]]++;
    for (int i = 0; i <= POINTS; i++) {
        bool is_candidate = i > 0 && i < 24 && lf_game_point(start, i % 5, i / 5) == LF_POINT_EMPTY;
        cr_expect(is_candidate ? abs(drawn[i] - COUNT / 17) < 300 : drawn[i] == 0, "point %d", i);
    }
    lf_games_free(games);
    lf_game_free(start);
}

Test(games, a_seed_gives_the_same_games_on_any_kernel_and_threads) {
    enum { COUNT = 1500 };
    static double scores[2][COUNT];
    for (lf_kernel kernel = LF_KERNEL_AUTO; lf_kernel_name(kernel); kernel++) {
        if (!lf_kernel_available(kernel)) continue;
        lf_games *games = games_of(COUNT, (lf_games_rules){11, 11}, 1 + (int)kernel, kernel);
        ASSERT_OK(lf_games_playouts(games, 5, scores[kernel > 0], NULL, NULL, NULL));
        if (kernel > 0) cr_expect_arr_eq(scores[1], scores[0], sizeof scores[0]);
        lf_games_free(games);
    }
}

Test(games, a_start_brings_its_turn_and_its_ko) {
    lf_game *start = game_at(".#o./#o.o/.#o.");
    ASSERT_OK(lf_game_play(start, (lf_move){LF_POINT_BLACK, 2, 1}, &(lf_verdict){0}, NULL));
    lf_games *games = games_of(2, (lf_games_rules){4, 3, .start = start}, 1, LF_KERNEL_AUTO);
    lf_game_free(start);
    lf_error error;
    cr_expect_eq(lf_games_play(games, (int64_t[]){12, 5}, NULL, NULL, &error), LF_ERROR_INPUT);
    cr_expect_str_eq(error.message, "game 1: move 5 is illegal: ko");
    ASSERT_OK(lf_games_play(games, (int64_t[]){12, 3}, NULL, NULL, NULL));
    lf_games_reset(games, (uint8_t[]){1, 0});
    uint8_t to_move[2];
    ASSERT_OK(lf_games_read(games, &(lf_games_arrays){.to_move = to_move}, NULL));
    cr_expect(to_move[0] == LF_POINT_WHITE && to_move[1] == LF_POINT_BLACK);
    lf_game *second = NULL;
    ASSERT_OK(lf_games_copy_game(games, 1, &second, NULL));
    cr_expect_str_eq(sgf_of(second, 0), "(;GM[1]FF[4]CA[UTF-8]SZ[4:3]KM[0]PL[W]AB[ba][ab][cb][bc]"
                                        "AW[ca][db][cc]\n;W[da])\n");
    lf_game_free(second);
    lf_games_free(games);
}

Test(games, senseless_rules_are_refused) {
    lf_game *dead = game_at("#o/o.");
    const struct {
        lf_games_rules rules;
        const char *message;
    } cases[] = {
        {{1, 9}, "games take boards of 2 to 25 points a side, not 1x9"},
        {{9, 26}, "games take boards of 2 to 25 points a side, not 9x26"},
        {{9, 9, NAN}, "komi must be a number from -10^9 to 10^9"},
        {{9, 9, .max_moves = 65536}, "a game can have at most 65535 moves"},
        {{9, 9, .reserved = {0, 0, 0, 1}}, "the rules' reserved words must be zero"},
        {{9, 9, .start = dead}, "the start is 2x2, and not 9x9"},
        {{2, 2, .start = dead}, "no game can go on from here: the group at (0, 0) has no liberty"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        lf_games *games = NULL;
        lf_error error;
        cr_expect_neq(lf_games_create(&games, 1, &cases[i].rules, NULL, &error), LF_OK);
        cr_expect_null(games);
        cr_expect_str_eq(error.message, cases[i].message);
    }
    lf_game_free(dead);
}

static bool refuse(void *user, const lf_progress *progress) {
    (void)user;
    return progress->activity != LF_ACTIVITY_PLAYING;
}

Test(games, playouts_can_be_cancelled) {
    lf_settings settings = {.threads = 1, .on_progress = refuse};
    lf_games *games = NULL;
    ASSERT_OK(lf_games_create(&games, 5000, &(lf_games_rules){3, 3}, &settings, NULL));
    cr_expect_eq(lf_games_playouts(games, 1, NULL, NULL, NULL, NULL), LF_CANCELLED);
    lf_games_free(games);
}
