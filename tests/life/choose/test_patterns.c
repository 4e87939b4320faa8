/* Answers known from outside the project, which hold the reference to account too. */
#include "support/worlds.h"

static void assert_becomes(const char *start, lf_edges edges, const char *rule_text, uint64_t steps,
                           const char *expected) {
    static const lf_kernel kernels[] = {LF_KERNEL_REFERENCE, LF_KERNEL_AUTO};
    for (int i = 0; i < 2; i++) {
        lf_settings settings = lf_default_settings();
        settings.kernel = kernels[i];
        lf_world *world = NULL;
        lf_rule rule;
        ASSERT_OK(
            lf_world_parse(&world, start, strlen(start), "", LF_FORMAT_AUTO, &settings, NULL));
        ASSERT_OK(lf_rule_parse(rule_text, &rule, NULL));
        ASSERT_OK(lf_world_set_rule(world, rule, NULL));
        ASSERT_OK(lf_world_set_edges(world, edges, NULL));
        ASSERT_OK(lf_world_step(world, steps, NULL));
        cr_expect_str_eq(picture_of(world), expected);
        cr_expect_eq(lf_world_generation(world), steps);
        lf_world_free(world);
    }
}

Test(patterns, every_step_of_a_blinker_counts) {
    assert_becomes(".#.\n.#.\n.#.", LF_EDGES_DEAD, "Life", 1, ".../###/...");
    assert_becomes(".#.\n.#.\n.#.", LF_EDGES_DEAD, "Life", 2, ".#./.#./.#.");
    assert_becomes(".#.\n.#.\n.#.", LF_EDGES_DEAD, "Life", 1001, ".../###/...");
}

Test(patterns, border_cells_are_real_cells) {
    assert_becomes(".#..\n##..\n....", LF_EDGES_DEAD, "Life", 1, "##../##../....");
}

Test(patterns, toad) {
    assert_becomes("..#.\n#..#\n#..#\n.#..", LF_EDGES_DEAD, "Life", 1, "..../.###/###./....");
}

Test(patterns, a_glider_circles_a_torus_and_dies_into_a_corner) {
    const char *glider = ".#...\n..#..\n###..\n.....\n.....";
    assert_becomes(glider, LF_EDGES_WRAP, "Life", 4, "...../..#../...#./.###./.....");
    assert_becomes(glider, LF_EDGES_WRAP, "Life", 2000, ".#.../..#../###../...../.....");
    assert_becomes(glider, LF_EDGES_DEAD, "Life", 40, "...../...../...../...##/...##");
}

Test(patterns, b0_fills_the_grid_but_not_its_outside) {
    assert_becomes("...\n...\n...", LF_EDGES_DEAD, "B0/S8", 1, "###/###/###");
    assert_becomes("...\n...\n...", LF_EDGES_DEAD, "B0/S8", 2, ".../.#./...");
    assert_becomes("...\n...\n...", LF_EDGES_WRAP, "B0/S8", 50, "###/###/###");
}

Test(patterns, one_cell_on_a_torus_is_its_own_eight_neighbours) {
    assert_becomes("1", LF_EDGES_WRAP, "B/S8", 9, "#");
    assert_becomes("1", LF_EDGES_DEAD, "B/S8", 1, ".");
}

Test(patterns, the_r_pentomino_settles_at_116) {
    lf_world *world = world_from_text(".##\n##.\n.#.");
    ASSERT_OK(lf_world_resize(world, 700, 700, NULL));
    ASSERT_OK(lf_world_step(world, 1103, NULL));
    cr_assert_eq(lf_world_population(world), 116);
    lf_box box;
    cr_assert(lf_world_bounding_box(world, &box));
    cr_assert_arr_eq(&box, (&(lf_box){349 - 240, 349 - 258, 349 + 260, 349 + 266}), sizeof box);
    lf_world_free(world);
}

Test(patterns, the_headline_soup) {
    lf_world *world = random_world(8192, 8192, 1, NULL);
    ASSERT_OK(lf_world_step(world, 1000, NULL));
    cr_assert_eq(lf_world_population(world), 2901159);
    lf_world_free(world);
}
