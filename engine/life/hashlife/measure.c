#include "life/hashlife/measure.h"

#include "life/checksum.h"

/* Measures go in a pool of their own, by the node's index. Most nodes of a large pattern occur only
 * once, so a node goes there only when it is met for the second time. */
typedef struct measure {
    uint64_t node;
    lf_count population;
    double blocks;
    uint64_t low[2], high[2]; /* x and y, from the node's top left */
} measure;

typedef struct measuring {
    const lf_nodes *table;
    lf_job *job;
    lf_error *error;
    lf_pool known;
    lf_block met; /* a bit for each node */
} measuring;

static const lf_pool NOTHING_KNOWN = {"HashLife", sizeof(measure), sizeof(uint64_t)};

static measure measure_leaf(const measuring *run, uint32_t index) {
    uint64_t rows[32] = {0};
    for (int plane = 0; plane < run->table->planes; plane++)
        for (int y = 0; y < 32; y++)
            rows[y] |= lf_leaf_at(run->table, index)[plane].rows[y];
    lf_box box = lf_box_of_rows(rows, 32);
    return (measure){.population.low = run->job->kernels->count_bits(rows, 32),
                     .low = {(uint64_t)box.xmin, (uint64_t)box.ymin},
                     .high = {(uint64_t)box.xmax, (uint64_t)box.ymax}};
}

static void add_quarter(measure *whole, const measure *part, int quarter, int level) {
    whole->population.low += part->population.low;
    whole->population.high +=
        part->population.high + (whole->population.low < part->population.low);
    whole->blocks += part->blocks;
    for (int axis = 0; axis < 2; axis++) {
        uint64_t offset = (uint64_t)(quarter >> axis & 1) << (level - 1);
        if (offset + part->low[axis] < whole->low[axis])
            whole->low[axis] = offset + part->low[axis];
        if (offset + part->high[axis] > whole->high[axis])
            whole->high[axis] = offset + part->high[axis];
    }
}

/* Its place in the pool, or 0 if it is met for the first time. */
static lf_status find_place(measuring *run, uint32_t index, uint32_t *place) {
    LF_TRY(lf_block_reserve(&run->met, run->table->nodes.capacity / 8.0, &run->job->budget,
                            "HashLife", run->error));
    uint8_t *met = (uint8_t *)run->met.data + index / 8;
    bool is_new = !(*met >> index % 8 & 1);
    *met |= (uint8_t)(1 << index % 8);
    *place = 0;
    if (is_new) return LF_OK;
    LF_TRY(lf_pool_make_room(&run->known, &run->job->budget, run->error));
    *place = lf_pool_intern(&run->known, &(measure){index}, sizeof(measure), sizeof(uint64_t));
    return LF_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the root's level.
static lf_status measure_node(measuring *run, uint32_t index, int level, measure *whole) {
    if (level == LF_LEAF_LEVEL) {
        *whole = measure_leaf(run, index);
        return LF_OK;
    }
    uint32_t place = 0;
    LF_TRY(find_place(run, index, &place));
    if (place) *whole = ((measure *)run->known.items.data)[place];
    if (place && whole->blocks > 0) return LF_OK;

    *whole = (measure){.node = index, .low = {UINT64_MAX, UINT64_MAX}};
    for (int i = 0; i < 4; i++) {
        uint32_t quarter = lf_node_at(run->table, index)->quarters[i];
        if (!quarter) continue;
        measure part;
        LF_TRY(measure_node(run, quarter, level - 1, &part));
        add_quarter(whole, &part, i, level);
    }
    if (level == LF_BLOCK_LEVEL) whole->blocks = 1;
    if (place) ((measure *)run->known.items.data)[place] = *whole;
    return LF_OK;
}

static void finish_measuring(measuring *run) {
    lf_pool_free(&run->known, &run->job->budget);
    lf_block_free(&run->met, &run->job->budget);
}

lf_status lf_tree_measure(lf_tree *tree, const lf_nodes *table, lf_job *job, lf_error *error) {
    tree->size = (lf_measures){.box = LF_EMPTY_BOX};
    if (!tree->root) return LF_OK;
    measuring run = {table, job, error, NOTHING_KNOWN};
    measure all;
    lf_status status = measure_node(&run, tree->root, tree->level, &all);
    finish_measuring(&run);
    LF_TRY(status);
    uint64_t left = UINT64_C(1) << (tree->level - 1);
    uint64_t top = left - LF_BLOCK_DY;
    lf_box box = {(int64_t)(all.low[0] - left), (int64_t)(all.low[1] - top),
                  (int64_t)(all.high[0] - left), (int64_t)(all.high[1] - top)};
    /* The last row of the largest root is past the range of the type. */
    tree->size =
        (lf_measures){all.population, all.blocks, all.high[1] == UINT64_MAX ? LF_EVERYWHERE : box};
    return LF_OK;
}

typedef struct census {
    measuring run;
    int root_level, level;
    lf_box places;
    lf_count_visitor *visit;
    void *context;
} census;

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the root's level.
static lf_status count_squares(census *taken, uint32_t index, int level, int64_t x, int64_t y) {
    int64_t side = INT64_C(1) << (level - LF_BLOCK_LEVEL);
    if (!index || !lf_box_meets_square(taken->places, x, y, side)) return LF_OK;
    /* The root alone is not aligned to its own size. */
    if (level <= taken->level && level < taken->root_level) {
        measure whole;
        LF_TRY(measure_node(&taken->run, index, level, &whole));
        taken->visit(taken->context, x, y,
                     (double)whole.population.high * 0x1p64 + (double)whole.population.low);
        return LF_OK;
    }
    for (int i = 0; i < 4; i++)
        LF_TRY(count_squares(taken, lf_node_at(taken->run.table, index)->quarters[i], level - 1,
                             x + i % 2 * (side / 2), y + i / 2 * (side / 2)));
    return LF_OK;
}

lf_status lf_tree_count_squares(const lf_tree *tree, const lf_nodes *table, lf_job *job, int level,
                                lf_box places, lf_count_visitor *visit, void *context,
                                lf_error *error) {
    census taken = {{table, job, error, NOTHING_KNOWN}, tree->level, level, places, visit, context};
    int64_t corner = lf_tree_corner(tree->level);
    lf_status status = count_squares(&taken, tree->root, tree->level, corner, corner);
    finish_measuring(&taken.run);
    return status;
}

typedef struct node_sum {
    uint64_t node;
    uint64_t sum; /* plus one */
} node_sum;

typedef struct tree_sum {
    const lf_nodes *table;
    lf_pool known; /* of node_sum */
    lf_budget budget;
    lf_error *error;
    uint64_t factors[LF_MOST_ROOT_LEVEL][4]; /* by a quarter's level and place */
} tree_sum;

__attribute__((noinline)) static uint64_t sum_leaf(const lf_nodes *table, uint32_t index) {
    uint64_t rows[32 * LF_MOST_PLANES];
    for (int i = 0; i < 32 * table->planes; i++)
        rows[i] = lf_leaf_at(table, index)[i / 32].rows[i % 32];
    return lf_patch_checksum(&(lf_patch){{0, 0, 31, 31}, rows, 1, table->planes - 1, 32});
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the root's level.
static lf_status sum_node(tree_sum *run, uint32_t index, int level, uint64_t *sum) {
    *sum = 0;
    if (index == 0) return LF_OK;
    LF_TRY(lf_pool_make_room(&run->known, &run->budget, run->error));
    node_sum wanted = {lf_pair(index, (uint32_t)level)};
    uint32_t place = lf_pool_intern(&run->known, &wanted, sizeof wanted, sizeof wanted.node);
    uint64_t known = ((node_sum *)run->known.items.data)[place].sum;
    if (known || level == LF_LEAF_LEVEL) *sum = known ? known - 1 : sum_leaf(run->table, index);
    for (int i = 0; !known && level > LF_LEAF_LEVEL && i < 4; i++) {
        uint64_t part = 0;
        LF_TRY(sum_node(run, lf_node_at(run->table, index)->quarters[i], level - 1, &part));
        *sum = lf_checksum_add(*sum, lf_checksum_multiply(part, run->factors[level - 1][i]));
    }
    ((node_sum *)run->known.items.data)[place].sum = *sum + 1;
    return LF_OK;
}

lf_status lf_tree_checksum(const lf_tree *tree, const lf_nodes *table, uint64_t *checksum,
                           lf_error *error) {
    /* Outside the budget, which a full tree has used up just when it most needs saving. */
    tree_sum run = {
        table, {"the checksum", sizeof(node_sum), sizeof(uint64_t)}, {UINT64_MAX}, error};
    uint64_t across = lf_checksum_moved(1, 1, 0);
    uint64_t down = lf_checksum_moved(1, 0, 1);
    for (int level = 0; level < LF_MOST_ROOT_LEVEL; level++) {
        memcpy(run.factors[level],
               (uint64_t[]){1, across, down, lf_checksum_multiply(across, down)},
               sizeof run.factors[level]);
        across = lf_checksum_multiply(across, across);
        down = lf_checksum_multiply(down, down);
    }
    int64_t corner = lf_tree_corner(tree->level) * 64;
    lf_status status = sum_node(&run, tree->root, tree->level, checksum);
    *checksum = lf_checksum_moved(*checksum, corner, corner + LF_BLOCK_DY);
    lf_pool_free(&run.known, &run.budget);
    return status;
}
