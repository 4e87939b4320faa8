#include <stdio.h>

/* RLE, plaintext, Life 1.0x, macrocell and gzip. */
#include <unistd.h>

#include "core/bits.h"
#include "support/engine_trials.h"
#include "support/worlds.h"

TestSuite(pattern_files, .init = enter_scratch_folder, .fini = remove_scratch_folder);

static void expect_rle(const char *text, const char *rle) {
    lf_world *world = world_from_text(text);
    cr_expect_str_eq(text_of(world, LF_FORMAT_RLE), rle, "got:\n%sfor:\n%s",
                     text_of(world, LF_FORMAT_RLE), text);
    lf_world_free(world);
}

Test(pattern_files, many_ways_to_write_a_glider) {
    static const char *const gliders[] = {
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "\357\273\277x=1,y=99,rule=23/3\r\nbo$2bo$3o",
        "X = 3, Y = 3, Rule = life\rb\ro$2\rb o$\r3o!\rgood bob 2008",
        "bo$2bo$3o!",
        "\302\240x\302\240= 3, y = 3, rule =\302\240B3/S23\302\240\nbo$\302\2402bo$3o!",
        "x = 3, y = 3, rule = B3/S23, bo$2bo$3o!",
        "x = 3,\ny = 3,\nrule =\nB3/S23\nbo$2bo$3o!",
        "#P 0 0\n.*\n..*\n***\n",
        "#r 23/3\nx = 3, y = 3\nbx$2by$3z$!",
        "x = 4, y = 3, rule = LifeHistory\n.A2B$2DC$AEA!",
        ".O\n..O\nOOO\n",
        ".*.\r\n..*\r\n***",
        "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
        "#Life 1.05\n#N\n#P 1 0\n*\n.*\n#P 0 2\n***\n",
        "[M2] (test)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
        "[M2]\n#R LifeHistory\n1 0 0 2 3\n1 0 0 1 1\n1 5 0 1 0\n2 0 0 1 0\n2 2 3 0 0\n3 0 4 0 5\n",
    };
    for (size_t i = 0; i < LF_COUNT(gliders); i++)
        expect_rle(gliders[i], "#CXRLE Pos=0,0 Gen=0\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
}

Test(pattern_files, a_title_above_the_header_is_a_comment) {
    expect_rle("Look at this!\n\nx = 2, y = 1\n2o!",
               "#CXRLE Pos=0,0 Gen=0\n#C Look at this!\nx = 2, y = 1, rule = B3/S23\n2o!\n");
}

Test(pattern_files, a_stray_record_of_a_checkpoint_is_dropped) {
    expect_rle("#C 1\n#C 2\n#C 3\n#C 4\n#C life-fast checkpoint: generation=7\nx = 1, y = 1\no!",
               "#CXRLE Pos=0,0 Gen=0\n#C 1\n#C 2\n#C 3\n#C 4\nx = 1, y = 1, rule = B3/S23\no!\n");
}

Test(pattern_files, position_generation_and_comments) {
    expect_rle("#N Two\n#CXRLE Pos=-70,5 Gen=12\n#O Someone\n#C a remark\nx = 1, y = 1\n130o5$b2o!",
               "#CXRLE Pos=-70,5 Gen=12\n#N Two\n#O Someone\n#C a remark\nx = 130, y = 6, rule = "
               "B3/S23\n130o5$b2o!\n");
    expect_rle("!Name: T\n!note\n.O\n\nOOO\n",
               "#CXRLE Pos=0,0 Gen=0\n#N T\n#C note\nx = 3, y = 3, rule = B3/S23\nbo2$3o!\n");
}

Test(pattern_files, a_count_of_any_size_may_lie_anywhere_in_a_long_line) {
    for (int zeros = 1; zeros < 300; zeros++) {
        char text[400];
        snprintf(text, sizeof text, "x = 1, y = 1\no%0*d12b10o98765432101bo!", zeros, 0);
        expect_rle(text, "#CXRLE Pos=0,0 Gen=0\nx = 98765432125, y = 1, rule = B3/S23\n"
                         "o12b10o98765432101bo!\n");
    }
}

Test(pattern_files, a_grid_has_the_pattern_in_its_middle_or_at_its_position) {
    static const char *const grids[][2] = {
        {"x = 99, y = 99, rule = B3:P5,2\n2o!", "##.../....."},
        {"x = 0, y = 0, rule = B3/S23:T5,2\n$b2o!", "...../.##.."},
        {"x = 1, y = 1, rule = B3/S23:P5,2\n2o!", "...../..##."},
        {"x = 1, y = 1, rule = B3/S23:P5,2\n5o!", "...../#####"},
        {"x = 2, y = 1, rule = B3/S23:P5,2\n2o!", "...../.##.."},
        {"#CXRLE Pos=-2,-1\nx = 2, y = 1, rule = B3/S23:T5,2\n2o!", "##.../....."}};
    for (size_t i = 0; i < LF_COUNT(grids); i++) {
        lf_world *world = world_from_text(grids[i][0]);
        cr_expect_str_eq(picture_of(world), grids[i][1]);
        lf_world_free(world);
    }
    lf_world *world = world_from_text("x = 4, y = 1\nbo$o!");
    ASSERT_OK(lf_world_set_edges(world, LF_EDGES_DEAD, NULL));
    cr_expect_str_eq(picture_of(world), ".#../#...");
    lf_world_free(world);
}

Test(pattern_files, everything_reads_back_plain_and_gzipped) {
    static const char *const names[] = {"a.rle",   "a.mc",     "a.pbm", "a.rle.gz",
                                        "a.mc.gz", "a.pbm.gz", "a.lif"};
    for (lf_edges edges = LF_EDGES_DEAD; edges <= LF_EDGES_INFINITE; edges++) {
        lf_world *world = random_world(701, 330, 1, NULL);
        ASSERT_OK(lf_world_set_edges(world, edges, NULL));
        ASSERT_OK(lf_world_set_rule(world, (lf_rule){0x48, 0x0c}, NULL));
        ASSERT_OK(lf_world_step(world, 33, NULL));
        for (size_t i = 0; i < LF_COUNT(names); i++) {
            lf_world *read = NULL;
            ASSERT_OK(lf_world_save(world, names[i], LF_FORMAT_AUTO, NULL));
            ASSERT_OK(lf_world_load(&read, names[i], LF_FORMAT_AUTO, NULL, NULL));
            cr_expect(have_same_cells(world, read), "%s, %s", names[i], lf_edges_name(edges));
            if (lf_world_format(read) != LF_FORMAT_LIFE106)
                cr_expect(lf_world_edges(read) == edges &&
                              lf_world_width(read) == lf_world_width(world) &&
                              lf_world_generation(read) == 33 && lf_world_rule(read).birth == 0x48,
                          "%s", names[i]);
            lf_world_free(read);
        }
        lf_world_free(world);
    }
    lf_world *read = NULL;
    lf_error error;
    cr_assert_eq(truncate("a.rle.gz", 5000), 0);
    cr_assert_eq(lf_world_load(&read, "a.rle.gz", LF_FORMAT_AUTO, NULL, &error), LF_ERROR_INPUT);
    cr_assert_str_eq(error.message, "a.rle.gz: cannot undo gzip: the file is cut short");
}

Test(pattern_files, refusals_name_their_cause) {
    static const char *const faults[][2] = {
        {"x = 1, y = 1, rule = 345/2/4\nD!", "in:2:1: a cell has state 4, but the rule has 4"},
        {"x = 1, y = 1, rule = /2/99\npo!", "in:2:2: expected a letter from A to X"},
        {"[M2]\n1 1 0 0 0\n#R /2/3\n2 1 0 0 0\n", "in:3: this rule must come before the nodes"},
        {"#MCell 4.20\n#GAME Margolus\n#L A\n", "in:2: the game 'Margolus' is not run"},
        {"#MCell 4.20\n#RULE 23/3\n#L A?\n", "in:3:5: expected a count"},
        {"[M2]\n#R WireWorld\n", "in:2: the rule 'WireWorld' is a rule table"},
        {"x = 9, y = 1, rule = B3/S23:P4,4\n9o!", "a pattern of 9x1 does not fit in a grid of 4x4"},
        {"x = 1, y = 1\no?o!", "in:2:2: expected a count, b, o, $ or !, found '?'"},
        {"x = 1, y = 1\n99999999999999999999o!", "a count is over 2^63"},
        {"x = 1, y = 1\n4611686018427387905bo!", "outside the range"},
        {"#CXRLE Pos=0,0\nx = 1, y = 1, rule = B3/S23:T8,8\nobob2obo!",
         "in:3:6: the pattern does not fit"},
        {"x = 1, y = 1\n1000000000000000000o!", "of memory"},
        {"[M2]\n*$\n4 1 2 0 0\n", "in:3: node 2 is not defined before this line"},
        {"[M2]\n*$\n5 1 0 0 0\n", "in:3: node 1 is not half the size of this one"},
        {"!Name: g\n.O\nOO0\n", "in:3:3: expected '.', 'O' or '*', found '0'"},
        {"x = 1, y = 1, rule =\nWireWorld\no!", "is a rule table"},
        {"#C first\n#Life 1.06\n1 1 1\n", "in:3: expected x and y"},
        {"#Life 1.06\n1 x\n", "in:2: expected x and y"},
    };
    for (size_t i = 0; i < LF_COUNT(faults); i++)
        cr_expect_not_null(strstr(error_from_text(faults[i][0]), faults[i][1]), "got: %s",
                           error_from_text(faults[i][0]));
}

Test(pattern_files, plaintext_with_a_long_dead_start_reads_back) {
    lf_world *world = NULL;
    lf_world *read = NULL;
    ASSERT_OK(lf_world_create(&world, 400, 400, NULL, NULL));
    ASSERT_OK(lf_world_set_cell(world, 7, 300, true, NULL));
    ASSERT_OK(lf_world_save(world, "out", LF_FORMAT_CELLS, NULL));
    ASSERT_OK(lf_world_load(&read, "out", LF_FORMAT_AUTO, NULL, NULL));
    cr_assert(have_same_cells(world, read));
    lf_world_free(read);
    lf_world_free(world);
}

Test(pattern_files, a_tiny_macrocell_is_not_kept_as_a_tree) {
    lf_world *world = world_from_text("[M2]\n.*$..*$***$\n4 0 0 0 1\n");
    cr_expect_eq(lf_world_engine(world), LF_ENGINE_TILES);
    cr_expect_eq(lf_world_population(world), 5);
    cr_expect(lf_world_cell(world, 1, 1));
    lf_world_free(world);
}

static void expect_rule(const char *text, const char *expected, const char *warning) {
    lf_world *world = world_from_text(text);
    lf_automaton *automaton = NULL;
    ASSERT_OK(lf_world_automaton(world, &automaton, NULL));
    cr_expect_str_eq(lf_automaton_text(automaton), expected, "for %s", text);
    cr_expect(warning ? strstr(last_warnings, warning) != NULL : !last_warnings[0],
              "warned '%s' for %s", last_warnings, text);
    cr_expect_eq(lf_world_population(world), 1);
    lf_automaton_free(automaton);
    lf_world_free(world);
}

Test(pattern_files, a_rule_is_never_dropped_in_silence) {
    expect_rule("x = 1, y = 1, rules = B2/S23\no!", "B2/S23", NULL);
    expect_rule("x=1,y=1,RULE=b2/23:t30+0,20\no!", "B2/S23:T30,20", NULL);
    expect_rule("x = 1, y = 1, rule = B2/S23:P3,4, colour = green\no!", "B2/S23:P3,4",
                "'colour = green'");
    expect_rule("x = 1, y = 1, h = 5, rule = B2 / S23 (a variant)\no!", "B2/S23", "'(a variant)'");
    expect_rule("x = 1, y = 1, rule = B36/S23 HighLife\no!", "B36/S23", "'HighLife'");
    expect_rule("x = 3, y = 1, rule = LifeSuper\nBpAD!", "B3/S23", NULL);
    expect_rule("x = 2, y = 1, rule = LifeSuper\nAF!", "B3/S23", "state 6");
    expect_rule("x = 1, y = 1, rule = B2/S34 H\no!", "B2/S34H", NULL);
    expect_rule("x = 1, y = 1, rule = MAPAAD//w==\no!", "MAPAAD//w", NULL);
    expect_rule("#Life 1.05\n#R23/36\n#P 0 0\n*\n", "B36/S23", NULL);
    expect_rule("#Rule: B36/S23\nx = 1, y = 1\no!", "B36/S23", NULL);
    expect_rule("#R 10 10\n#Random soup\nx = 1, y = 1\no!", "B3/S23", NULL);
    expect_rule("rule = B36/S23\nx = 1, y = 1\no!", "B36/S23", NULL);
    expect_rule("#R HighLife\nx = 1, y = 1\no!", "B36/S23", NULL);
    expect_rule("#R23/36\n#P 0 0\n.*\n", "B36/S23", NULL);
    expect_rule("#R 23/36\n.*\n", "B36/S23", NULL);
    expect_rule("x = 1, y = 1, rule = B36 S23 a glider\no!", "B36/S23", "'a glider'");
    expect_rule("x = 1, y = 1, rule = B36/S23 // p4\no!", "B36/S23", "'// p4'");
    static const char *const doubtful[] = {"b36s23",
                                           "rul = B2/S23",
                                           "B2/S23",
                                           "rule: Seeds",
                                           "rule = Life without death",
                                           "rule = B3/S2,3",
                                           "rule = B2, rule = B3"};
    for (size_t i = 0; i < LF_COUNT(doubtful); i++) {
        char text[80];
        snprintf(text, sizeof text, "x = 1, y = 1, %s\no!", doubtful[i]);
        cr_expect_not_null(strstr(error_from_text(text), "rule"));
    }
}

static bool seems_cut_short(const char *text) {
    lf_world_free(world_from_text(text));
    return strstr(last_warnings, "may be cut short") != NULL;
}

Test(pattern_files, one_that_is_cut_short_gets_a_warning) {
    cr_expect(seems_cut_short("x = 3, y = 3\nbo$2bo$"));
    cr_expect(seems_cut_short("x = 3, y = 1\n2o"));
    cr_expect(seems_cut_short("x = 3, y = 1\n3o\nA blinker"));
    cr_expect(seems_cut_short("x = 3, y = 3\n"));
    cr_expect_not(seems_cut_short("x = 3, y = 3\nbo$2bo$3o"));
    cr_expect_not(seems_cut_short("x = 9, y = 9\nbo$2bo$3o!"));
    cr_expect(seems_cut_short("[M2]\n*$\n4 0 0 0 1\n.*$\n4 3 0 0 0\n"));
    cr_expect_not(seems_cut_short("[M2]\n*$\n4 0 0 0 1\n.*$\n4 3 0 0 0\n5 2 4 4 0\n"));
}

Test(pattern_files, a_bare_list_of_coordinates) {
    static const char *const lists[] = {"2 -1\n3 0\n", "x,y\n2,-1\n3,0\n",
                                        "# two cells\n(2, -1),\n(3, 0)\n", "2\t-1\r\n3\t0"};
    for (size_t i = 0; i < LF_COUNT(lists); i++)
        expect_rle(lists[i],
                   i == 2
                       ? "#CXRLE Pos=2,-1 Gen=0\n#C two cells\nx = 2, y = 2, rule = B3/S23\no$bo!\n"
                       : "#CXRLE Pos=2,-1 Gen=0\nx = 2, y = 2, rule = B3/S23\no$bo!\n");
    cr_expect_str_eq(error_from_text("0 1\n2 0\n"),
                     "in:2:1: expected 0 or 1, found '2'; if the lines are x and y, give "
                     "--input-format life106");
    cr_expect_not_null(strstr(error_from_text("0000 0100\n0000 0010\n"), "expected 0 or 1"));
    lf_world_free(world_from_text("20 20\n1 2\n2 2\n"));
    cr_expect_not_null(strstr(last_warnings, "if it is the grid's size"));
}
