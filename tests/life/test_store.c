/* What every store must do, held to a byte for each cell. A new store gets a row in `kinds`. */
#include "life/checksum.h"
#include "life/dense/dense.h"
#include "life/hashlife/hashlife.h"
#include "life/sparse/sparse.h"
#include "support/random.h"
#include "support/worlds.h"

enum { WIDTH = 300, HEIGHT = 200, ROW_WORDS = 5 };

static const struct {
    lf_store_maker *create;
    lf_topology topology;
    int64_t corner; /* of the cells that are tried */
} kinds[] = {
    {lf_dense_create, {LF_EDGES_DEAD, WIDTH, HEIGHT}, 0},
    {lf_sparse_create, {LF_EDGES_WRAP, WIDTH, HEIGHT}, 0},
    {lf_sparse_create, {LF_EDGES_INFINITE}, -131},
    {lf_hashlife_create, {LF_EDGES_INFINITE}, -131},
};

typedef struct model {
    lf_box box;
    bool cells[HEIGHT][WIDTH];
} model;

static bool lives(const lf_patch *patch, int64_t x, int64_t y) {
    x -= patch->box.xmin;
    return lf_patch_row(patch, y)[x / 64] >> x % 64 & 1;
}

static lf_box random_box(rng *random, lf_box within) {
    int64_t x = rng_between(random, within.xmin, within.xmax);
    int64_t y = rng_between(random, within.ymin, within.ymax);
    return (lf_box){x, y, rng_between(random, x, within.xmax), rng_between(random, y, within.ymax)};
}

static void write_at_random(lf_store *store, model *expected, rng *random) {
    uint64_t words[HEIGHT * ROW_WORDS] = {0};
    lf_patch patch = {random_box(random, expected->box), words, ROW_WORDS};
    lf_merge merge = (lf_merge)rng_between(random, LF_MERGE_REPLACE, LF_MERGE_ADD);
    uint64_t one_in = (uint64_t)RNG_PICK(random, ((int[]){2, 3000}));
    for (int64_t y = patch.box.ymin; y <= patch.box.ymax; y++) {
        for (int64_t x = 0; x < lf_box_width(patch.box); x++) {
            bool alive = rng_next(random) % one_in == 0;
            bool *cell =
                &expected->cells[y - expected->box.ymin][patch.box.xmin + x - expected->box.xmin];
            *cell = alive || (*cell && merge == LF_MERGE_ADD);
            lf_patch_row(&patch, y)[x / 64] |= (uint64_t)alive << x % 64;
        }
    }
    ASSERT_OK(lf_store_finish(store, store->type->write(store, &patch, merge, NULL), NULL));
}

static void expect_window(const lf_store *store, const model *expected, lf_box window) {
    uint64_t words[HEIGHT * ROW_WORDS] = {0};
    lf_patch seen = {window, words, ROW_WORDS};
    ASSERT_OK(store->type->read(store, window, lf_patch_take, &seen, NULL));
    for (int64_t y = window.ymin; y <= window.ymax; y++)
        for (int64_t x = window.xmin; x <= window.xmax; x++)
            if (lives(&seen, x, y) !=
                expected->cells[y - expected->box.ymin][x - expected->box.xmin])
                cr_assert_fail("cell (%d, %d) differs", (int)x, (int)y);
}

static void expect_measures(const lf_store *store, const model *expected) {
    lf_measures right = {.box = LF_EMPTY_BOX};
    for (int64_t y = 0; y < HEIGHT; y++) {
        uint64_t factor = lf_checksum_moved(1, expected->box.xmin, expected->box.ymin + y);
        for (int64_t x = 0; x < WIDTH; x++, factor = lf_checksum_add(factor, factor)) {
            if (!expected->cells[y][x]) continue;
            right.population.low++;
            right.box = lf_box_union(right.box, (lf_box){x, y, x, y});
            right.checksum = lf_checksum_add(right.checksum, factor);
        }
    }
    right.box = lf_box_moved(right.box, expected->box.xmin, expected->box.ymin);
    lf_box box = lf_store_measure(store, LF_MEASURE_BOX).box;
    cr_assert_arr_eq(&box, &right.box, sizeof box);
    cr_assert_eq(lf_store_measure(store, LF_MEASURE_POPULATION).population.low,
                 right.population.low);
    cr_assert_eq(lf_store_measure(store, LF_MEASURE_CHECKSUM).checksum, right.checksum);
}

Test(store, each_gives_back_what_was_written_and_then_all_its_memory) {
    for (size_t kind = 0; kind < LF_COUNT(kinds); kind++) {
        lf_job job;
        ASSERT_OK(lf_job_init(&job, NULL, NULL));
        lf_store *store = NULL;
        ASSERT_OK(kinds[kind].create(&store, &job, kinds[kind].topology, NULL));
        model expected = {lf_box_moved((lf_box){0, 0, WIDTH - 1, HEIGHT - 1}, kinds[kind].corner,
                                       kinds[kind].corner)};
        rng random = {kind};
        for (int i = 0; i < 100; i++) {
            expect_measures(store, &expected);
            write_at_random(store, &expected, &random);
            expect_window(store, &expected, random_box(&random, expected.box));
        }
        lf_store *copy = NULL;
        ASSERT_OK(store->type->copy(&copy, store, &job, NULL));
        lf_store_free(store);
        expect_window(copy, &expected, expected.box);
        lf_store_free(copy);
        cr_assert_eq(job.budget.used, 0);
    }
}
