/* Making nodes, and collecting those that are no longer needed. */
#include "life/hashlife/tree.h"

#include <stdlib.h>

#include "core/error.h"

enum { MOST_COLLECTIONS = 4096 };

/* Up to this size a pool grows without first looking for garbage. */
static const size_t MODEST_POOL_BYTES = (size_t)1 << 30;

static void file_node(lf_pool *nodes, const void *item) {
    const lf_node *node = item;
    if (node->level) *lf_slot_of(nodes, node) = *node;
}

lf_status lf_tree_create(lf_tree **tree, lf_job *job, lf_error *error) {
    lf_tree *made = *tree = calloc(1, sizeof *made);
    if (!made) return LF_FAIL_NO_MEMORY(error);
    made->job = job;
    made->leaves = (lf_pool){"HashLife", sizeof(lf_leaf), sizeof(lf_leaf)};
    made->nodes = (lf_pool){"HashLife", sizeof(lf_node), .file_copy = file_node};
    made->level = LF_LEAST_ROOT_LEVEL;
    made->size.box = LF_EMPTY_BOX;
    lf_status status = lf_pool_grow(&made->leaves, &job->budget, error);
    if (status == LF_OK) status = lf_pool_grow(&made->nodes, &job->budget, error);
    if (status != LF_OK) {
        lf_tree_free(made);
        *tree = NULL;
    }
    return status;
}

/* After a failure *copy is still the caller's to free. */
lf_status lf_tree_copy(lf_tree **copy, const lf_tree *tree, lf_job *job, lf_error *error) {
    LF_TRY(lf_tree_create(copy, job, error));
    LF_TRY(lf_pool_copy(&(*copy)->leaves, &tree->leaves, &job->budget, error));
    LF_TRY(lf_pool_copy(&(*copy)->nodes, &tree->nodes, &job->budget, error));
    return lf_tree_finish(*copy, tree->root, tree->level, error);
}

void lf_tree_free(lf_tree *tree) {
    if (!tree) return;
    lf_pool_free(&tree->leaves, &tree->job->budget);
    lf_pool_free(&tree->nodes, &tree->job->budget);
    free(tree);
}

// NOLINTBEGIN(misc-no-recursion): no deeper than the root's level.
static void mark(lf_tree *tree, uint32_t index, int level, bool with_results) {
    uint8_t *live =
        (uint8_t *)(level == LF_LEAF_LEVEL ? tree->leaves : tree->nodes).live.data + index;
    if (index == 0 || *live) return;
    *live = 1;
    if (level == LF_LEAF_LEVEL) return;
    lf_node *node = lf_node_at(tree, index);
    for (int i = 0; i < 4; i++)
        mark(tree, node->quarters[i], level - 1, with_results);
    if (!with_results) node->result = node->result_step = 0;
    mark(tree, node->result, level - 1, with_results);
}

static void collect(lf_tree *tree, bool with_results) {
    memset(tree->leaves.live.data, 0, tree->leaves.live.size);
    memset(tree->nodes.live.data, 0, tree->nodes.live.size);
    mark(tree, tree->root, tree->level, with_results);
    for (size_t i = 0; i < tree->kept_count; i++)
        mark(tree, tree->kept[i].index, tree->kept[i].level, with_results);
    lf_pool_sweep(&tree->leaves);
    lf_pool_sweep(&tree->nodes);
}

/* Grows while that is cheap; then drops garbage, and last the results. With under a sixteenth
 * free after all that, or after collecting very often, the run would only thrash. */
static bool make_room(lf_tree *tree, lf_pool *pool) {
    lf_budget *budget = &tree->job->budget;
    bool grows_first =
        !tree->may_collect || pool->items.size + pool->slots.size < MODEST_POOL_BYTES;
    if (grows_first && lf_pool_grow(pool, budget, &tree->failure) == LF_OK) return true;
    if (tree->may_collect && ++tree->collections < MOST_COLLECTIONS) {
        collect(tree, true);
        if (pool->count <= pool->capacity / 2 ||
            lf_pool_grow(pool, budget, &tree->failure) == LF_OK ||
            pool->count <= pool->capacity / 4 * 3)
            return true;
        collect(tree, false);
        if (pool->count <= pool->capacity / 16 * 15) return true;
    }
    tree->status = LF_ERROR_MEMORY;
    return false;
}

static bool has_room(lf_tree *tree, lf_pool *pool) {
    return tree->status == LF_OK && (pool->count < pool->capacity || make_room(tree, pool));
}

uint32_t lf_tree_leaf(lf_tree *tree, const lf_leaf *leaf) {
    uint32_t columns = 0;
    for (int y = 0; y < 32; y++)
        columns |= leaf->rows[y];
    if (!columns || !has_room(tree, &tree->leaves)) return 0;
    return lf_pool_intern(&tree->leaves, leaf, sizeof *leaf, sizeof *leaf);
}

uint32_t lf_tree_join(lf_tree *tree, int level, uint32_t nw, uint32_t ne, uint32_t sw,
                      uint32_t se) {
    if (!(nw | ne | sw | se) || !has_room(tree, &tree->nodes)) return 0;
    lf_node *slot = lf_node_slot(&tree->nodes, level, lf_pair(nw, ne), lf_pair(sw, se));
    if (slot->level) return slot->index;
    uint32_t index = lf_pool_take(&tree->nodes);
    /* Not copied from the slot, since a wide load cannot be fed from narrow stores. */
    *slot = (lf_node){{nw, ne, sw, se}, (uint32_t)level, .index = index};
    *lf_node_at(tree, index) = (lf_node){{nw, ne, sw, se}, (uint32_t)level, .index = index};
    return index;
}

uint32_t lf_tree_pad(lf_tree *tree, uint32_t node, int level) {
    uint32_t padded[4];
    size_t kept = tree->kept_count;
    lf_tree_keep(tree, node, level);
    for (int i = 0; i < 4; i++) {
        uint32_t quarters[4] = {0};
        quarters[3 - i] = lf_node_at(tree, node)->quarters[i];
        padded[i] = lf_tree_keep(
            tree, lf_tree_join(tree, level, quarters[0], quarters[1], quarters[2], quarters[3]),
            level);
    }
    uint32_t result = lf_tree_join(tree, level + 1, padded[0], padded[1], padded[2], padded[3]);
    tree->kept_count = kept;
    return result;
}

static uint32_t middle_of_block(lf_tree *tree, const uint32_t quarters[4]) {
    lf_leaf middle;
    for (int half = 0; half < 2; half++) {
        const uint32_t *left = lf_leaf_at(tree, quarters[half ? 2 : 0])->rows + (half ? 0 : 16);
        const uint32_t *right = lf_leaf_at(tree, quarters[half ? 3 : 1])->rows + (half ? 0 : 16);
        for (int y = 0; y < 16; y++)
            middle.rows[half * 16 + y] = left[y] >> 16 | right[y] << 16;
    }
    return lf_tree_leaf(tree, &middle);
}

uint32_t lf_tree_middle(lf_tree *tree, uint32_t node, int level) {
    if (level == LF_BLOCK_LEVEL) return middle_of_block(tree, lf_node_at(tree, node)->quarters);
    uint32_t inner[4];
    for (int i = 0; i < 4; i++)
        inner[i] = lf_node_at(tree, lf_node_at(tree, node)->quarters[i])->quarters[3 - i];
    return lf_tree_join(tree, level - 1, inner[0], inner[1], inner[2], inner[3]);
}

static bool has_empty_rim(const lf_tree *tree, uint32_t node) {
    for (int i = 0; i < 16; i++)
        if (i % 4 != 3 - i / 4 &&
            lf_node_at(tree, lf_node_at(tree, node)->quarters[i / 4])->quarters[i % 4])
            return false;
    return true;
}

lf_status lf_tree_finish(lf_tree *tree, uint32_t root, int level, lf_error *error) {
    for (; level < LF_LEAST_ROOT_LEVEL; level++)
        root = lf_tree_pad(tree, root, level);
    for (; level > LF_LEAST_ROOT_LEVEL && has_empty_rim(tree, root); level--)
        root = lf_tree_middle(tree, lf_tree_keep(tree, root, level), level);
    lf_status status = tree->status;
    tree->status = LF_OK;
    tree->may_collect = false;
    tree->kept_count = 0;
    tree->collections = 0;
    if (status != LF_OK) return LF_FAIL(error, status, "%s", tree->failure.message);

    lf_tree_size size = {0};
    if (level <= LF_MOST_ROOT_LEVEL) LF_TRY(lf_tree_measure(tree, root, level, &size, error));
    if (level > LF_MOST_ROOT_LEVEL || !lf_box_is_in_range(size.box, 0))
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "the pattern leaves the range of coordinates, which is -2^62 to 2^62");
    tree->root = root;
    tree->level = level;
    tree->size = size;
    return LF_OK;
}

/* (x, y) counts blocks from the node's top left. */
static uint32_t with_block(lf_tree *tree, uint32_t node, int level, int64_t x, int64_t y,
                           uint32_t block) {
    if (level == LF_BLOCK_LEVEL) return block;
    lf_node copy = *lf_node_at(tree, node);
    int bit = level - 1 - LF_BLOCK_LEVEL;
    uint32_t *quarter = &copy.quarters[(y >> bit & 1) * 2 + (x >> bit & 1)];
    *quarter = with_block(tree, *quarter, level - 1, x, y, block);
    return lf_tree_join(tree, level, copy.quarters[0], copy.quarters[1], copy.quarters[2],
                        copy.quarters[3]);
}

static int64_t half_in_blocks(int level) {
    return INT64_C(1) << (level - 1 - LF_BLOCK_LEVEL);
}

lf_status lf_tree_put(void *context, int64_t x, int64_t y, const uint64_t rows[64]) {
    lf_tree *tree = context;
    uint32_t leaves[4];
    for (int i = 0; i < 4; i++) {
        lf_leaf leaf;
        for (int row = 0; row < 32; row++)
            leaf.rows[row] = (uint32_t)(rows[i / 2 * 32 + row] >> (i % 2 * 32));
        leaves[i] = lf_tree_leaf(tree, &leaf);
    }
    uint32_t block = lf_tree_join(tree, LF_BLOCK_LEVEL, leaves[0], leaves[1], leaves[2], leaves[3]);
    uint32_t root = tree->root;
    int level = tree->level;
    while (lf_min(x, y) < -half_in_blocks(level) || lf_max(x, y) >= half_in_blocks(level))
        root = lf_tree_pad(tree, root, level++);
    root =
        with_block(tree, root, level, x + half_in_blocks(level), y + half_in_blocks(level), block);
    if (tree->status != LF_OK) return tree->status;
    tree->root = root;
    tree->level = level;
    return LF_OK;
}

typedef struct tree_walk {
    const lf_tree *tree;
    lf_box places;
    lf_block_visitor *visit;
    void *context;
} tree_walk;

static lf_status walk(const tree_walk *to, uint32_t index, int level, int64_t x, int64_t y) {
    int64_t side = INT64_C(1) << (level - LF_BLOCK_LEVEL);
    if (!index || !lf_box_meets_square(to->places, x, y, side)) return LF_OK;
    lf_node node = *lf_node_at(to->tree, index);
    if (level > LF_BLOCK_LEVEL) {
        for (int i = 0; i < 4; i++)
            LF_TRY(walk(to, node.quarters[i], level - 1, x + i % 2 * (side / 2),
                        y + i / 2 * (side / 2)));
        return LF_OK;
    }
    uint64_t rows[64];
    for (int row = 0; row < 64; row++)
        rows[row] = lf_leaf_at(to->tree, node.quarters[row / 32 * 2])->rows[row % 32] |
                    (uint64_t)lf_leaf_at(to->tree, node.quarters[row / 32 * 2 + 1])->rows[row % 32]
                        << 32;
    return to->visit(to->context, x, y, rows);
}
// NOLINTEND(misc-no-recursion)

lf_status lf_tree_visit(const lf_tree *tree, lf_box places, lf_block_visitor *visit,
                        void *context) {
    int64_t corner = -half_in_blocks(tree->level);
    return walk(&(tree_walk){tree, places, visit, context}, tree->root, tree->level, corner,
                corner);
}

void lf_tree_forget_results(lf_tree *tree) {
    for (uint32_t i = 0; i < tree->nodes.capacity; i++)
        lf_node_at(tree, i)->result = lf_node_at(tree, i)->result_step = 0;
    lf_pool_sweep(&tree->nodes);
}
