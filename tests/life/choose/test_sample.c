#include "life/choose/sample.h"
#include "life/dense/dense.h"
#include "life/world.h"
#include "support/worlds.h"

static lf_world *soup(const char *rule, double density) {
    lf_world *world;
    ASSERT_OK(lf_world_create(&world, 640, 320, NULL, NULL));
    lf_any_rule parsed;
    ASSERT_OK(lf_any_rule_parse(rule, &parsed, NULL));
    ASSERT_OK(lf_world_use_rule(world, &parsed, NULL));
    ASSERT_OK(lf_world_randomize(world, density, 1, NULL));
    return world;
}

static double share_forecast(const char *rule, double density) {
    lf_world *world = soup(rule, density);
    lf_patch grid = lf_dense_patch(lf_world_store(world));
    double share =
        lf_forecast_changes(&grid, lf_world_job(world)->kernels, lf_world_compiled_rule(world)) /
        (double)lf_tiles_in(&grid);
    lf_world_free(world);
    return share;
}

Test(sample, a_forecast_tells_a_busy_grid_from_one_that_soon_rests) {
    cr_expect_eq(share_forecast("B3/S23", 0.5), 1);
    cr_expect_eq(share_forecast("B3/S23", 0.005), 0);
    cr_expect_eq(share_forecast("B/S012345678", 0.5), 0);
    cr_expect_eq(share_forecast("B2/S/C3", 0.5), 1);
    cr_expect_eq(share_forecast("B/S/C5", 0.5), 0);
    cr_expect_eq(share_forecast("B/S/C25", 0.5), 1, "the dying cells still age");
}

Test(sample, a_grid_that_rests_just_after_the_forecast_still_moves_to_tiles) {
    lf_world *world = soup("B/S/C12", 0.5);
    ASSERT_OK(lf_world_step(world, 160, NULL));
    cr_expect_eq(lf_world_engine(world), LF_ENGINE_TILES);
    lf_world_free(world);
}
