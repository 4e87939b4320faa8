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

/* Replaces each node of a square of `side` by its middle, now or after the jump. */
static inline __attribute__((always_inline)) void take_middles(jump *run, uint32_t square[4][4],
                                                               int side, int level, bool in_time) {
    lf_tree *tree = run->tree;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            uint32_t node = square[y][x];
            uint32_t middle = in_time                   ? advance(run, node, level)
                              : level == LF_BLOCK_LEVEL ? step_block(run, node, 0)
                                                        : lf_tree_middle(tree, node, level);
            square[y][x] = lf_tree_keep(tree, middle, level - 1);
        }
    }
}

static uint32_t step_node(jump *run, uint32_t index, int level) {
    lf_tree *tree = run->tree;
    if (++run->computed % NODES_BETWEEN_CHECKS == 0) check_in(run);
    uint32_t square[4][4];
    for (int i = 0; i < 16; i++)
        square[i / 8 * 2 + i / 2 % 2][i / 4 % 2 * 2 + i % 2] =
            lf_node_at(tree, lf_node_at(tree, index)->quarters[i / 4])->quarters[i % 4];
    size_t kept = tree->kept_count;
    lf_node node = *lf_node_at(tree, index);
    lf_tree_join_square(tree, level - 1, square, 4, node.quarters);
    take_middles(run, square, 3, level - 1, run->step >= level - 2);
    lf_tree_join_square(tree, level - 1, square, 3, NULL);
    take_middles(run, square, 2, level - 1, true);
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
    lf_node_at(tree, index)->result_step = step + 1;
    return lf_node_at(tree, index)->result = result;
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
