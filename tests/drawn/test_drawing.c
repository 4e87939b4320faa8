/* Frames, marks and size lines, as people draw them. */
#include <stdio.h>
#include <stdlib.h>

#include "core/bits.h"
#include "support/gobans.h"
#include "support/random.h"
#include "support/worlds.h"

static void expect_grid(const char *text, const char *picture, bool warns) {
    lf_world *world = world_from_text(text);
    cr_expect_str_eq(picture_of(world), picture, "%s from:\n%s", picture_of(world), text);
    cr_expect_eq(last_warnings[0] != '\0', warns, "warned '%s' for:\n%s", last_warnings, text);
    lf_world_free(world);
}

TestSuite(drawing, .init = enter_scratch_folder, .fini = remove_scratch_folder);

Test(drawing, any_two_marks_in_any_frame) {
    static const char *const marks[][2] = {{".", "#"}, {".", "X"}, {".", "x"}, {"-", "X"},
                                           {"-", "*"}, {"_", "@"}, {"-", "#"}, {" ", "#"},
                                           {" ", "X"}, {"·", "●"}, {"□", "■"}, {"-", "+"}};
    static const char *const frames[][4] = {{"", "", "", ""},
                                            {"+--+\n", "|", "|", "+--+\n"},
                                            {"┌──┐\n", "│", "│", "└──┘\n"},
                                            {"```\n", "", "", "```\n"}};
    rng random = {1};
    for (int trial = 0; trial < 2000; trial++) {
        const char *const *mark = RNG_PICK(&random, marks);
        const char *const *frame = RNG_PICK(&random, frames);
        const char *gap = mark[0][0] != ' ' && trial % 2 ? " " : "";
        int width = (int)rng_between(&random, 3, 70);
        int height = (int)rng_between(&random, 2, 5);
        char text[2048];
        char picture[512];
        char *end = text;
        if (trial % 3 == 0)
            end += snprintf(text, 32, trial % 2 ? "%d %d\n" : "%d\n%d\n", height, width);
        end = stpcpy(end, frame[0]);
        for (int y = 0; y < height; y++) {
            end = stpcpy(end, frame[1]);
            for (int x = 0; x < width; x++) {
                /* Three cells are fixed, to leave no doubt about the marks. */
                bool alive = y == 1 && x < 3 ? x > 0 : rng_next(&random) % 3 == 0;
                picture[y * (width + 1) + x] = alive ? '#' : '.';
                end = stpcpy(stpcpy(end, x ? gap : ""), mark[alive]);
            }
            picture[y * (width + 1) + width] = y + 1 < height ? '/' : '\0';
            end = stpcpy(stpcpy(end, frame[2]), "\n");
        }
        stpcpy(end, frame[3]);
        expect_grid(text, picture, false);
    }
}

Test(drawing, spaces_are_cells_where_no_mark_is) {
    expect_grid(" ##\n## \n", ".##/##.", false);
    expect_grid("   \n###\n   \n", ".../###/...", false);
    expect_grid("# A glider\n #\n  #\n###\n", ".#./..#/###", false);
    expect_grid("\n##\n\n  #\n\n", "##./.../..#", false);
    expect_grid("  X\n  X\n", "..#/..#", false);
    expect_grid("3 4\n\n ##\n\n", "..../.##./....", false);
    expect_grid("-----\n| # |\n|## |\n-----\n", ".#./##.", false);
    expect_grid("===\n.X.\nXX.\n===\n", ".#./##.", true);
    expect_grid("----\n##\n", "##", true);
    expect_grid("XX\nXX\n    \n", "##/##", false);
    expect_grid("# #\n# #\n", "##/##", true);
    expect_grid("Blinker\n   \nXXX\n   \n", ".../###/...", true);
}

Test(drawing, a_size_line_in_either_order) {
    static const char *const texts[] = {"2 3\n0 1 0\n1 1 0\n", "3,2\n010\n110\n",
                                        "3\n2\n\n.#.\n##.\n", "3x2\n.*.\n**.\n",
                                        "# rows\n2\n# columns\n3\n-X-\nXX-\n"};
    for (size_t i = 0; i < LF_COUNT(texts); i++)
        expect_grid(texts[i], ".#./##.", false);
    expect_grid("Generation 1:\n2 3\n.*.\n**.\n", ".#./##.", true);
    expect_grid("2\n3\n-X-\nXX-\n\nDrawn for the second lesson.\n", ".#./##.", true);
    expect_grid("2\n01\n10\n", ".#/#.", false);
    expect_grid("1\n10\n0100000001\n", ".#.......#", false);
    expect_grid("1\n1\n0\n", "#/#/.", false);
    expect_grid("10\n10\n01\n", "#./#./.#", false);
}

Test(drawing, the_live_mark_may_come_late) {
    enum { DOTS = 50000 };
    static char text[3 * DOTS + 8];
    char *end = text;
    for (int i = 0; i < DOTS; i++)
        end = stpcpy(end, "..\n");
    stpcpy(end, "X.\n");
    lf_world *world = world_from_text(text);
    cr_expect(lf_world_cell(world, 0, DOTS) && lf_world_population(world) == 1);
    lf_world_free(world);
    stpcpy(end, "Xo\n");
    cr_expect_str_eq(error_from_text(text), "in:50001:2: expected '.' or 'X', found 'o'");
}

Test(drawing, the_telling_marks_may_come_late) {
    enum { SIDE = 300 };
    static char text[SIDE * (SIDE + 1) + 1];
    for (int stars = 0; stars < 2; stars++) {
        memset(text, stars ? 'o' : ' ', sizeof text - 1);
        for (int y = 1; y <= SIDE; y++)
            text[y * (SIDE + 1) - 1] = '\n';
        memset(text + sizeof text - 4, stars ? '*' : '#', 2);
        if (stars) {
            cr_expect_not_null(strstr(error_from_text(text), "either could be the live one"));
            continue;
        }
        lf_world *world = world_from_text(text);
        cr_expect(lf_world_height(world) == SIDE && lf_world_cell(world, SIDE - 1, SIDE - 1));
        lf_world_free(world);
    }
}

Test(drawing, stars_lie_on_the_plane_however_they_are_spaced) {
    static const char *const texts[] = {".*.\n**.\n", ". * .\n* * .\n", " *\n**\n",
                                        "!Name: a\n O\nOO\n", "Title\n.*.\n**.\n"};
    for (size_t i = 0; i < LF_COUNT(texts); i++) {
        lf_world *world = world_from_text(texts[i]);
        cr_expect_str_eq(text_of(world, LF_FORMAT_ASCII), ".#\n##\n", "for:\n%s", texts[i]);
        cr_expect_eq(lf_world_edges(world), LF_EDGES_INFINITE);
        lf_world_free(world);
    }
}

Test(drawing, doubt_is_an_error_that_says_how_to_settle_it) {
    static const char *const faults[][2] = {
        {"ooo\no*o\n", "in:1: the grid has only 'o' and '*', and either could be the live one; "
                       "write each dead cell as '.'"},
        {"!Name: a\nXO\nOX\nXO\n", "in:2: the grid has only 'X' and 'O', and either could be the "
                                   "live one; write each dead cell as '.'"},
        {"X   X\n  X  \n", "in:1: a space here could be a gap between cells or a cell itself; "
                           "write each dead cell as '.'"},
        {"3 3\n0 1 0\n1 1 0\n",
         "in:1: this looks like a size of 3 by 3, but the grid below has 2 rows of 3"},
        {"X.X\n.x.\nX..\n", "in:2:2: expected '.' or 'X', found 'x'"},
        {"|.#|\n|#?|\n", "in:2:3: expected '.' or '#', found '?'"},
        {"|.#|\n.#\n|#.|\n", "in:2:1: these cells lie outside the grid's frame"},
        {"#X#\n.X.\n.X.\n", "in:1:1: expected '.' or 'X', found '#'"},
        {"| |X|\n|X|X|\n", "in:1:4: these cells lie outside the grid's frame"},
        {"3 .#\n2 #.\n", "in:1: the grid is cut short: it has only rows 3 to 2"},
        {"  A B C\n1 . #\n", "in:2: 3 columns are named, but this row has 2"},
        {"1 .#\n3 #.\n", "in:2: row 3 follows row 1"},
        {"Hello world!",
         "in:1:1: this is not a Life pattern: expected a count, b, o, $ or !, found 'H'"},
        {"Hello world.", "in:1:1: this is not a Life pattern: expected 0 or 1, found 'Hello'"},
    };
    for (size_t i = 0; i < LF_COUNT(faults); i++)
        cr_expect_str_eq(error_from_text(faults[i][0]), faults[i][1], "got: %s\nfor:\n%s",
                         error_from_text(faults[i][0]), faults[i][0]);
}

Test(drawing, go_boards_as_programs_and_wikis_print_them) {
    static const char *const boards[] = {
        " BW\nB  \n",
        "-XO\nX--\n",
        "$$ Ko\n$$ +---+\n$$ |aXO|\n$$ |Xab|\n$$ +---+\n\nBlack is to play.\n",
        "$$ A caption\n$$ -------\n$$ | , X O |\n$$ | B a . |\n$$ -------\n",
        "$$W\n$$ +-----+\n$$ | . 2 1 |\n$$ | X . . |\n$$ +-----+\n$$ [a|a link]\n",
        "= \n   A B C\n 2 . X O 2     WHITE (O) has captured 0 stones\n 1 X + . 1\n   A B C\n\n= "
        "\n\n",
        "= MoveNum: 3 HASH: 0A\n   A B C\n 2 . X1O2\n 1 X3. .\nNext player: White\nRules: "
        "{\"ko\":\"SIMPLE\"}\nB stones captured: 0\n",
        "   a b c\n 2 . X(O)2\n 1 X . . 1\n   a b c\n",
        "     A B C\n   +-------+\n 2 | . X O)|\n 1 | X . . |\n   +-------+\n",
    };
    for (size_t i = 0; i < LF_COUNT(boards); i++) {
        const char *picture = replayed(boards[i], 0);
        cr_expect_str_eq(picture, ".#o/#..", "got %s\nfor:\n%s", picture, boards[i]);
    }
    cr_expect_str_eq(replayed("\n    ##\n    #o\n    ", 0), "##/#o");
    cr_expect_str_eq(replayed("$$ | . X\n$$ | O .\n", 0), ".#/o.");
    cr_expect_not_null(strstr(last_warnings, "a side without a border"));
}
