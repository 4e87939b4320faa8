#include <stdio.h>

#include "life/hashlife/hashlife.h"
#include "life/world.h"
#include "support/engine_trials.h"
#include "support/random.h"
#include "support/worlds.h"

static lf_world *run_soup(int64_t width, int64_t height, lf_edges edges, lf_engine engine,
                          uint64_t steps, uint64_t memory) {
    lf_settings settings = lf_default_settings();
    settings.max_memory = memory;
    settings.threads = 3;
    lf_world *world = random_world(width, height, steps, &settings);
    ASSERT_OK(lf_world_set_edges(world, edges, NULL));
    ASSERT_OK(lf_world_set_engine(world, engine, NULL));
    lf_error error;
    cr_assert_eq(lf_world_step(world, steps, &error), LF_OK, "%s", error.message);
    return world;
}

/* Returns how often HashLife collected garbage, if it holds the cells at the end. */
static uint64_t expect_like_dense(int64_t width, int64_t height, lf_edges edges, lf_engine engine,
                                  uint64_t steps, uint64_t memory) {
    lf_world *dense = run_soup(width, height, edges, LF_ENGINE_DENSE, steps, 0);
    lf_world *other = run_soup(width, height, edges, engine, steps, memory);
    cr_expect(have_same_cells(dense, other), "%s on %dx%d %s, %d steps", lf_engine_name(engine),
              (int)width, (int)height, lf_edges_name(edges), (int)steps);
    cr_expect_eq(lf_world_generation(other), steps);
    cr_expect_eq(lf_world_engine(dense), LF_ENGINE_DENSE);
    cr_expect(engine == LF_ENGINE_AUTO || lf_world_engine(other) == engine);
    const lf_store *store = lf_world_store(other);
    uint64_t collections = store->type->tree ? lf_hashlife_collections(store) : 0;
    lf_world_free(dense);
    lf_world_free(other);
    return collections;
}

Test(engines, agree_on_long_infinite_runs) {
    static const lf_engine others[] = {LF_ENGINE_AUTO, LF_ENGINE_TILES, LF_ENGINE_HASHLIFE};
    for (size_t i = 0; i < LF_COUNT(others); i++) {
        expect_like_dense(100, 90, LF_EDGES_INFINITE, others[i], 3001, 0);
        expect_like_dense(1500, 1100, LF_EDGES_INFINITE, others[i], 130, 0);
    }
}

Test(engines, hashlife_collects_garbage_within_a_tiny_budget) {
    uint64_t collections =
        expect_like_dense(100, 90, LF_EDGES_INFINITE, LF_ENGINE_HASHLIFE, 3001, 300 << 10);
    cr_expect_gt(collections, 0);
    expect_like_dense(100, 90, LF_EDGES_INFINITE, LF_ENGINE_AUTO, 3001, 600 << 10);
}

Test(engines, hashlife_is_the_same_on_three_threads_with_or_without_collecting) {
    cr_expect_eq(expect_like_dense(300, 300, LF_EDGES_INFINITE, LF_ENGINE_HASHLIFE, 2048, 0), 0);
    cr_expect_gt(expect_like_dense(500, 500, LF_EDGES_INFINITE, LF_ENGINE_HASHLIFE, 2048, 16 << 20),
                 0);
}

Test(engines, settled_and_cycling_grids_end_as_dense_has_them) {
    rng random = {1};
    for (int i = 0; i < 60; i++)
        expect_like_dense(rng_between(&random, 1, 330), rng_between(&random, 1, 330),
                          (lf_edges)(i % 2), i % 3 ? LF_ENGINE_AUTO : LF_ENGINE_TILES,
                          (uint64_t)rng_between(&random, 1900, 30000), 0);
}

/* Most tiles are made only when cells reach them, which may be across an edge or a corner. */
Test(engines, small_soups_spread_over_empty_grids_as_dense_has_them) {
    static const char *const rules[] = {"B3/S23", "B3/S23",   "B1/S1",    "B1c/S",
                                        "B2/S",   "B017/S01", "B2-a/S12", "/2/3"};
    rng random = {2};
    for (size_t i = 0; i < 240; i++) {
        int64_t width = rng_between(&random, 1, 330);
        int64_t height = rng_between(&random, 1, 330);
        char text[80];
        snprintf(text, sizeof text, "x = 0, y = 0, rule = %s:%c%d,%d\n!",
                 rules[i % LF_COUNT(rules)], rng_between(&random, 0, 2) ? 'T' : 'P', (int)width,
                 (int)height);
        lf_world *dense = world_from_text(text);
        int64_t x = rng_between(&random, 0, 1) ? rng_between(&random, 0, width) : width;
        int64_t y = rng_between(&random, 0, 1) ? rng_between(&random, 0, height) : height;
        for (int64_t cells = rng_between(&random, 1, 20); cells > 0; cells--)
            ASSERT_OK(lf_world_set_cell(dense, lf_modulo(x - rng_between(&random, 0, 5), width),
                                        lf_modulo(y - rng_between(&random, 0, 5), height), true,
                                        NULL));
        lf_world *tiles = NULL;
        ASSERT_OK(lf_world_copy(&tiles, dense, NULL));
        ASSERT_OK(lf_world_set_engine(dense, LF_ENGINE_DENSE, NULL));
        ASSERT_OK(lf_world_set_engine(tiles, i % 5 ? LF_ENGINE_TILES : LF_ENGINE_AUTO, NULL));
        uint64_t steps = (uint64_t)rng_between(&random, 1, i % 3 ? 150 : 4000);
        ASSERT_OK(lf_world_step(dense, steps, NULL));
        ASSERT_OK(lf_world_step(tiles, steps, NULL));
        cr_expect(have_same_cells(dense, tiles), "%s, %d steps", text, (int)steps);
        lf_world_free(dense);
        lf_world_free(tiles);
    }
}

/* Under some of these limits the tiles fit, but not the lists of those that are awake. */
Test(engines, auto_goes_back_to_dense_when_tiles_run_out_of_memory) {
    for (uint64_t kib = 180; kib <= 300; kib += 2) {
        lf_settings settings = lf_default_settings();
        settings.max_memory = kib << 10;
        settings.threads = 1;
        lf_world *world = NULL;
        ASSERT_OK(lf_world_create(&world, 450, 450, &settings, NULL));
        ASSERT_OK(lf_world_set_rule(world, (lf_rule){.birth = 1, .survival = 0x1ff}, NULL));
        lf_error error;
        cr_assert_eq(lf_world_step(world, 2500, &error), LF_OK, "%s", error.message);
        cr_expect_eq(lf_world_population(world), UINT64_C(450) * 450);
        lf_world_free(world);
    }
}

Test(engines, a_glider_circles_a_torus_1e12_times_over) {
    lf_world *world = world_from_text("x = 3, y = 3, rule = B3/S23:T70,130\nbo$2bo$3o!");
    lf_world *near = NULL;
    ASSERT_OK(lf_world_copy(&near, world, NULL));
    ASSERT_OK(lf_world_step(world, UINT64_C(1000000000000) * 4 * 910 + 41, NULL));
    ASSERT_OK(lf_world_step(near, 41, NULL));
    cr_assert(have_same_cells(world, near));
    lf_world_free(world);
    lf_world_free(near);
}

Test(engines, acorn_and_a_gun) {
    lf_world *acorn = world_from_text("bo$3bo$2o2b3o!");
    ASSERT_OK(lf_world_step(acorn, 5206, NULL));
    cr_assert_eq(lf_world_population(acorn), 633);
    /* The gun has 36 cells, and every 30 generations adds a glider of 5. */
    lf_world *gun = world_from_text(GLIDER_GUN);
    ASSERT_OK(lf_world_step(gun, UINT64_C(3000000000000000000), NULL));
    cr_assert_eq(lf_world_population(gun), 36 + UINT64_C(500000000000000000));
    lf_world_free(acorn);
    lf_world_free(gun);
}

Test(engines, too_little_memory_for_a_jump_is_an_error_and_no_hang) {
    lf_world *gun = world_from_text(GLIDER_GUN);
    lf_world_job(gun)->budget.limit = 256 << 10;
    cr_assert_eq(lf_world_step(gun, UINT64_C(1) << 60, NULL), LF_ERROR_MEMORY);
    cr_assert_geq(lf_world_population(gun), 36);
    lf_world_free(gun);
}

Test(engines, a_population_past_64_bits_is_exact) {
    /* A block in every 8x8 of a square 2^40 wide: 2^76 cells. */
    char text[2048];
    char *end = stpcpy(text, "[M2]\n$.**$.**$\n");
    for (int level = 4; level <= 40; level++)
        end += snprintf(end, 32, "%d %d %d %d %d\n", level, level - 3, level - 3, level - 3,
                        level - 3);
    lf_world *world = world_from_text(text);
    ASSERT_OK(lf_world_step(world, 1000, NULL));
    char population[LF_POPULATION_TEXT_SIZE];
    cr_assert_str_eq(lf_world_population_text(world, population), "75557863725914323419136");
    cr_assert_eq(lf_world_population(world), UINT64_MAX);
    lf_world_free(world);
}

Test(engines, leaving_the_range_is_an_error_on_every_engine) {
    for (lf_engine engine = LF_ENGINE_AUTO; engine <= LF_ENGINE_STREAMLIFE; engine++) {
        lf_world *world = world_from_text("#CXRLE Pos=4611686018427387892,0\nbo$2bo$3o!");
        ASSERT_OK(lf_world_set_engine(world, engine, NULL));
        ASSERT_OK(lf_world_step(world, 40, NULL));
        cr_assert_eq(lf_world_step(world, 4, NULL), LF_ERROR_INPUT);
        cr_assert_eq(lf_world_population(world), 5);
        lf_world_free(world);
    }
}

Test(engines, a_new_rule_outdates_what_they_remember) {
    for (lf_engine engine = LF_ENGINE_TILES; engine <= LF_ENGINE_STREAMLIFE; engine++) {
        lf_world *world = world_from_text("2o$2o!");
        ASSERT_OK(lf_world_set_engine(world, engine, NULL));
        ASSERT_OK(lf_world_step(world, 32, NULL));
        ASSERT_OK(lf_world_set_rule(world, (lf_rule){0, 0}, NULL));
        ASSERT_OK(lf_world_step(world, 32, NULL));
        cr_assert_eq(lf_world_population(world), 0);
        lf_world_free(world);
    }
}

Test(engines, a_window_across_tiles) {
    lf_world *world = world_from_text("#CXRLE Pos=-1,-1\nbo$2bo$3o!");
    for (int in_tree = 0; in_tree < 2; in_tree++) {
        uint8_t cells[12];
        ASSERT_OK(lf_world_read_window(world, (lf_box){-2, -1, 1, 1}, cells, NULL));
        cr_assert_arr_eq(cells, ((uint8_t[]){0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 1, 1}), sizeof cells);
        recast(&world, true);
    }
    lf_world_free(world);
}
