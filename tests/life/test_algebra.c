/* Holds the algebra to a model that is a list of cells, in every kind of store. */
#include "core/bits.h"
#include "life/cells.h"
#include "support/random.h"
#include "support/worlds.h"

enum { MOST_CELLS = 400, WIDTH = 150, HEIGHT = 131 };
typedef enum holder { GRID, TORUS, TILES, TREE, HOLDERS } holder;

typedef struct model {
    int count;
    lf_cell cells[2 * MOST_CELLS];
    uint8_t states[2 * MOST_CELLS];
} model;

static int state_in(const model *cells, lf_cell at) {
    for (int i = 0; i < cells->count; i++)
        if (cells->cells[i].x == at.x && cells->cells[i].y == at.y) return cells->states[i];
    return 0;
}

static void add(model *cells, lf_cell at, int state) {
    if (!state || state_in(cells, at)) return;
    cells->cells[cells->count] = at;
    cells->states[cells->count++] = (uint8_t)state;
}

/* A third are crowded into a corner, so that two models overlap. */
static model random_model(rng *random, int states, bool may_be_far) {
    model made = {0};
    for (int64_t i = rng_between(random, 0, MOST_CELLS); i > 0; i--) {
        lf_cell at = {rng_between(random, 0, i % 3 ? WIDTH - 1 : 9),
                      rng_between(random, 0, i % 3 ? HEIGHT - 1 : 9)};
        if (may_be_far && i % 3 == 1) at.x -= INT64_C(1) << rng_between(random, 6, 60);
        if (may_be_far && i % 3 == 2) at.y -= INT64_C(1) << rng_between(random, 6, 60);
        add(&made, at, (int)rng_between(random, 1, states - 1));
    }
    return made;
}

static lf_world *world_of(const model *cells, holder kind, int states) {
    lf_world *world = NULL;
    lf_automaton *rule = NULL;
    ASSERT_OK(lf_world_create(&world, WIDTH, HEIGHT, NULL, NULL));
    ASSERT_OK(lf_automaton_parse(&rule, states > 2 ? "/2/5" : "Life", NULL));
    ASSERT_OK(lf_world_set_automaton(world, rule, NULL));
    lf_automaton_free(rule);
    ASSERT_OK(lf_world_set_edges(world, (lf_edges)lf_min(kind, LF_EDGES_INFINITE), NULL));
    ASSERT_OK(lf_world_set_cells(world, cells->cells, (size_t)cells->count, NULL));
    for (int i = 0; i < cells->count && states > 2; i++) {
        lf_cell at = cells->cells[i];
        ASSERT_OK(lf_world_write_window(world, (lf_box){at.x, at.y, at.x, at.y}, &cells->states[i],
                                        NULL));
    }
    if (kind == TREE) recast(&world, true);
    return world;
}

/* Frees the world. */
static void assert_holds(lf_world *world, const model *expected, int seed) {
    lf_cell listed[2 * MOST_CELLS];
    cr_assert_eq(lf_world_population(world), (uint64_t)expected->count, "seed %d", seed);
    ASSERT_OK(lf_world_list_cells(world, listed, LF_COUNT(listed), NULL));
    for (int i = 0; i < expected->count; i++) {
        lf_cell at = listed[i];
        cr_assert(state_in(expected, at) > 0 &&
                      state_in(expected, at) == lf_world_state_at(world, at.x, at.y),
                  "seed %d", seed);
        cr_assert(i == 0 || at.y > listed[i - 1].y ||
                  (at.y == listed[i - 1].y && at.x > listed[i - 1].x));
    }
    lf_world_free(world);
}

static lf_cell moved(lf_cell at, holder kind, lf_orientation way, lf_cell by) {
    int64_t right = kind <= TORUS ? WIDTH - 1 - at.x : -at.x;
    int64_t bottom = kind <= TORUS ? HEIGHT - 1 - at.y : -at.y;
    const lf_cell turned[] = {[LF_UNTURNED] = {at.x, at.y},  [LF_FLIP_X] = {right, at.y},
                              [LF_FLIP_Y] = {at.x, bottom},  [LF_TURN_180] = {right, bottom},
                              [LF_SWAP_AXES] = {at.y, at.x}, [LF_TURN_90] = {bottom, at.x},
                              [LF_TURN_270] = {at.y, right}, [LF_SWAP_AND_TURN] = {bottom, right}};
    at = (lf_cell){turned[way].x + by.x, turned[way].y + by.y};
    if (kind != TORUS) return at;
    bool swaps = way >= LF_SWAP_AXES;
    return (lf_cell){lf_modulo(at.x, swaps ? HEIGHT : WIDTH),
                     lf_modulo(at.y, swaps ? WIDTH : HEIGHT)};
}

Test(algebra, every_store_turns_and_shifts_as_the_model_does) {
    for (int seed = 0; seed < 128; seed++) {
        rng random = {(uint64_t)seed};
        holder kind = (holder)(seed % HOLDERS);
        lf_orientation way = (lf_orientation)(seed / HOLDERS % 8);
        int states = seed / 32 % 2 ? 5 : 2;
        model start = random_model(&random, states, kind >= TILES);
        int64_t scale = kind == GRID ? 0 : seed < 64 ? 1 : (INT64_C(1) << 53) + 12345;
        lf_cell by = {rng_between(&random, -200, 200) * scale,
                      rng_between(&random, -200, 200) * scale};
        model expected = {0};
        for (int i = 0; i < start.count; i++)
            add(&expected, moved(start.cells[i], kind, way, by), start.states[i]);
        lf_world *world = world_of(&start, kind, states);
        lf_world *made = NULL;
        ASSERT_OK(lf_world_transform(&made, world, way, by.x, by.y, NULL));
        assert_holds(made, &expected, seed);
        assert_holds(world, &start, seed);
    }
}

static model combined(const model both[2], lf_operation operation) {
    model made = {0};
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < both[side].count; i++) {
            lf_cell at = both[side].cells[i];
            int a = state_in(&both[0], at);
            int b = state_in(&both[1], at);
            const bool is_kept[] = {true, a && b, a && !b, !a != !b};
            if (is_kept[operation]) add(&made, at, a ? a : b);
        }
    }
    return made;
}

Test(algebra, any_two_stores_combine_and_compare_as_the_model_does) {
    for (int seed = 0; seed < 192; seed++) {
        rng random = {(uint64_t)seed};
        holder kinds[2] = {(holder)(seed % 4), (holder)(seed / 4 % 4)};
        lf_operation operation = (lf_operation)(seed / 16 % 4);
        int states[2] = {seed >= 64 ? 5 : 2, seed >= 128 ? 5 : 2};
        bool may_be_far = kinds[0] >= TILES && kinds[1] >= TILES;
        model both[2] = {random_model(&random, states[0], may_be_far),
                         random_model(&random, states[1], may_be_far)};
        lf_world *first = world_of(&both[0], kinds[0], states[0]);
        lf_world *second = world_of(&both[1], kinds[1], states[1]);
        lf_world *made = NULL;
        ASSERT_OK(lf_world_combine(&made, first, operation, second, NULL));
        model expected = combined(both, operation);
        assert_holds(made, &expected, seed);

        bool is_changed = seed % 3 && both[1].count > 0;
        if (is_changed && states[1] > 2) both[1].states[0] = both[1].states[0] % 4 + 1;
        while (is_changed && states[1] == 2 &&
               lf_world_cell(second, both[1].cells[0].x, both[1].cells[0].y))
            both[1].cells[0] = (lf_cell){rng_between(&random, 0, 99), rng_between(&random, 0, 99)};
        lf_world *twin = world_of(&both[1], kinds[0], states[0]);
        bool same = false;
        ASSERT_OK(lf_world_same_cells(second, twin, &same, NULL));
        cr_assert_eq(same, !is_changed, "seed %d", seed);
        lf_world_free(twin);
        lf_world_free(first);
        lf_world_free(second);
    }
}

Test(algebra, a_tree_with_more_cells_than_memory_costs_by_its_nodes) {
    lf_world *worlds[4] = {world_from_text(GLIDER_GUN)};
    ASSERT_OK(lf_world_step(worlds[0], UINT64_C(1) << 50, NULL));
    ASSERT_OK(lf_world_transform(&worlds[1], worlds[0], LF_TURN_90, -1001, -77, NULL));
    ASSERT_OK(lf_world_combine(&worlds[2], worlds[0], LF_UNION, worlds[1], NULL));
    cr_assert_eq(lf_world_population(worlds[2]), 2 * lf_world_population(worlds[0]));
    ASSERT_OK(lf_world_transform(&worlds[3], worlds[1], LF_TURN_270, 77, -1001, NULL));
    bool same = false;
    ASSERT_OK(lf_world_same_cells(worlds[0], worlds[3], &same, NULL));
    cr_assert(same);
    for (int i = 0; i < 4; i++)
        lf_world_free(worlds[i]);
}

Test(algebra, no_cell_is_lost_over_an_edge) {
    lf_world *grid = world_from_text("0 1\n0 0\n");
    lf_world *plane = world_from_text("3o!");
    lf_world *made = NULL;
    lf_error error;
    cr_assert_eq(lf_world_transform(&made, grid, LF_UNTURNED, 1, 0, &error), LF_ERROR_INPUT);
    cr_assert_str_eq(error.message,
                     "the pattern would reach from (2, 0) to (2, 0), past the world's "
                     "edges; make them infinite first");
    cr_assert_eq(lf_world_combine(&made, grid, LF_UNION, plane, NULL), LF_ERROR_INPUT);
    cr_assert_eq(lf_world_transform(&made, plane, LF_UNTURNED, LF_MAX_COORDINATE, 0, NULL),
                 LF_ERROR_INPUT);
    cr_assert_eq(lf_world_set_cells(grid, (lf_cell[]){{0, 0}, {0, 2}}, 2, NULL), LF_ERROR_ARGUMENT);
    cr_assert_eq(lf_world_list_cells(plane, (lf_cell[2]){0}, 2, NULL), LF_ERROR_ARGUMENT);
    cr_assert(!made && lf_world_population(grid) == 1);
    lf_world_free(grid);
    lf_world_free(plane);
}
