#include <stdio.h>
#include <string.h>

#include "support/random.h"
#include "support/worlds.h"

static void expect_period(const char *text, uint64_t most, uint64_t generation,
                          lf_period expected) {
    lf_world *world = world_from_text(text);
    lf_period found;
    ASSERT_OK(lf_world_find_period(world, most, &found, NULL));
    cr_expect(memcmp(&found, &expected, sizeof found) == 0 &&
                  lf_world_generation(world) == generation,
              "period %d by (%d, %d) at %d for %s", (int)found.period, (int)found.dx, (int)found.dy,
              (int)lf_world_generation(world), text);
    lf_world_free(world);
}

Test(period, still_lifes_oscillators_and_spaceships) {
    expect_period("2o$2o!", 100, 1, (lf_period){1, 0, 0});
    expect_period("o!", 100, 2, (lf_period){1, 0, 0});
    expect_period("10o!", 100, 17, (lf_period){15, 0, 0});
    expect_period("bo$2bo$3o!", 4, 4, (lf_period){4, 1, 1});
    expect_period("bo$2bo$3o!", 3, 3, (lf_period){0, 0, 0});
    expect_period("bo2bo$o$o3bo$4o!", 100, 4, (lf_period){4, -2, 0});
    expect_period(GLIDER_GUN, 200, 200, (lf_period){0, 0, 0});
    /* It meets the edge, and becomes a block. */
    expect_period(".#...\n..#..\n###..\n.....\n.....", 100, 12, (lf_period){1, 0, 0});
}

Test(period, the_least_is_found_for_a_glider_across_the_edges_of_a_torus) {
    lf_world *world = world_from_text("x = 3, y = 3, rule = B3/S23:T6,7\nbo$2bo$3o!");
    for (int i = 0; i < 60; i++) {
        lf_period found;
        ASSERT_OK(lf_world_find_period(world, 4, &found, NULL));
        cr_assert(found.period == 4 && found.dx == 1 && found.dy == 1, "period %d by (%d, %d)",
                  (int)found.period, (int)found.dx, (int)found.dy);
        ASSERT_OK(lf_world_step(world, 1, NULL));
    }
    lf_world_free(world);
}

Test(period, on_a_torus_the_shortest_move_is_given) {
    /* Each is its own copy half the torus away. */
    expect_period("x = 12, y = 12, rule = B3/S23:T12,12\nbo$2bo$3o4$7bo$8bo$6b3o!", 9, 4,
                  (lf_period){4, 1, 1});
    expect_period("x = 10, y = 6, rule = B3/S23:T10,6\n2o3b2o$2o3b2o!", 9, 1, (lf_period){1, 0, 0});
    expect_period("x = 5, y = 5, rule = B3/S23:T5,5\n!", 9, 1, (lf_period){1, 0, 0});
    /* The glider comes round to where it was beside the block. */
    expect_period("x = 16, y = 16, rule = B3/S23:T16,16\nbo7b2o$2bo6b2o$3o!", 99, 64,
                  (lf_period){64, 0, 0});
}

Test(period, long_ones_are_found_by_strides) {
    /* The gliders meet after a long flight. */
    const char *flight = "bo$2bo$3o9998$10001b3o$10001bo$10002bo!";
    lf_world *world = world_from_text(flight);
    uint64_t end = 19900;
    ASSERT_OK(lf_world_step(world, end, NULL));
    lf_period near;
    ASSERT_OK(lf_world_find_period(world, 1000, &near, NULL));
    cr_assert_gt(near.period, 0);
    end = lf_world_generation(world);
    lf_world_free(world);
    expect_period(flight, 1000000, end, near);
    expect_period(flight, end, end, near);
    expect_period(flight, end - 1, end - 1, (lf_period){0, 0, 0});
}

Test(period, a_search_may_end_at_the_last_generation_or_coordinate) {
    expect_period("#CXRLE Pos=0,0 Gen=4611686018427385904\nbo$3bo$2o2b3o!", 2000, LF_MAX_GENERATION,
                  (lf_period){0, 0, 0});
    expect_period("#CXRLE Pos=4611686018427387300,0\n3o20$bo$2bo$3o!", 2300, 2300,
                  (lf_period){0, 0, 0});
}

enum { SIDE = 6, MOST_NAIVE = 12000 };

/* By comparing each generation with all before it. Returns the generation of the first repeat. */
static uint64_t repeat_naively(lf_world *world, uint64_t *period) {
    static uint64_t seen[MOST_NAIVE + 1];
    for (uint64_t now = 0; now <= MOST_NAIVE; now++) {
        seen[now] = 0;
        for (int i = 0; i < SIDE * SIDE; i++)
            seen[now] |= (uint64_t)lf_world_cell(world, i % SIDE, i / SIDE) << i;
        for (*period = 1; *period <= now; ++*period)
            if (seen[now - *period] == seen[now]) return now;
        ASSERT_OK(lf_world_step(world, now < MOST_NAIVE, NULL));
    }
    *period = 0;
    return MOST_NAIVE;
}

Test(period, chaotic_grids_repeat_where_a_naive_search_says) {
    rng random = {1};
    int long_ones = 0;
    for (uint64_t trial = 0; trial < 150; trial++) {
        lf_world *worlds[2] = {random_world(SIDE, SIDE, trial, NULL)};
        lf_rule rule = {(uint16_t)rng_between(&random, 0, 511),
                        (uint16_t)rng_between(&random, 0, 511)};
        ASSERT_OK(lf_world_set_rule(worlds[0], rule, NULL));
        ASSERT_OK(lf_world_copy(&worlds[1], worlds[0], NULL));
        uint64_t period = 0;
        uint64_t end = repeat_naively(worlds[0], &period);
        uint64_t most = trial % 3 == 0 ? MOST_NAIVE : end + 1 - trial % 3;
        lf_period found;
        ASSERT_OK(lf_world_find_period(worlds[1], most, &found, NULL));
        cr_assert_eq(found.period, most < end ? 0 : period, "trial %d", (int)trial);
        cr_assert_eq(lf_world_generation(worlds[1]), most < end ? most : end);
        if (most >= end) assert_same_cells(worlds[1], worlds[0]);
        long_ones += period > 0 && end > 1100;
        lf_world_free(worlds[0]);
        lf_world_free(worlds[1]);
    }
    cr_assert_geq(long_ones, 10);
}

Test(period, one_is_verified_in_a_jump) {
    lf_world *world = world_from_text("bo$2bo$3o!");
    lf_period found;
    ASSERT_OK(lf_world_verify_period(world, UINT64_C(4) << 40, &found, NULL));
    cr_assert(found.period == UINT64_C(4) << 40 && found.dx == INT64_C(1) << 40 &&
              found.dy == found.dx);
    ASSERT_OK(lf_world_verify_period(world, 6, &found, NULL));
    cr_assert_eq(found.period, 0);
    cr_assert_eq(lf_world_verify_period(world, 0, &found, NULL), LF_ERROR_ARGUMENT);
    lf_world_free(world);
}

Test(period, a_ship_may_have_more_cells_than_memory) {
    /* A glider in every 8x8 of a square 2^30 wide. */
    char text[2048];
    char *end = stpcpy(text, "[M2]\n.*$..*$***$\n");
    for (int level = 4; level <= 30; level++)
        end += snprintf(end, 32, "%d %d %d %d %d\n", level, level - 3, level - 3, level - 3,
                        level - 3);
    expect_period(text, 100, 4, (lf_period){4, 1, 1});
}
