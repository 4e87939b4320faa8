#include "life/cells.h"
#include "support/random.h"
#include "support/worlds.h"

static lf_settings with_threads(int threads) {
    lf_settings settings = lf_default_settings();
    settings.threads = threads;
    return settings;
}

static bool have_same_rows(const lf_world *first, const lf_world *second) {
    size_t bytes = (size_t)lf_ceil_div(lf_world_width(first), 64) * 8;
    for (int64_t y = 0; y < lf_world_height(first); y++)
        if (memcmp(lf_world_row(first, y), lf_world_row(second, y), bytes) != 0) return false;
    return true;
}

Test(world, the_random_start_is_splitmix64) {
    /* Its first outputs from state 0. A row of 70 takes two, and drops the spare bits. */
    static const uint64_t expected[] = {0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4 & 63,
                                        0x06c45d188009454f};
    lf_world *world = random_world(70, 2, 0, NULL);
    cr_assert_arr_eq(lf_world_row(world, 0), expected, sizeof expected);
    lf_world_free(world);
}

Test(world, any_density_is_met_whatever_the_threads) {
    static const double densities[] = {0, 0.001, 0.3, 0.5, 0.75, 1};
    lf_settings one = with_threads(1);
    lf_settings three = with_threads(3);
    lf_world *alone = random_world(3001, 3001, 0, &one);
    lf_world *together = random_world(3001, 3001, 0, &three);
    for (size_t i = 0; i < LF_COUNT(densities); i++) {
        ASSERT_OK(lf_world_randomize(alone, densities[i], 7, NULL));
        ASSERT_OK(lf_world_randomize(together, densities[i], 7, NULL));
        cr_assert(have_same_rows(alone, together));
        double share = (double)lf_world_population(alone) / 3001 / 3001;
        cr_assert_float_eq(share, densities[i], 0.05 * densities[i] * (1 - densities[i]) + 1e-12);
    }
    lf_world_free(alone);
    lf_world_free(together);
}

/* Too large for the reference, so the shifting kernel, which is held to it, stands in. */
Test(world, the_plans_of_large_grids_agree_with_single_steps) {
    rng random = {5};
    for (uint64_t seed = 0; seed < 24; seed++) {
        int64_t width = rng_between(&random, 1, seed % 2 ? 20000 : 2000);
        int64_t height = rng_between(&random, 300, 3000);
        int64_t steps = rng_between(&random, 3, 400);
        lf_settings settings = with_threads((int)rng_between(&random, 1, 4));
        lf_world *worlds[2];
        for (int i = 0; i < 2; i++) {
            worlds[i] = random_world(width, height, seed, &settings);
            ASSERT_OK(lf_world_set_edges(worlds[i], (lf_edges)(seed / 2 % 2), NULL));
            if (seed % 3 == 0) ASSERT_OK(lf_world_set_rule(worlds[i], (lf_rule){0xab, 0xaa}, NULL));
        }
        ASSERT_OK(lf_world_step(worlds[0], (uint64_t)steps, NULL));
        for (int64_t i = 0; i < steps; i++)
            lf_world_step(worlds[1], 1, NULL);
        cr_assert(have_same_rows(worlds[0], worlds[1]), "seed %d: %dx%d, %d steps, %d threads",
                  (int)seed, (int)width, (int)height, (int)steps, settings.threads);
        lf_world_free(worlds[0]);
        lf_world_free(worlds[1]);
    }
}

Test(world, a_tight_budget_changes_the_plan_but_not_the_result) {
    lf_settings tight = lf_default_settings();
    tight.max_memory = 1024 * 1024 / 8 + 1024;
    lf_world *squeezed = random_world(1024, 1024, 3, &tight);
    lf_world *roomy = random_world(1024, 1024, 3, NULL);
    ASSERT_OK(lf_world_step(squeezed, 100, NULL));
    ASSERT_OK(lf_world_step(roomy, 100, NULL));
    cr_assert_leq(lf_world_memory(squeezed), tight.max_memory);
    assert_same_cells(squeezed, roomy);
    lf_world_free(squeezed);
    lf_world_free(roomy);
}

static bool stop_at_once(void *user, const lf_progress *progress) {
    *(lf_progress *)user = *progress;
    return false;
}

Test(world, a_cancelled_run_leaves_a_whole_generation) {
    lf_progress seen = {0};
    lf_settings settings = lf_default_settings();
    settings.on_progress = stop_at_once;
    settings.user = &seen;
    lf_world *cancelled = random_world(900, 900, 1, &settings);
    cr_assert_eq(lf_world_step(cancelled, 1000000, NULL), LF_CANCELLED);
    cr_assert(seen.activity == LF_ACTIVITY_STEPPING && seen.done > 0 && seen.total == 1000000);
    cr_assert_eq(lf_world_generation(cancelled), seen.done);

    lf_world *whole = random_world(900, 900, 1, NULL);
    ASSERT_OK(lf_world_step(whole, seen.done, NULL));
    assert_same_cells(cancelled, whole);
    lf_world_free(cancelled);
    lf_world_free(whole);
}

Test(world, resizing_centres_by_halves_rounded_down) {
    lf_world *world = world_from_text("#.#\n.##");
    ASSERT_OK(lf_world_resize(world, 6, 5, NULL));
    cr_assert_str_eq(picture_of(world), "....../..#.#./...##./....../......");
    cr_assert_eq(lf_world_resize(world, 5, 9, NULL), LF_ERROR_INPUT);

    ASSERT_OK(lf_world_resize(world, 128, 5, NULL));
    lf_box box;
    cr_assert(lf_world_bounding_box(world, &box));
    cr_assert_arr_eq(&box, (&(lf_box){63, 1, 65, 2}), sizeof box);
    cr_assert_eq(lf_world_population(world), 4);
    lf_world_free(world);
}

Test(world, senseless_arguments_are_refused) {
    lf_world *world = NULL;
    lf_settings negative = with_threads(-1);
    cr_assert_eq(lf_world_create(&world, 0, 5, NULL, NULL), LF_ERROR_ARGUMENT);
    cr_assert_eq(lf_world_create(&world, 5, 5, &negative, NULL), LF_ERROR_ARGUMENT);
    cr_assert_eq(lf_world_create(&world, INT64_MAX, INT64_MAX, NULL, NULL), LF_ERROR_MEMORY);
    cr_assert_null(world);

    ASSERT_OK(lf_world_create(&world, 3, 3, NULL, NULL));
    cr_assert_eq(lf_world_set_cell(world, 3, 0, true, NULL), LF_ERROR_ARGUMENT);
    cr_assert_eq(lf_world_randomize(world, 1.5, 1, NULL), LF_ERROR_ARGUMENT);
    cr_assert_eq(lf_world_set_rule(world, (lf_rule){512, 0}, NULL), LF_ERROR_ARGUMENT);
    cr_assert_eq(lf_world_step(world, LF_MAX_GENERATION + 1, NULL), LF_ERROR_ARGUMENT);
    cr_assert_not(lf_world_cell(world, -1, 0));
    cr_assert_not(lf_world_bounding_box(world, &(lf_box){0}));
    lf_world_free(world);
}

Test(world, a_window_is_written_and_read_at_any_place_in_every_store) {
    enum { WIDTH = 197, HEIGHT = 70 };
    static uint8_t cells[WIDTH * HEIGHT], found[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        cells[i] = i * i % 7 < 3;
    for (int trial = 0; trial < 9; trial++) {
        lf_world *world = random_world(330, 99, 3, NULL);
        if (trial % 3 > 0) ASSERT_OK(lf_world_set_edges(world, LF_EDGES_INFINITE, NULL));
        if (trial % 3 == 2) ASSERT_OK(lf_world_set_engine(world, LF_ENGINE_HASHLIFE, NULL));
        ASSERT_OK(lf_world_step(world, 1, NULL));
        lf_world *expected = NULL;
        ASSERT_OK(lf_world_copy(&expected, world, NULL));
        int64_t left = trial / 3 * 63;
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            if (lf_world_cell(expected, left + i % WIDTH, 5 + i / WIDTH) != cells[i])
                ASSERT_OK(
                    lf_world_set_cell(expected, left + i % WIDTH, 5 + i / WIDTH, cells[i], NULL));
        lf_box window = {left, 5, left + WIDTH - 1, 4 + HEIGHT};
        ASSERT_OK(lf_world_write_window(world, window, cells, NULL));
        ASSERT_OK(lf_world_read_window(world, window, found, NULL));
        cr_assert_arr_eq(found, cells, sizeof cells);
        cr_assert_eq(lf_world_population(world), lf_world_population(expected));
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            cr_assert_eq(lf_world_cell(world, left + i % WIDTH, 5 + i / WIDTH), cells[i]);
        lf_world_free(expected);
        lf_world_free(world);
    }
}
