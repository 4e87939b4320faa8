/* A tree's population and bounding box, with each distinct node measured once. */
#include "core/error.h"
#include "life/hashlife/tree.h"

/* Measures go in a pool of their own, by the node's index. */
typedef struct measure {
    uint64_t node;
    lf_count population;
    double blocks;
    uint64_t low[2], high[2]; /* x and y, from the node's top left */
} measure;

typedef struct measuring {
    const lf_tree *tree;
    lf_budget *budget;
    lf_error *error;
    lf_pool known;
} measuring;

static const lf_pool NOTHING_KNOWN = {"HashLife", sizeof(measure), sizeof(uint64_t)};

static measure measure_leaf(const lf_tree *tree, uint32_t index) {
    uint64_t rows[32];
    for (int y = 0; y < 32; y++)
        rows[y] = lf_leaf_at(tree, index)->rows[y];
    lf_box box = lf_box_of_rows(rows, 32);
    return (measure){.population.low = tree->job->kernels->count_bits(rows, 32),
                     .low = {(uint64_t)box.xmin, (uint64_t)box.ymin},
                     .high = {(uint64_t)box.xmax, (uint64_t)box.ymax}};
}

static void add_quarter(measure *whole, const measure *part, int quarter, int level) {
    whole->population = lf_count_sum(whole->population, part->population);
    whole->blocks += part->blocks;
    for (int axis = 0; axis < 2; axis++) {
        uint64_t offset = (uint64_t)(quarter >> axis & 1) << (level - 1);
        if (offset + part->low[axis] < whole->low[axis])
            whole->low[axis] = offset + part->low[axis];
        if (offset + part->high[axis] > whole->high[axis])
            whole->high[axis] = offset + part->high[axis];
    }
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the root's level.
static lf_status measure_node(measuring *run, uint32_t index, int level, measure *whole) {
    if (level == LF_LEAF_LEVEL) {
        *whole = measure_leaf(run->tree, index);
        return LF_OK;
    }
    lf_pool *known = &run->known;
    LF_TRY(lf_pool_make_room(known, run->budget, run->error));
    *whole = (measure){.node = index, .low = {UINT64_MAX, UINT64_MAX}};
    uint32_t place = lf_pool_intern(known, whole, sizeof *whole, sizeof whole->node);
    *whole = ((measure *)known->items.data)[place];
    if (whole->blocks > 0) return LF_OK;

    for (int i = 0; i < 4; i++) {
        uint32_t quarter = lf_node_at(run->tree, index)->quarters[i];
        if (!quarter) continue;
        measure part;
        LF_TRY(measure_node(run, quarter, level - 1, &part));
        add_quarter(whole, &part, i, level);
    }
    if (level == LF_BLOCK_LEVEL) whole->blocks = 1;
    ((measure *)known->items.data)[place] = *whole;
    return LF_OK;
}

lf_status lf_tree_measure(lf_tree *tree, uint32_t root, int level, lf_tree_size *size,
                          lf_error *error) {
    *size = (lf_tree_size){.box = LF_EMPTY_BOX};
    if (!root) return LF_OK;
    measuring run = {tree, &tree->job->budget, error, NOTHING_KNOWN};
    measure all;
    lf_status status = measure_node(&run, root, level, &all);
    lf_pool_free(&run.known, &tree->job->budget);
    LF_TRY(status);
    uint64_t half = UINT64_C(1) << (level - 1);
    *size = (lf_tree_size){all.population,
                           all.blocks,
                           {(int64_t)(all.low[0] - half), (int64_t)(all.low[1] - half),
                            (int64_t)(all.high[0] - half), (int64_t)(all.high[1] - half)}};
    return LF_OK;
}

typedef struct census {
    measuring run;
    int level;
    lf_box places;
    lf_square_visitor *visit;
    void *context;
} census;

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the root's level.
static lf_status count_squares(census *taken, uint32_t index, int level, int64_t x, int64_t y) {
    int64_t side = INT64_C(1) << (level - LF_BLOCK_LEVEL);
    if (!index || !lf_box_meets_square(taken->places, x, y, side)) return LF_OK;
    const lf_tree *tree = taken->run.tree;
    /* The root alone is not aligned to its own size. */
    if (level <= taken->level && level < tree->level) {
        measure whole;
        LF_TRY(measure_node(&taken->run, index, level, &whole));
        taken->visit(taken->context, x, y,
                     (double)whole.population.high * 0x1p64 + (double)whole.population.low);
        return LF_OK;
    }
    for (int i = 0; i < 4; i++)
        LF_TRY(count_squares(taken, lf_node_at(tree, index)->quarters[i], level - 1,
                             x + i % 2 * (side / 2), y + i / 2 * (side / 2)));
    return LF_OK;
}

lf_status lf_tree_count_squares(const lf_tree *tree, int level, lf_box places,
                                lf_square_visitor *visit, void *context, lf_budget *budget,
                                lf_error *error) {
    census taken = {{tree, budget, error, NOTHING_KNOWN}, level, places, visit, context};
    int64_t corner = -(INT64_C(1) << (tree->level - 1 - LF_BLOCK_LEVEL));
    lf_status status = count_squares(&taken, tree->root, tree->level, corner, corner);
    lf_pool_free(&taken.run.known, budget);
    return status;
}
