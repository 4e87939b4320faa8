#include <stdio.h>

#include "support/gobans.h"
#include "support/naive_go.h"
#include "support/random.h"

enum { HISTORY = 3, PLANES = LF_TRAINING_PLANES + 2 * HISTORY, EVENTS = 300 };

/* Any move anywhere, with setup stones and branches among them. */
static void write_wild_game(char *text, rng *random, int width, int height, bool has_branches) {
    text += sprintf(text, "(;SZ[%d:%d]", width, height);
    int depth = 1;
    for (int i = 0; i < EVENTS; i++) {
        static const char *const names[] = {"B", "W", "B", "W", "B", "W", "B", "W", "AB", "AE"};
        int64_t branch = has_branches ? rng_between(random, 0, 20) : 2;
        text = stpcpy(text, branch == 0 ? "(" : branch == 1 && depth > 1 ? ")(" : "");
        depth += branch == 0;
        text += sprintf(text, ";%s[%c%c]", RNG_PICK(random, names),
                        'a' + (int)rng_between(random, 0, width - 1),
                        'a' + (int)rng_between(random, 0, height - 1));
    }
    memset(text, ')', (size_t)depth);
    text[depth] = '\0';
}

static int image_of(int point, int symmetry, int width, int height) {
    int place[2] = {point % width, point / width};
    int x = place[symmetry / 4];
    int y = place[1 - symmetry / 4];
    return (symmetry & 2 ? height - 1 - y : y) * width + (symmetry & 1 ? width - 1 - x : x);
}

static void compare_encoding(lf_records *records, naive_game *naive, lf_move move,
                             lf_encoding encoding) {
    static uint8_t expected[PLANES * NAIVE_POINTS];
    static uint8_t found[PLANES * NAIVE_POINTS];
    int width = naive->width;
    int points = width * naive->height;
    naive_planes(naive, move.colour, HISTORY, expected);
    lf_game *game = NULL;
    lf_move ko;
    ASSERT_OK(lf_records_copy_game(records, &game, NULL));
    if (lf_game_ko(game, &ko)) expected[5 * (int64_t)points + ko.y * width + ko.x] = 1;
    lf_game_free(game);

    int number = -1;
    ASSERT_OK(lf_records_encode(records, move, &encoding, found, &number, NULL));
    cr_assert_eq(number,
                 image_of((int)(move.y * width + move.x), encoding.symmetry, width, naive->height));
    for (int i = 0; i < PLANES * points; i++) {
        int at = image_of(i % points, encoding.symmetry, width, naive->height);
        int bit = encoding.packed
                      ? found[i / points * ((points + 7) / 8) + at / 8] >> (7 - at % 8) & 1
                      : found[i / points * points + at];
        if (bit != expected[i]) cr_assert_fail("plane %d, point %d", i / points, i % points);
    }
}

Test(training, planes_follow_wild_games_in_every_encoding) {
    static naive_game naive;
    static char text[EVENTS * 12];
    lf_records *records = NULL;
    ASSERT_OK(
        lf_records_create(&records, LF_RECORDS_VARIATIONS | LF_RECORDS_KEEP_MOVES, NULL, NULL));
    for (uint64_t seed = 0; seed < 120; seed++) {
        rng random = {seed};
        naive.width = (int)rng_between(&random, 1, 13);
        naive.height = seed % 3 ? naive.width : (int)rng_between(&random, 1, 13);
        write_wild_game(text, &random, naive.width, naive.height, seed % 2);
        ASSERT_OK(lf_records_open_bytes(records, text, strlen(text), "game", NULL));
        cr_assert(lf_records_next_game(records));
        for (lf_move move; lf_records_next_move(records, &move);) {
            lf_goban *goban = NULL;
            ASSERT_OK(lf_records_goban(records, &goban, NULL));
            naive.count = (int)lf_records_move_number(records);
            lf_goban_read_points(goban, naive_now(&naive));
            if (rng_between(&random, 0, 3) == 0) continue;
            int symmetry = (int)rng_between(&random, 0, naive.width == naive.height ? 7 : 3);
            compare_encoding(records, &naive, move,
                             (lf_encoding){HISTORY, symmetry, rng_between(&random, 0, 1)});
        }
        ASSERT_OK(lf_records_status(records, NULL));
    }
    lf_records_free(records);
}
