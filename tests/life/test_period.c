#include <string.h>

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
