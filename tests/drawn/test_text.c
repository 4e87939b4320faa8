/* Matrix, ascii and json, as people save and mistype them. */
#include <stdio.h>

#include "core/bits.h"
#include "support/worlds.h"

static void expect_grid(const char *text, const char *picture, const char *warnings) {
    lf_world *world = world_from_text(text);
    cr_expect_str_eq(picture_of(world), picture, "%s from:\n%s", picture_of(world), text);
    cr_expect_str_eq(last_warnings, warnings, "warned %s for:\n%s", last_warnings, text);
    lf_world_free(world);
}

Test(text, every_way_to_save_one_grid) {
    static const char *const saved[] = {
        "0 1 0\n1 1 0\n",
        "0 1 0\r\n1 1 0\r\n",
        "0 1 0\r1 1 0\r",
        "\t0\t1\t0\n\t1\t1\t0\n",
        "\342\200\2340\342\200\235,1,0\n#0,0,0\n1,1,0",
        "\357\273\2770 1 0\n1 1 0",
        "0\t1\t0\n1\t1\t0\n",
        "0,1,0\n1,1,0\n,,\n",
        "0, 1, 0,\n1, 1, 0,\n",
        "0;1;0\n1;1;0\n",
        "010\n110\n",
        "\"0\",\"1\",\"0\"\n'1','1','0'\n",
        "\"0 1 0\"\n\"1 1 0\"\n",
        "  0  1  0 \n\t1 1\302\2400\t\n",
        "\n \n0 1 0\n1 1 0\n\n\n\x1a",
        "# a comment\n###\n0 1 0 # first\n  # more\n1 1 0\n#",
        "0.000000000000000000e+00 1.000000000000000000e+00 -0.000000000000000000e+00\n1.0 1. 0\n",
        "0,00;1,00;0,00\n1,00;1,00;0,00\n",
        "FALSE,TRUE,FALSE\nTrue,true,False\n",
        ".#.\n##.\n",
        ". # .\r\n# # .",
        "# A comment, with words.\n.#.\n##.\n",
        "[[0, 1, 0], [1, 1, 0]]",
        "# from Python\n[\r\n  [0, 1, 0,],\r\n  [True, 1.0, false],\r\n]\r\n",
        "```\n0 1 0\n1 1 0\n```\n",
        "```json\n// rows\n[[0, 1, 0], [1, 1, 0]]\n```\n",
        "[[0 1 0]\n [1 1 0]]\n",
        "[[\"0\",\"1\",\"0\"],[\"1\",\"1\",\"0\"]]",
    };
    for (size_t i = 0; i < LF_COUNT(saved); i++)
        expect_grid(saved[i], ".#./##.", "");
}

Test(text, single_rows_and_columns) {
    expect_grid("1", "#", "");
    expect_grid("0\n1\n", "./#", "");
    expect_grid("1.0\n0.0\n", "#/.", "");
    expect_grid("10\n01\n", "#./.#", "");
    expect_grid("###\n", "###", "");
    expect_grid("#\n.\n", "#/.", "");
    expect_grid("# # #\n# . #\n", "###/#.#", "");
}

Test(text, utf16_of_either_order_with_or_without_a_mark) {
    /* A comment with a character outside the basic plane, then the rows. */
    static const uint16_t units[] = {0xfeff, '#', ' ',  0xd83d, 0xde00, '\r', '\n', '0',
                                     ' ',    '1', '\r', '\n',   '1',    0xa0, '1'};
    for (int form = 0; form < 4; form++) {
        uint8_t bytes[sizeof units];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (uint8_t)(units[i / 2] >> ((i + (size_t)form) % 2 * 8));
        size_t skipped = (size_t)form & 2;
        lf_world *world = world_from_bytes(bytes + skipped, sizeof bytes - skipped);
        cr_expect_str_eq(picture_of(world), ".#/##");
        lf_world_free(world);
    }
}

Test(text, a_title_is_skipped_with_a_warning) {
    static const char *const titles[] = {
        "My glider", "Generation 0", "a,b,c",      "c0,c1,c2",       "Glider",          "sep=;",
        "[glider]",  "-----",        "10x10 grid", "Test 1 - 10x10", "[2024-01-01] run"};
    for (size_t i = 0; i < LF_COUNT(titles); i++) {
        char text[64];
        snprintf(text, sizeof text, "%s\n\n0 1 0\n1 1 0\n", titles[i]);
        expect_grid(text, ".#./##.",
                    "in:1: this line is not a row of 0 or 1, so it is skipped as a title\n");
    }
    expect_grid("Glider\n.#.\n##.\n", ".#./##.",
                "in:1: this line is not a row of '.' or '#', so it is skipped as a title\n");
}

Test(text, a_gap_that_may_part_two_grids_gets_a_warning) {
    expect_grid("01\n10\n\n11\n00\n", ".#/#./##/..",
                "in:3: empty lines between rows are skipped: this is read as one grid\n");
}

Test(text, a_row_of_empty_cells_gets_that_warning_too) {
    expect_grid("0,1\n,\n1,0\n", ".#/#.",
                "in:2: empty lines between rows are skipped: this is read as one grid\n");
}

Test(text, faults_are_named_with_their_place) {
    static const char *const faults[][2] = {
        {"0 1 0 1\n0 1 0 1\n0 1 0 2\n", "in:3:7: expected 0 or 1, found '2'"},
        {"0 1 0\r\n0 1\r\n", "in:2: this row has 2 cells, but the first row has 3"},
        {"0\n0 1\n", "in:2: this row has 2 cells, but the first row has 1"},
        {"0 1 0\n0 10 1\n", "in:2:3: expected 0 or 1, found '10'"},
        {"0 1 0\n0 0.5 1\n", "in:2:3: expected 0 or 1, found '0.5'"},
        {"0 1 0\n0 -1 1\n", "in:2:3: expected 0 or 1, found '-1'"},
        {"0 1 0\n0 1e1 1\n", "in:2:3: expected 0 or 1, found '1e1'"},
        {"0,1,0\n0,,1\n", "in:2:3: expected 0 or 1, found an empty cell"},
        {"010\n0\xc3\xa9"
         "1\n",
         "in:2:2: expected 0 or 1, found '\xc3\xa9'"},
        {"0 1\n\033[2J 1\n", "in:2:1: expected 0 or 1, found '?[2J'"},
        {"0 1 0\n0 1 0\nThe end\n", "in:3:1: expected 0 or 1, found 'The'"},
        /* A typo in the first row is no title. */
        {"0 x 0\n1 1 0\n", "in:1:3: expected 0 or 1, found 'x'"},
        {"O 1 O\n1 1 0\n", "in:1:1: expected 0 or 1, found 'O'"},
        {"O O O\n1 1 0\n", "in:1:1: expected 0 or 1, found 'O'"},
        {"0 one 0\n1 1 0\n", "in:1:3: expected 0 or 1, found 'one'"},
        {"2 2 2\n1 1 0\n", "in:1:1: expected 0 or 1, found '2'"},
        {"0 1 0 top row here\n1 1 0\n", "in:1:7: expected 0 or 1, found 'top'"},
        {"0 1x0\n1 1 0\n", "in:1:3: expected 0 or 1, found '1x0'"},
        {"oo1\n110\n", "in:1:1: expected 0 or 1, found 'o'"},
        {"#N/A,1,0\n1,1,0\n", "in:1:1: expected 0 or 1, found '#N/A'"},
        {"01OOO\n01000\n", "in:1:3: expected 0 or 1, found 'O'"},
        {"nan,nan,1.0\n0,1,0\n", "in:1:1: expected 0 or 1, found 'nan'"},
        {"***\n.#.\n", "in:1:1: expected '.' or '#', found '*'"},
        /* Nor is a bad row a comment, or an empty cell a wide gap. */
        {".#.\n#oo\n.#.\n", "in:2:2: expected '.' or '#', found 'o'"},
        {". # .\n# x x\n", "in:2:3: expected '.' or '#', found 'x'"},
        {"0,1,0\n#####,1,0\n", "in:2:1: expected 0 or 1, found '#####'"},
        {"1\t0\t\t1\n", "in:1:5: expected 0 or 1, found an empty cell"},
        {"1\t\t\n\t1\t\n", "in:2:1: expected 0 or 1, found an empty cell"},
        {"x\n1\n", "in:1:1: expected 0 or 1, found 'x'"},
        {"##x\n.#.\n", "in:1:3: expected '.' or '#', found 'x'"},
        {".#.\n.O.\n", "in:2:2: expected '.' or '#', found 'O'"},
        {"[[0, 1],\n [1]]", "in:2:2: this row has 1 cell, but the first row has 2"},
        {"[[0, 2]]", "in:1:6: expected 0 or 1, found '2'"},
        {"[[0,,1]]", "in:1:5: expected 0, 1 or ']', found ','"},
        {"[[0, 1], [1, 0]",
         "in:1:16: expected '[' to start a row, or ']', found the end of the file"},
        {"[0, 1]", "in:1:2: expected '[' to start a row, or ']', found '0'"},
        {"[[1]] [[0]]", "in:1:7: expected nothing after the grid, found '['"},
        {"[[]]", "in:1:2: this row has no cells"},
        {"[]", "in: the list has no rows"},
        {"", "in: the file is empty"},
        {"\xef\xbb\xbf \r\n\n", "in: the file is empty"},
        {"# nothing here\n", "in: no grid: only comments and empty lines"},
    };
    for (size_t i = 0; i < LF_COUNT(faults); i++)
        cr_expect_str_eq(error_from_text(faults[i][0]), faults[i][1], "got: %s\nfor:\n%s",
                         error_from_text(faults[i][0]), faults[i][0]);
    cr_expect_str_eq(error_from_bytes("\x89PNG\r\n\x1a\n\0\0", 10),
                     "in: this is a binary file, not text");
}

Test(text, a_crlf_split_between_two_reads_is_one_line_end) {
    enum { ROWS = 100000 };
    static char text[3 + ROWS * 3 + 2];
    for (int offset = 0; offset < 3; offset++) {
        char *end = text + snprintf(text, 4, "%*s", offset, "");
        for (int i = 0; i < ROWS; i++)
            end = stpcpy(end, "1\r\n");
        stpcpy(end, "2");
        cr_expect_str_eq(error_from_text(text), "in:100001:1: expected 0 or 1, found '2'");
    }
}
