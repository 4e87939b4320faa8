#include <math.h>

#include "life/hashlife/hashlife.h"
#include "life/world.h"
#include "support/random.h"
#include "support/worlds.h"

typedef struct ship {
    const char *cells;
    int64_t dx, dy; /* in four generations */
} ship;

static const ship SHIPS[] = {{"bo$2bo$3o!", 1, 1}, {"bo2bo$o$o3bo$4o!", -2, 0}};

/* A column of ships in random phases, with its head at (0, 0). */
static lf_world *stream_of(ship kind, int count, int64_t most_gap, rng *random) {
    lf_world *stream = world_from_text("x = 1, y = 1\n!");
    int64_t behind = 0;
    for (int i = 0; i < count; i++, behind += rng_between(random, 9, most_gap)) {
        lf_world *one = world_from_text(kind.cells);
        ASSERT_OK(lf_world_step(one, (uint64_t)rng_between(random, 0, 3), NULL));
        lf_cell cells[16];
        size_t population = lf_world_population(one);
        ASSERT_OK(lf_world_list_cells(one, cells, population, NULL));
        for (lf_cell *cell = cells; cell < cells + population; cell++)
            *cell = (lf_cell){cell->x - behind * kind.dx, cell->y - behind * kind.dy};
        ASSERT_OK(lf_world_set_cells(stream, cells, population, NULL));
        lf_world_free(one);
    }
    return stream;
}

static void add(lf_world **world, lf_world *other, lf_orientation way, int64_t dx, int64_t dy) {
    lf_world *moved = NULL;
    lf_world *both = NULL;
    ASSERT_OK(lf_world_transform(&moved, other, way, dx, dy, NULL));
    ASSERT_OK(lf_world_combine(&both, *world, LF_UNION, moved, NULL));
    lf_world_free(moved);
    lf_world_free(other);
    lf_world_free(*world);
    *world = both;
}

/* Two streams that fly at each other, `apart` rows off, turned at random. */
static lf_world *opposed_streams(ship kind, int count, int64_t most_gap, int64_t apart,
                                 rng *random) {
    lf_world *pair = stream_of(kind, count, most_gap, random);
    int64_t ahead = rng_between(random, 10, 300);
    add(&pair, stream_of(kind, count, most_gap, random), LF_TURN_180, ahead * kind.dx,
        ahead * kind.dy + apart);
    lf_world *world = world_from_text("x = 1, y = 1\n!");
    add(&world, pair, (lf_orientation)rng_between(random, 0, 7), rng_between(random, -999, 999),
        rng_between(random, -999, 999));
    return world;
}

static lf_world *stepped(const lf_world *start, lf_engine engine, int threads, uint64_t memory,
                         uint64_t generations) {
    lf_world *world = NULL;
    ASSERT_OK(lf_world_copy(&world, start, NULL));
    lf_world_job(world)->team = (lf_team){threads};
    if (memory) lf_world_job(world)->budget.limit = memory;
    ASSERT_OK(lf_world_set_engine(world, engine, NULL));
    lf_error error;
    cr_assert_eq(lf_world_step(world, generations, &error), LF_OK, "%s", error.message);
    cr_assert_eq(lf_world_engine(world), engine);
    return world;
}

/* Frees the start, and tells whether its ships have all survived. */
static bool expect_like_hashlife(lf_world *start, int threads, uint64_t memory,
                                 uint64_t generations) {
    lf_world *expected = stepped(start, LF_ENGINE_HASHLIFE, 1, 0, generations);
    lf_world *actual = stepped(start, LF_ENGINE_STREAMLIFE, threads, memory, generations);
    assert_same_cells(actual, expected);
    cr_assert(memory == 0 || lf_hashlife_collections(lf_world_store(actual)) > 0);
    bool is_whole = lf_world_population(actual) == lf_world_population(start);
    lf_world_free(start);
    lf_world_free(expected);
    lf_world_free(actual);
    return is_whole;
}

Test(streams, pass_graze_and_collide_as_in_hashlife) {
    rng random = {1};
    int passed = 0;
    int trials = 0;
    for (int64_t apart = -36; apart <= 36; apart++)
        for (size_t kind = 0; kind < 2; kind++, trials++)
            passed += expect_like_hashlife(opposed_streams(SHIPS[kind], 6, 150, apart, &random), 1,
                                           0, (uint64_t)rng_between(&random, 512, 768) * 4);
    cr_assert(passed > trials / 2 && passed < trials - 10, "%d of %d passed", passed, trials);
}

/* Lanes are told apart modulo 8192. */
Test(streams, that_are_far_apart_or_cross_a_third_are_as_in_hashlife) {
    rng random = {2};
    for (int trial = 0; trial < 12; trial++) {
        lf_world *world = opposed_streams(SHIPS[0], 20, 900, 4096 * (trial % 3) + 30, &random);
        add(&world, opposed_streams(SHIPS[trial % 2], 3, 900, 40, &random), LF_FLIP_X, 0, 0);
        expect_like_hashlife(world, 1, 0, (uint64_t)rng_between(&random, 1, 40000));
    }
}

Test(streams, are_exact_in_other_rules) {
    static const char *const rules[] = {"B36/S23", "B3/S23-q4z", "B38/S238", "B2/S34H", "B3/S2"};
    rng random = {3};
    for (int trial = 0; trial < 20; trial++) {
        lf_world *world = opposed_streams(SHIPS[0], 4, 60, trial * 2, &random);
        lf_automaton *rule = NULL;
        ASSERT_OK(lf_automaton_parse(&rule, rules[trial % 5], NULL));
        ASSERT_OK(lf_world_set_automaton(world, rule, NULL));
        lf_automaton_free(rule);
        expect_like_hashlife(world, 1, 0, 1024);
    }
}

Test(streams, are_the_same_on_many_threads_and_in_little_memory) {
    rng random = {4};
    for (int threads = 1; threads <= 4; threads += 3) {
        for (uint64_t memory = 0; memory <= 4 << 20; memory += 4 << 20) {
            lf_world *world = opposed_streams(SHIPS[0], 200, 40, 30, &random);
            lf_world *soup = random_world(200, 200, memory, NULL);
            ASSERT_OK(lf_world_set_edges(soup, LF_EDGES_INFINITE, NULL));
            add(&world, soup, (lf_orientation)0, 3000, 0);
            expect_like_hashlife(world, threads, memory, 1 << 13);
        }
    }
}

/* Without the chooser, which goes by the clock. */
static lf_engine engine_that_auto_takes(lf_world *world) {
    recast(&world, true);
    lf_run run = {lf_world_any_rule(world), lf_world_compiled_rule(world), LF_INFINITE_PLANE,
                  .end = 1 << 13, .deadline = INFINITY};
    ASSERT_OK(lf_store_step(lf_world_store(world), &run, 1 << 13, NULL));
    lf_world_free(world);
    return run.last_engine;
}

Test(streams, auto_takes_them_up_only_where_they_are_most_of_the_work) {
    rng random = {5};
    cr_expect_eq(engine_that_auto_takes(opposed_streams(SHIPS[0], 300, 40, 50, &random)),
                 LF_ENGINE_STREAMLIFE);
    cr_expect_eq(engine_that_auto_takes(random_world(128, 128, 1, NULL)), LF_ENGINE_HASHLIFE);
}

Test(streams, need_two_states_and_the_plane) {
    lf_error error;
    lf_world *world = world_from_text("x = 2, y = 1, rule = /2/3\nAA!");
    cr_expect_eq(lf_world_set_engine(world, LF_ENGINE_STREAMLIFE, &error), LF_ERROR_ARGUMENT);
    cr_expect_str_eq(error.message, "the streamlife engine needs a rule of two states");
    lf_world_free(world);
    world = world_from_text("0 1\n1 1");
    cr_expect_eq(lf_world_set_engine(world, LF_ENGINE_STREAMLIFE, NULL), LF_ERROR_ARGUMENT);
    lf_world_free(world);
}
