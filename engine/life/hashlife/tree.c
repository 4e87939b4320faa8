#include "life/hashlife/tree.h"

#include "life/hashlife/measure.h"

static bool has_empty_rim(const lf_nodes *table, uint32_t node) {
    for (int i = 0; i < 16; i++)
        if (i % 4 != 3 - i / 4 &&
            lf_node_at(table, lf_node_at(table, node)->quarters[i / 4])->quarters[i % 4])
            return false;
    return true;
}

lf_tree lf_tree_trimmed(lf_worker *worker, uint32_t root, int level) {
    for (; level < LF_LEAST_ROOT_LEVEL; level++)
        root = lf_worker_pad(worker, root, level);
    for (; level > LF_LEAST_ROOT_LEVEL && has_empty_rim(worker->table, root); level--)
        root = lf_worker_middle(worker, lf_node_at(worker->table, root)->quarters, level);
    return (lf_tree){root, level};
}

lf_status lf_tree_plant(lf_tree *tree, lf_worker *worker, uint32_t root, int level,
                        lf_error *error) {
    lf_tree planted = lf_tree_trimmed(worker, root, level);
    LF_TRY(lf_worker_finish(worker, error));
    level = planted.level;
    if (level <= LF_MOST_ROOT_LEVEL)
        LF_TRY(lf_tree_measure(&planted, worker->table, worker->job, error));
    if (level > LF_MOST_ROOT_LEVEL || !lf_box_is_in_range(planted.size.box, 0))
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "the pattern leaves the range of coordinates, which is -2^62 to 2^62");
    *tree = planted;
    return LF_OK;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than the root's level.
/* (x, y) counts blocks from the node's top left. */
static uint32_t with_block(lf_worker *worker, uint32_t node, int level, int64_t x, int64_t y,
                           uint32_t block) {
    if (level == LF_BLOCK_LEVEL) return block;
    uint32_t quarters[4];
    memcpy(quarters, lf_node_at(worker->table, node)->quarters, sizeof quarters);
    int bit = level - 1 - LF_BLOCK_LEVEL;
    uint32_t *quarter = &quarters[(y >> bit & 1) * 2 + (x >> bit & 1)];
    *quarter = with_block(worker, *quarter, level - 1, x, y, block);
    return lf_worker_join(worker, level, quarters[0], quarters[1], quarters[2], quarters[3]);
}

lf_status lf_tree_put(lf_tree *tree, lf_worker *worker, int64_t x, int64_t y, const uint64_t *rows,
                      lf_error *error) {
    uint32_t leaves[4];
    for (int i = 0; i < 4; i++) {
        lf_leaf leaf[LF_MOST_PLANES];
        for (int plane = 0; plane < worker->table->planes; plane++)
            for (int row = 0; row < 32; row++)
                leaf[plane].rows[row] =
                    (uint32_t)(rows[plane * 64 + i / 2 * 32 + row] >> (i % 2 * 32));
        leaves[i] = lf_worker_leaf(worker, leaf);
    }
    uint32_t block =
        lf_worker_join(worker, LF_BLOCK_LEVEL, leaves[0], leaves[1], leaves[2], leaves[3]);
    uint32_t root = tree->root;
    int level = tree->level;
    while (lf_min(x, y) < lf_tree_corner(level) || lf_max(x, y) >= -lf_tree_corner(level))
        root = lf_worker_pad(worker, root, level++);
    root = with_block(worker, root, level, x - lf_tree_corner(level), y - lf_tree_corner(level),
                      block);
    LF_TRY(lf_worker_finish(worker, error));
    tree->root = root;
    tree->level = level;
    return LF_OK;
}

typedef struct tree_walk {
    const lf_nodes *table;
    lf_box places;
    lf_patch_visitor *visit;
    void *context;
    lf_error *error;
} tree_walk;

/* Not inlined, which would put its rows on the stack at every level. */
__attribute__((noinline)) static lf_status visit_block(const tree_walk *to, uint32_t index,
                                                       int64_t x, int64_t y) {
    uint64_t rows[LF_MOST_BLOCK_WORDS];
    lf_rows_of_block(to->table, index, rows);
    lf_patch block = lf_block_at(x, y, LF_BLOCK_DY, rows, to->table->planes);
    return to->visit(to->context, &block, to->error);
}

static lf_status walk(const tree_walk *to, uint32_t index, int level, int64_t x, int64_t y) {
    int64_t side = INT64_C(1) << (level - LF_BLOCK_LEVEL);
    if (!index || !lf_box_meets_square(to->places, x, y, side)) return LF_OK;
    uint32_t quarters[4];
    memcpy(quarters, lf_node_at(to->table, index)->quarters, sizeof quarters);
    if (level == LF_BLOCK_LEVEL) return visit_block(to, index, x, y);
    for (int i = 0; i < 4; i++)
        LF_TRY(walk(to, quarters[i], level - 1, x + i % 2 * (side / 2), y + i / 2 * (side / 2)));
    return LF_OK;
}
// NOLINTEND(misc-no-recursion)

lf_status lf_tree_visit(const lf_tree *tree, const lf_nodes *table, lf_box places,
                        lf_patch_visitor *visit, void *context, lf_error *error) {
    int64_t corner = lf_tree_corner(tree->level);
    return walk(&(tree_walk){table, places, visit, context, error}, tree->root, tree->level, corner,
                corner);
}
