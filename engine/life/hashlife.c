/* Gosper's algorithm: a node's middle, some generations on, comes from those of nine overlapping
 * nodes of half its side and then of four more, and is remembered. */
#include "core/machine.h"
#include "core/progress.h"
#include "life/tree.h"

enum { NODES_BETWEEN_CHECKS = 512 };

typedef struct jump {
    lf_tree *tree;
    const lf_rule_masks *rule;
    int step;
    double deadline;
    lf_progress progress;
    bool late;
    uint32_t computed;
} jump;

static void check_in(jump *run) {
    lf_tree *tree = run->tree;
    run->late = lf_wall_seconds() > run->deadline;
    tree->status = run->late
                       ? LF_CANCELLED
                       : lf_report_progress(&tree->job->settings, LF_STEPPING, run->progress.done,
                                            run->progress.total, &tree->failure);
}

static uint32_t step_block(jump *run, uint32_t index, int generations) {
    const lf_node *node = lf_node_at(run->tree, index);
    const uint32_t *quarters[4];
    for (int i = 0; i < 4; i++)
        quarters[i] = lf_leaf_at(run->tree, node->quarters[i])->rows;
    lf_leaf middle;
    run->tree->job->kernels->step_middle(quarters, generations, run->rule, middle.rows);
    return lf_tree_leaf(run->tree, &middle);
}

// NOLINTBEGIN(misc-no-recursion): no deeper than the root's level.
static uint32_t advance(jump *run, uint32_t index, int level);

/* Asks early for what stepping a node with this quarter will read. */
static inline void fetch_quarter(const lf_tree *tree, uint32_t quarter, int level) {
    if (level > LF_BLOCK_LEVEL) {
        __builtin_prefetch(lf_node_at(tree, quarter));
    } else {
        __builtin_prefetch(&lf_leaf_at(tree, quarter)->rows[0]);
        __builtin_prefetch(&lf_leaf_at(tree, quarter)->rows[16]);
    }
}

/* These two work on the overlapping nodes of `level` that a square of their quarters holds, `side`
 * to a side. The four at the corners may be known already.
 *
 * This one keeps each one's result for `result_step`, and returns a bit for each that has none. */
static inline __attribute__((always_inline)) unsigned
keep_results(lf_tree *tree, uint32_t square[4][4], int side, int level, const uint32_t *corners,
             uint32_t result_step) {
    const lf_pool *nodes = &tree->nodes;
    uint64_t pairs[4][3] = {{0}};
#pragma GCC unroll 12
    for (int i = 0; i < (side + 1) * side; i++)
        pairs[i / side][i % side] =
            lf_pair(square[i / side][i % side], square[i / side][i % side + 1]);
        /* Asking for all the slots first lets the cache misses overlap. */
#pragma GCC unroll 9
    for (int i = 0; i < side * side; i++) {
        int x = i % side;
        int y = i / side;
        if (corners && x % 2 == 0 && y % 2 == 0) continue;
        const lf_node *slot =
            (lf_node *)nodes->slots.data + lf_node_first_slot(nodes, pairs[y][x], pairs[y + 1][x]);
        __builtin_prefetch(slot);
        __builtin_prefetch(slot + 1);
    }
    unsigned unknown = 0;
#pragma GCC unroll 9
    for (int i = 0; i < side * side; i++) {
        int x = i % side;
        int y = i / side;
        const lf_node *node = corners && x % 2 == 0 && y % 2 == 0
                                  ? lf_node_at(tree, corners[y + x / 2])
                                  : lf_node_slot(nodes, level, pairs[y][x], pairs[y + 1][x]);
        lf_tree_keep(tree, node->result, level - 1);
        if (node->result_step == result_step || !(pairs[y][x] | pairs[y + 1][x])) continue;
        unknown |= 1U << i;
        for (int quarter = 0; quarter < 4; quarter++)
            fetch_quarter(tree, square[y + quarter / 2][x + quarter % 2], level);
    }
    return unknown;
}

/* This one replaces the square by their middles, now or after the jump, which are kept. */
static inline __attribute__((always_inline)) void take_middles(jump *run, uint32_t square[4][4],
                                                               int side, int level,
                                                               const uint32_t *corners,
                                                               bool in_time) {
    lf_tree *tree = run->tree;
    struct lf_kept *middles = tree->kept + tree->kept_count;
    uint32_t result_step = in_time ? (uint32_t)lf_min(run->step, level - 2) + 1 : UINT32_MAX;
    for (unsigned unknown = keep_results(tree, square, side, level, corners, result_step); unknown;
         unknown &= unknown - 1) {
        int i = __builtin_ctz(unknown);
        const uint32_t *top = &square[i / side][i % side];
        const uint32_t *bottom = &square[i / side + 1][i % side];
        uint32_t node = lf_tree_join(tree, level, top[0], top[1], bottom[0], bottom[1]);
        lf_tree_keep(tree, node, level);
        middles[i].index = in_time                   ? advance(run, node, level)
                           : level == LF_BLOCK_LEVEL ? step_block(run, node, 0)
                                                     : lf_tree_middle(tree, node, level);
        tree->kept_count--;
    }
#pragma GCC unroll 9
    for (int i = 0; i < side * side; i++)
        square[i / side][i % side] = middles[i].index;
}

static uint32_t step_node(jump *run, uint32_t index, int level) {
    lf_tree *tree = run->tree;
    if (++run->computed % NODES_BETWEEN_CHECKS == 0) check_in(run);
    lf_node node = *lf_node_at(tree, index);
    uint32_t square[4][4];
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++)
        square[i / 8 * 2 + i / 2 % 2][i / 4 % 2 * 2 + i % 2] =
            lf_node_at(tree, node.quarters[i / 4])->quarters[i % 4];
    size_t kept = tree->kept_count;
    take_middles(run, square, 3, level - 1, node.quarters, run->step >= level - 2);
    take_middles(run, square, 2, level - 1, NULL, true);
    uint32_t result =
        lf_tree_join(tree, level - 1, square[0][0], square[0][1], square[1][0], square[1][1]);
    tree->kept_count = kept;
    return result;
}

static uint32_t advance(jump *run, uint32_t index, int level) {
    lf_tree *tree = run->tree;
    uint32_t step = (uint32_t)lf_min(run->step, level - 2);
    const lf_node *node = lf_node_at(tree, index);
    if (index == 0 || node->result_step == step + 1) return node->result;
    if (tree->status != LF_OK) return 0;

    uint32_t result =
        level == LF_BLOCK_LEVEL ? step_block(run, index, 1 << step) : step_node(run, index, level);
    if (tree->status != LF_OK) return 0;
    lf_node *stepped = lf_node_at(tree, index);
    stepped->result = result;
    stepped->result_step = step + 1;
    lf_node_file(&tree->nodes, stepped);
    return result;
}
// NOLINTEND(misc-no-recursion)

lf_status lf_hashlife_step(lf_tree *tree, int step, const lf_rule_masks *rule, double deadline,
                           lf_progress progress, bool *late, lf_error *error) {
    jump run = {
        .tree = tree, .rule = rule, .step = step, .deadline = deadline, .progress = progress};
    tree->may_collect = true;
    /* The result is the middle half, and must have room for all that the pattern can grow. */
    int wanted = (int)lf_max(tree->level, step + 1) + 2;
    uint32_t root = tree->root;
    for (int level = tree->level; level < wanted; level++)
        root = lf_tree_pad(tree, root, level);
    root = advance(&run, lf_tree_keep(tree, root, wanted), wanted);
    lf_status status = lf_tree_finish(tree, root, wanted - 1, error);
    *late = run.late;
    return run.late ? LF_OK : status;
}
