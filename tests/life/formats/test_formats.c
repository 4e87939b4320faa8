/* What each format writes, and that it reads back. */
#include "core/bits.h"
#include "support/worlds.h"

TestSuite(formats, .init = enter_scratch_folder, .fini = remove_scratch_folder);

Test(formats, exact_output) {
    lf_world *world = world_from_text("0 1 0\n1 0 1\n");
    cr_expect_str_eq(text_of(world, LF_FORMAT_MATRIX), "0 1 0\n1 0 1\n");
    cr_expect_str_eq(text_of(world, LF_FORMAT_ASCII), ".#.\n#.#\n");
    cr_expect_str_eq(text_of(world, LF_FORMAT_JSON), "[[0, 1, 0], [1, 0, 1]]\n");
    cr_expect_str_eq(text_of(world, LF_FORMAT_PBM),
                     "P4\n# life-fast generation=0 rule=B3/S23 edges=dead\n3 2\n\x40\xa0");
    lf_world_free(world);
}

Test(formats, rle_counts_from_the_middle) {
    lf_world *world = world_from_text("......\n.##..#\n......\n......\n..###.\n");
    cr_expect_str_eq(text_of(world, LF_FORMAT_RLE),
                     "#CXRLE Pos=-2,-1 Gen=0\nx = 5, y = 4, rule = B3/S23:P6,5\n2o2bo3$b3o!\n");
    ASSERT_OK(lf_world_set_edges(world, LF_EDGES_WRAP, NULL));
    ASSERT_OK(lf_world_set_rule(world, (lf_rule){0, 0}, NULL));
    ASSERT_OK(lf_world_step(world, 7, NULL));
    cr_expect_str_eq(text_of(world, LF_FORMAT_RLE),
                     "#CXRLE Pos=0,0 Gen=7\nx = 0, y = 0, rule = B/S:T6,5\n!\n");
    lf_world_free(world);
}

Test(formats, rle_lines_are_at_most_70_long) {
    lf_world *world = random_world(300, 20, 1, NULL);
    for (const char *line = text_of(world, LF_FORMAT_RLE); *line; line = strchr(line, '\n') + 1)
        cr_assert_leq(strcspn(line, "\n"), 70);
    lf_world_free(world);
}

Test(formats, grids_of_many_shapes_read_back) {
    static const int64_t sizes[][2] = {{1, 1},    {1, 300},    {7, 3},    {63, 2},
                                       {64, 2},   {65, 2},     {128, 5},  {4096, 2},
                                       {4097, 2}, {200001, 3}, {900, 900}};
    for (size_t i = 0; i < LF_COUNT(sizes); i++) {
        lf_world *world = random_world(sizes[i][0], sizes[i][1], i, NULL);
        for (lf_format format = LF_FORMAT_MATRIX; format <= LF_FORMAT_PBM; format++) {
            lf_world *read = NULL;
            ASSERT_OK(lf_world_save(world, "grid", format, NULL));
            ASSERT_OK(lf_world_load(&read, "grid", LF_FORMAT_AUTO, NULL, NULL));
            cr_assert_eq(lf_world_format(read), format);
            assert_same_cells(read, world);
            lf_world_free(read);
        }
        lf_world_free(world);
    }
}

Test(formats, pbm_keeps_generation_rule_and_edges) {
    lf_world *world = world_from_text("P1\r\n# by hand\r\n# life-fast generation=12 later=1 "
                                      "rule=B36/S23 edges=wrap\r\n3 # wide\r\n2\r\n0 1 0\r\n101");
    cr_expect_str_eq(text_of(world, LF_FORMAT_AUTO),
                     "P4\n# life-fast generation=12 rule=B36/S23 edges=wrap\n3 2\n\x40\xa0");
    lf_world_free(world);
}

Test(formats, p4_drops_padding_and_takes_any_byte_as_data) {
    lf_world *world = world_from_text("P4 5 3\n\n#\xff");
    cr_expect_str_eq(picture_of(world), "....#/..#../#####");
    cr_expect_eq(lf_world_population(world), 7);
    lf_world_free(world);
}

Test(formats, pbm_faults) {
    static const char *const faults[][2] = {
        {"P4\n8 3\nab", "in: the file is cut short: it ends in row 3 of 3"},
        {"P1\n2 2\n0 1\n1", "in: the file is cut short: it ends in row 2 of 2"},
        {"P1\n2 1\n0 2\n", "in:3:3: expected 0 or 1, found '2'"},
        {"P1\n2 1\n0 1 1\n", "in:3:5: more cells than the header says"},
        {"P1\n0 1\n", "in:2:1: the width must be at least 1"},
        {"P1\n3 x\n", "in:2:3: expected the height, found 'x'"},
        {"P4 99999999999999999999 1\n", "in:1:4: the width is too large"},
        {"P1\n# life-fast rule=B9/S\n1 1\n1",
         "in:2: the comment records an impossible rule, 'B9/S'"},
    };
    for (size_t i = 0; i < LF_COUNT(faults); i++)
        cr_expect_str_eq(error_from_text(faults[i][0]), faults[i][1]);
    cr_expect_not_null(strstr(error_from_text("P4 1000000000 1000000000\n"), "needs 111.02 PiB"));
}
