/* SGF and diagrams as they are really written. */
#include <stdio.h>

#include "core/bits.h"
#include "support/gobans.h"

static void expect_all(const char *const cases[][2], size_t count, unsigned flags) {
    for (size_t i = 0; i < count; i++)
        cr_expect_str_eq(replayed(cases[i][0], flags), cases[i][1], "got %s\nfor %s",
                         replayed(cases[i][0], flags), cases[i][0]);
}

Test(sgf, many_ways_to_write_one_game) {
    static const char *const games[] = {
        "(;SZ[3:1];B[aa];W[ca])",
        "\357\273\277 (\r\n ;GM[1] SZ [3:1]\r\n ; B [aa]\r\n;W[ c\na ] )\r\n",
        "(SZ[3:1];B[aa];W[ca])",
        "(;FileFormat[3]SiZe[3:1];Black[aa];White[ca])",
        "(;sz[3:1];b[aa];w[ca])",
        "(;B[aa]SZ[3:1];W[ca])",
        "(;;SZ[3:1];B[aa]W[ca];)",
        "(;SZ[3:1];B[];W[tt];B[pass];B[aa];W[ca])",
        "(;SZ[3:1]AB[ca:aa]AW[ca];AE[ba]AB[])",
        "(;SZ[3:1]AW[aa];B[aa]AE[aa];W[ca])",
        "(;SZ[3:1]C[a \\] ;W[ba\\] ) (; \\\\];B[aa]LB[aa:\\\\][ba:x];W[ca]BL[30]WR[1d]ABC[ba])",
        "(\\r\\n;SZ[3:1]\\r\\n;B[aa]\\r\\n;W[ca]\\r\\n)",
        "(;SZ[3:1]PB[Lee [9p]]PW[a]b];B[aa]C[guest [5k]: hi :] (see [1]) and [2][3] too];W[ca])",
        "(;gm[1]ff[4]sz[3:1]c[x];b[aa]c[y];w[ca])",
        "(;SZ[3:1](;B[aa](;W[ca])(;W[ba]))(;B[ba]))",
        "From: someone (see [1]) (Lee[9p]) (;p) (;-)\n) (;SZ[3:1];B[aa];W[ca]))\nThe end (really)",
    };
    for (size_t i = 0; i < LF_COUNT(games); i++) {
        cr_expect_str_eq(replayed(games[i], 0), "#.o", "got %s\nfor %s", replayed(games[i], 0),
                         games[i]);
        cr_expect_str_empty(last_warnings);
    }
}

Test(sgf, characters_whose_second_byte_is_a_backslash_or_a_bracket) {
    static const char *const properties[] = {
        "CA[Shift_JIS]C[\x95\\]",
        "C[\x95\\]CA[SJIS]",
        "C[\x95\\]",
        "CA[Shift_JIS]C[\x8d]\x8c\xcb]",
        "CA[Shift_JIS]C[\x8d]]",
        "C[\x8d]\x8c\xcb]",
        "C[\x8d]) x]",
        "CA[GBK]C[\xb5];W\xb5\\]",
        "CA[Big5]C[\xa5\\\xa4]\xb3\\]",
        /* A lone kana, escaped second bytes, Latin-1, and UTF-8 whatever it is called. */
        "CA[SJIS]C[\xb1]",
        "CA[SJIS]C[\x95\\\\]",
        "C[\x8d\\]x]",
        "CA[GBK]PB[ab\xb0]",
        "CA[ISO-8859-1]C[[Ren\xe9\\]\nBob[3d\\]]",
        "PB[Ren\xe9]",
        "C[\xe9\\] x]",
        "CA[GB2312]C[\xe6\xa3\x8b]",
        "C[\xe6\xa3\x8b\\];W[ba\\]]",
    };
    for (size_t i = 0; i < LF_COUNT(properties); i++) {
        char text[128];
        snprintf(text, sizeof text, "(;SZ[3:1]%s;B[aa];W[ca]C[x])", properties[i]);
        cr_expect_str_eq(replayed(text, 0), "#.o", "case %zu: %s", i, replayed(text, 0));
    }
}

Test(sgf, capitals_and_tt_on_large_boards) {
    const char *picture = replayed("(;SZ[52];B[ZA];W[tt])", 0);
    cr_assert_eq(strlen(picture), 52 * 53 - 1);
    cr_assert(picture[26 * 53 + 51] == '#' && picture[19 * 53 + 19] == 'o');
}

Test(sgf, illegal_moves_are_named_and_carried_out) {
    static const char *const cases[][2] = {
        {"(;SZ[4:3]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb];W[bb])", "2:ko .#o./#o.o/.#o."},
        {"(;SZ[4:3]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb];B[bb])", ".#o./###o/.#o."},
        {"(;SZ[3:2]AB[aa]AW[ab][bb][ca];W[];B[ba])", "2:suicide ..o/oo."},
        {"(;SZ[3:1];B[aa];W[aa];B[da])", "2:occupied 3:off board o.."},
        {"(;SZ[2:1]AB[aa]AW[ba])", "#o"},
        {"(;SZ[1])text(;SZ[2:1];W[aa]))(;SZ[1]AB[aa])", ". o. #"},
    };
    expect_all(cases, LF_COUNT(cases), 0);
}

Test(sgf, each_variation_starts_from_its_own_branch_point) {
    static const char *const cases[][2] = {
        {"(;SZ[3:1];B[aa](;W[ca])(;W[ca];B[ca])(;AW[ca];W[ca])(;W[aa]))",
         "3:occupied 2:occupied 2:occupied #.."},
        {"(;SZ[4:3]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb](;W[];W[bb])(;W[bb])(;B[aa];W[bb]))",
         "3:superko 2:ko .#o./#.#o/.#o."},
    };
    expect_all(cases, LF_COUNT(cases), LF_RECORDS_VARIATIONS | LF_RECORDS_SUPERKO);
}

Test(sgf, deep_nesting_and_long_values) {
    enum { DEPTH = 300000 };
    static char text[DEPTH * 8 + 64];
    char *end = stpcpy(text, "(;SZ[2:1]C[");
    end = stpcpy((char *)memset(end, '\n', DEPTH) + DEPTH, "]");
    for (int i = 0; i < DEPTH; i++)
        end = stpcpy(end, "(;B[]");
    end = stpcpy(end, ";W[aa];B[aa]");
    memset(end, ')', DEPTH + 1);
    cr_assert_str_eq(replayed(text, 0), "300002:occupied #.");
    cr_assert_str_eq(replayed(text, LF_RECORDS_VARIATIONS), "300002:occupied ..");
}

Test(sgf, damage_is_named_with_its_place) {
    static const char *const cases[][2] = {
        {"(;SZ[9]\n;B[aa]\n;W[bb]",
         "in:3:7: expected ')' to end the game, found the end of the file"},
        {"(;C[a\nb]\n;B[aa];C[cut", "in:3:9: this value has no closing ']'"},
        {"(;SZ[9];B[a])", "in:1:10: expected a point such as 'dd', or a pass, found 'a'"},
        {"(;AB[aa:b])",
         "in:1:5: expected a point such as 'dd', or a range such as 'aa:cc', found 'aa:b'"},
        {"(;SZ[53])", "in:1:5: expected a board size from 1 to 52, found '53'"},
        {"(;SZ[9];B[aa];SZ[13])", "in:1:17: the board's size changes within a game"},
        {"(;GM[3])", "in:1:5: expected a game of Go, which is GM[1], found '3'"},
        {"(;B[aa];W bb])", "in:1:11: expected '[' after a property's name, found 'b'"},
        {"(;SZ[1])(;?B[aa])", ". in:1:11: expected a property, ';', '(' or ')', found '?'"},
        {"#o\n", "in: no SGF game: one starts with '(;'"},
        {"", "in: the file is empty"},
    };
    expect_all(cases, LF_COUNT(cases), LF_RECORDS_SGF_ONLY);
}

Test(sgf, what_is_skipped_gets_a_warning) {
    cr_assert_str_eq(replayed("(;SZ[2:1]AB[aa][cc]);W[ba])", 0), "#.");
    cr_assert_str_eq(last_warnings,
                     "in: game 1: setup stones off the board are skipped\n"
                     "in:1:21: moves outside any game are skipped; is a bracket out of place?\n");
}

Test(diagram, many_ways_to_draw_one_board) {
    static const char *const cases[][2] = {
        {"#o#\n.#.\n", "#o#/.#."},
        {"\357\273\277\r\n # o # \r\n . # .", "#o#/.#."},
        {"XOX\n.X.\n", "#o#/.#."},
        {"B,W,B\n+,B,.\n", "#o#/.#."},
        {"# a ko\n#o# <= white (;B[aa]) is in atari\n# ko\n.#.  <=\n", "#o#/.#."},
        {"Problem 1\n#o#\n.#.\n\n\nProblem 2\no\n", "#o#/.#. o"},
        {"#o#\n.#\n", "in:2: this row has 2 cells, but the first row has 3"},
        {"#o#\n\n.?.\n", "#o# in:3:2: expected '#', 'o' or '.', found '?'"},
        {".#.\n#o# <- dead\n", "in:2:5: expected '#', 'o' or '.', found '<'"},
        {"# only words\n", "in: no diagram: only comments and empty lines"},
    };
    expect_all(cases, LF_COUNT(cases), 0);
}

/* A letter for each game: its number of moves, or x if it is damaged. */
static const char *outcomes(const char *text) {
    static char letters[16];
    lf_records *records = NULL;
    ASSERT_OK(lf_records_create(&records, 0, NULL, NULL));
    ASSERT_OK(lf_records_open_bytes(records, text, strlen(text), "in", NULL));
    memset(letters, 0, sizeof letters);
    for (char *letter = letters; letter + 1 < letters + sizeof letters; letter++) {
        bool is_found = lf_records_next_game(records);
        int moves = 0;
        for (lf_move move; lf_records_next_move(records, &move);)
            moves++;
        if (!lf_records_skip_damage(records) && !is_found) break;
        *letter = (char)(is_found ? '0' + moves : 'x');
    }
    ASSERT_OK(lf_records_status(records, NULL));
    lf_records_free(records);
    return letters;
}

Test(sgf, a_damaged_game_does_not_lose_the_rest) {
    static const char *const damaged[] = {"(;GM[1];B[a?];W[bb](;B[cc])(;B[dd]))",
                                          "(;GM[2];B[aa])",
                                          "(;GM[1];B[aa]!;W[bb])",
                                          "(;GM[1];B[aa];W[bb]\n",
                                          "(;GM[1];B[aa];W[b\n",
                                          "(;GM[1];B[aa]C[cut sh\n",
                                          "(;GM[1];B[aa]C[x] y;W[bb])",
                                          "(;GM[1];B[aa];W",
                                          "(;GM[1]SZ[9]\n",
                                          "(;PB[a];B[aa]C[x];Wbb];B[cc])",
                                          "(;SZ[9]KM[6.5]ABcc][dd];W[aa])"};
    for (size_t i = 0; i < LF_COUNT(damaged); i++) {
        char text[256];
        snprintf(text, sizeof text, "(;GM[1];B[aa])%s(;GM[1];B[aa];W[bb];B[cc])%s", damaged[i],
                 damaged[i]);
        cr_expect_str_eq(outcomes(text), "1x3x", "got %s for %s", outcomes(text), damaged[i]);
    }
    cr_expect_str_eq(outcomes("(;EV[a];B[aa]C[cut\n(;EV[b];B[cc])(;PB[c];B[dd]\n(;PB[d])"), "x1x0");
    cr_expect_str_eq(outcomes("(;GM[1];B[aa](;GM[1];W[bb])(;AP[x]W[cc]))(;B[aa]C[x]) :-]\n(;)"),
                     "210");
    cr_expect_str_eq(outcomes("(;B[?])(;B[aa])"), "x1");
}
