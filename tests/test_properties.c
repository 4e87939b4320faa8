/* What must hold of any world or board, on seeded ones. */
#include "core/bits.h"
#include "support/gobans.h"
#include "support/random.h"

enum { TRIALS = 120 };

TestSuite(properties, .init = enter_scratch_folder, .fini = remove_scratch_folder);

/* Each test has a process of its own. */
static uint64_t seed;

#define ASSERT_HOLDS(condition) cr_assert(condition, "seed %d: %s", (int)seed, #condition)

static lf_world *any_world(rng *random, lf_edges edges) {
    lf_world *world =
        random_world(rng_between(random, 1, 200), rng_between(random, 1, 90), 1, NULL);
    ASSERT_OK(
        lf_world_randomize(world, (double)rng_between(random, 0, 8) / 8, rng_next(random), NULL));
    lf_rule rule = {rng_next(random) & (edges == LF_EDGES_INFINITE ? 0x1fe : 0x1ff),
                    rng_next(random) & 0x1ff};
    if (rng_next(random) % 2) ASSERT_OK(lf_world_set_rule(world, rule, NULL));
    ASSERT_OK(lf_world_set_edges(world, edges, NULL));
    ASSERT_OK(lf_world_set_engine(
        world, (lf_engine)rng_between(random, 0, edges == LF_EDGES_INFINITE ? 3 : 2), NULL));
    return world;
}

static lf_box box_of(const lf_world *world) {
    lf_box box = {0};
    lf_world_bounding_box(world, &box);
    return box;
}

/* `other` has the cells of `world`, moved by (dx, dy). */
static void assert_moved(const lf_world *world, const lf_world *other, int64_t dx, int64_t dy) {
    ASSERT_HOLDS(lf_world_population(world) == lf_world_population(other));
    lf_box box = box_of(world);
    bool same = true;
    for (int64_t y = box.ymin; y <= box.ymax; y++)
        for (int64_t x = box.xmin; x <= box.xmax; x++)
            same &= lf_world_cell(world, x, y) == lf_world_cell(other, x + dx, y + dy);
    ASSERT_HOLDS(same);
}

static void assert_kept(const lf_world *world, const lf_world *read, lf_format format) {
    bool keeps_all = format == LF_FORMAT_PBM || format == LF_FORMAT_RLE || format == LF_FORMAT_MC;
    bool is_grid = lf_world_edges(world) != LF_EDGES_INFINITE;
    bool keeps_place = keeps_all || format == LF_FORMAT_LIFE106 || is_grid;
    assert_moved(world, read, keeps_place ? 0 : -box_of(world).xmin,
                 keeps_place ? 0 : -box_of(world).ymin);
    if (keeps_all || (is_grid && format <= LF_FORMAT_JSON))
        ASSERT_HOLDS(lf_world_width(read) == lf_world_width(world) &&
                     lf_world_height(read) == lf_world_height(world));
    if (!keeps_all) return;
    ASSERT_HOLDS(lf_world_generation(read) == lf_world_generation(world));
    ASSERT_HOLDS(lf_world_edges(read) == lf_world_edges(world));
    ASSERT_HOLDS(lf_world_rule(read).birth == lf_world_rule(world).birth &&
                 lf_world_rule(read).survival == lf_world_rule(world).survival);
}

Test(properties, reading_returns_all_that_the_format_keeps) {
    for (seed = 0; seed < TRIALS; seed++) {
        rng random = {seed};
        lf_world *world = any_world(&random, (lf_edges)(seed % 3));
        ASSERT_OK(lf_world_step(world, (uint64_t)rng_between(&random, 0, 9), NULL));
        lf_format format = (lf_format)(1 + seed / 3 % LF_FORMAT_NPY);
        const char *name = rng_next(&random) % 2 ? "world.gz" : "world";
        lf_world *read = NULL;
        ASSERT_OK(lf_world_save(world, name, format, NULL));
        ASSERT_OK(lf_world_load(&read, name, LF_FORMAT_AUTO, NULL, NULL));
        assert_kept(world, read, format);
        lf_world_free(read);
        lf_world_free(world);
    }
}

Test(properties, steps_add_up) {
    for (seed = 0; seed < TRIALS; seed++) {
        rng random = {seed};
        lf_world *world = any_world(&random, (lf_edges)(seed % 3));
        lf_world *whole = NULL;
        ASSERT_OK(lf_world_copy(&whole, world, NULL));
        int64_t most = seed % 3 == LF_EDGES_INFINITE ? 40 : 1500;
        uint64_t a = (uint64_t)rng_between(&random, 0, most);
        uint64_t b = (uint64_t)rng_between(&random, 0, most);
        ASSERT_OK(lf_world_step(world, a, NULL) || lf_world_step(world, b, NULL) ||
                  lf_world_step(whole, a + b, NULL));
        assert_moved(world, whole, 0, 0);
        lf_world_free(whole);
        lf_world_free(world);
    }
}

/* Any turn or mirroring, and then a shift. */
typedef struct motion {
    bool mirrors_x, mirrors_y, swaps;
    int64_t dx, dy;
} motion;

static lf_world *after_motion(const lf_world *world, motion by) {
    int64_t width = lf_world_width(world);
    int64_t height = lf_world_height(world);
    lf_world *moved = NULL;
    ASSERT_OK(lf_world_create(&moved, lf_max(by.swaps ? height : width, 1),
                              lf_max(by.swaps ? width : height, 1), NULL, NULL));
    ASSERT_OK(lf_world_set_rule(moved, lf_world_rule(world), NULL) ||
              lf_world_set_edges(moved, lf_world_edges(world), NULL));
    lf_box box = box_of(world);
    for (int64_t y = box.ymin; y <= box.ymax; y++) {
        for (int64_t x = box.xmin; x <= box.xmax; x++) {
            int64_t to[2] = {(by.mirrors_x ? width - 1 - x : x) + by.dx,
                             (by.mirrors_y ? height - 1 - y : y) + by.dy};
            if (width) to[0] %= width, to[1] %= height;
            if (lf_world_cell(world, x, y))
                lf_world_set_cell(moved, to[by.swaps], to[!by.swaps], true, NULL);
        }
    }
    return moved;
}

Test(properties, stepping_commutes_with_turning_mirroring_and_shifting) {
    for (seed = 0; seed < TRIALS; seed++) {
        rng random = {seed};
        lf_world *world = any_world(&random, (lf_edges)(seed % 3));
        int64_t most = seed % 3 == LF_EDGES_DEAD ? 0 : 999;
        motion by = {seed & 1, seed & 2, seed & 4, rng_between(&random, 0, most),
                     rng_between(&random, 0, most)};
        uint64_t steps = (uint64_t)rng_between(&random, 1, 30);
        lf_world *moved_first = after_motion(world, by);
        ASSERT_OK(lf_world_step(moved_first, steps, NULL) || lf_world_step(world, steps, NULL));
        lf_world *moved_last = after_motion(world, by);
        assert_moved(moved_first, moved_last, 0, 0);
        lf_world_free(moved_first);
        lf_world_free(moved_last);
        lf_world_free(world);
    }
}

static lf_point swapped(lf_point point) {
    return point == LF_POINT_EMPTY ? LF_POINT_EMPTY
                                   : (lf_point)(LF_POINT_BLACK + LF_POINT_WHITE - point);
}

static void assert_colours_swapped(lf_game *games[2], int64_t width, int64_t height) {
    lf_goban *gobans[2];
    const lf_groups *groups[2];
    for (int i = 0; i < 2; i++)
        ASSERT_OK(lf_game_goban(games[i], &gobans[i], NULL) ||
                  lf_goban_groups(gobans[i], &groups[i], NULL));
    bool same =
        lf_game_captured(games[0], LF_POINT_BLACK) == lf_game_captured(games[1], LF_POINT_WHITE) &&
        lf_game_captured(games[0], LF_POINT_WHITE) == lf_game_captured(games[1], LF_POINT_BLACK);
    for (int64_t y = 0; y < height; y++)
        for (int64_t x = 0; x < width; x++)
            same &=
                lf_goban_point(gobans[0], x, y) == swapped(lf_goban_point(gobans[1], x, y)) &&
                lf_groups_number_at(groups[0], x, y) == lf_groups_number_at(groups[1], x, y) &&
                lf_groups_liberties_at(groups[0], x, y) == lf_groups_liberties_at(groups[1], x, y);
    ASSERT_HOLDS(same);
}

Test(properties, swapping_colours_swaps_the_results) {
    for (seed = 0; seed < TRIALS; seed++) {
        rng random = {seed};
        int64_t width = rng_between(&random, 1, seed % 2 ? 6 : 150);
        int64_t height = rng_between(&random, 1, 6);
        lf_goban *empty = NULL;
        lf_game *games[2];
        ASSERT_OK(lf_goban_create(&empty, width, height, NULL, NULL));
        for (int i = 0; i < 2; i++)
            ASSERT_OK(lf_game_create(&games[i], empty, (lf_ko_rule)(seed / 2 % 2), NULL));
        bool same = true;
        for (int turn = 0; turn < 600; turn++) {
            lf_move move = {lf_game_turn(games[0]), rng_between(&random, 0, width - 1),
                            rng_between(&random, 0, height - 1)};
            lf_verdict verdicts[2] = {LF_VERDICT_LEGAL, LF_VERDICT_KO};
            lf_game_play(games[0], move, &verdicts[0], NULL);
            lf_game_play(games[1], (lf_move){swapped(move.colour), move.x, move.y}, &verdicts[1],
                         NULL);
            same &= verdicts[0] == verdicts[1];
        }
        ASSERT_HOLDS(same);
        assert_colours_swapped(games, width, height);
        lf_game_free(games[0]);
        lf_game_free(games[1]);
        lf_goban_free(empty);
    }
}
