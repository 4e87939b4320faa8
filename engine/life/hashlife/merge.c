/* Brings one tree into another in three passes: it is copied in and turned, then shifted, and then
 * combined. Each pass remembers its results, so it costs by the distinct squares. */
#include "life/hashlife/tree.h"

enum { NODES_BETWEEN_REPORTS = 1 << 14 };

typedef struct memo {
    uint32_t nodes[4];
    uint64_t level;
    uint64_t result; /* plus one */
} memo;

typedef struct merging {
    lf_worker *worker;
    const lf_nodes *source;
    lf_orientation orientation;
    uint64_t offsets[2];
    lf_operation operation;
    lf_pool known;
} merging;

typedef uint32_t pass(merging *run, const uint32_t nodes[4], int level);

/* With the planes that the worker's table has. */
static void spread_leaf(const merging *run, const lf_nodes *table, uint32_t index, uint64_t *rows) {
    for (int i = 0; i < 32 * run->worker->table->planes; i++)
        rows[i] = i / 32 < table->planes ? lf_leaf_at(table, index)[i / 32].rows[i % 32] : 0;
}

static uint32_t leaf_of_rows(const merging *run, const uint64_t *rows) {
    lf_leaf leaf[LF_MOST_PLANES];
    for (int i = 0; i < 32 * run->worker->table->planes; i++)
        leaf[i / 32].rows[i % 32] = (uint32_t)rows[i];
    return lf_worker_leaf(run->worker, leaf);
}

static uint32_t join(const merging *run, int level, const uint32_t parts[4]) {
    return lf_worker_join(run->worker, level, parts[0], parts[1], parts[2], parts[3]);
}

static uint32_t quarter_of(const merging *run, uint32_t node, int quarter) {
    return lf_node_at(run->worker->table, node)->quarters[quarter];
}

// NOLINTBEGIN(misc-no-recursion): no deeper than the root's level.
static uint32_t remembered(merging *run, pass *work, const uint32_t nodes[4], int level) {
    lf_worker *worker = run->worker;
    if (worker->status == LF_OK)
        worker->status = lf_pool_make_room(&run->known, &worker->job->budget, &worker->failure);
    if (worker->status != LF_OK || !(nodes[0] | nodes[1] | nodes[2] | nodes[3])) return 0;
    memo wanted = {{nodes[0], nodes[1], nodes[2], nodes[3]}, (uint64_t)level};
    uint32_t index = lf_pool_intern(&run->known, &wanted, sizeof wanted, offsetof(memo, result));
    uint64_t result = ((memo *)run->known.items.data)[index].result;
    if (result) return (uint32_t)(result - 1);
    if (index % NODES_BETWEEN_REPORTS == 0)
        worker->status = lf_report_progress(&worker->job->settings, LF_ACTIVITY_WRITING,
                                            index * sizeof(lf_node), 0, &worker->failure);
    uint32_t made = work(run, nodes, level);
    ((memo *)run->known.items.data)[index].result = (uint64_t)made + 1;
    return made;
}

/* Of the first node, which is in the source's table. */
static uint32_t turned(merging *run, const uint32_t nodes[4], int level) {
    if (level == LF_LEAF_LEVEL) {
        uint64_t rows[32 * LF_MOST_PLANES];
        spread_leaf(run, run->source, nodes[0], rows);
        for (ptrdiff_t plane = 0; plane < run->source->planes; plane++)
            lf_turn_rows(rows + 32 * plane, 32, run->orientation);
        return leaf_of_rows(run, rows);
    }
    uint32_t parts[4];
    for (int i = 0; i < 4; i++) {
        lf_cell to = lf_cell_turned((lf_cell){i % 2 ? 1 : -1, i / 2 ? 1 : -1}, run->orientation);
        uint32_t quarter[4] = {lf_node_at(run->source, nodes[0])->quarters[i]};
        parts[(to.y > 0) * 2 + (to.x > 0)] = remembered(run, turned, quarter, level - 1);
    }
    return join(run, level, parts);
}

/* Not inlined, like the next, which would put its rows on the stack at every level. */
__attribute__((noinline)) static uint32_t shifted_leaf(merging *run, const uint32_t leaves[4]) {
    const lf_nodes *table = run->worker->table;
    uint64_t rows[32 * LF_MOST_PLANES];
    for (int i = 0; i < 32 * table->planes; i++) {
        size_t y = (size_t)i % 32 + run->offsets[1] % 32;
        uint64_t left = lf_leaf_at(table, leaves[y / 32 * 2])[i / 32].rows[y % 32];
        uint64_t right = lf_leaf_at(table, leaves[y / 32 * 2 + 1])[i / 32].rows[y % 32];
        rows[i] = (left | right << 32) >> run->offsets[0] % 32;
    }
    return leaf_of_rows(run, rows);
}

/* The square that starts at the offsets, modulo its side, in four nodes that lie side by side. */
static uint32_t shifted(merging *run, const uint32_t nodes[4], int level) {
    if (!((run->offsets[0] | run->offsets[1]) & lf_low_bits(level))) return nodes[0];
    if (level == LF_LEAF_LEVEL) return shifted_leaf(run, nodes);
    uint32_t parts[4];
    for (int i = 0; i < 4; i++) {
        uint32_t around[4];
        for (int j = 0; j < 4; j++) {
            int x = (int)(run->offsets[0] >> (level - 1) & 1) + i % 2 + j % 2;
            int y = (int)(run->offsets[1] >> (level - 1) & 1) + i / 2 + j / 2;
            around[j] = quarter_of(run, nodes[y / 2 * 2 + x / 2], y % 2 * 2 + x % 2);
        }
        parts[i] = remembered(run, shifted, around, level - 1);
    }
    return join(run, level, parts);
}

__attribute__((noinline)) static uint32_t combined_leaf(merging *run, const uint32_t leaves[4]) {
    uint64_t rows[2][32 * LF_MOST_PLANES];
    for (int i = 0; i < 2; i++)
        spread_leaf(run, run->worker->table, leaves[i], rows[i]);
    lf_combine_rows(rows[0], run->operation, rows[1], 32, run->worker->table->planes);
    return leaf_of_rows(run, rows[0]);
}

/* Of the first two nodes. */
static uint32_t combined(merging *run, const uint32_t nodes[4], int level) {
    if (!nodes[0]) return lf_takes_second(run->operation) ? nodes[1] : 0;
    if (!nodes[1]) return run->operation == LF_INTERSECTION ? 0 : nodes[0];
    if (level == LF_LEAF_LEVEL) return combined_leaf(run, nodes);
    uint32_t parts[4];
    for (int i = 0; i < 4; i++) {
        uint32_t pair[4] = {quarter_of(run, nodes[0], i), quarter_of(run, nodes[1], i)};
        parts[i] = remembered(run, combined, pair, level - 1);
    }
    return join(run, level, parts);
}
// NOLINTEND(misc-no-recursion)

static uint32_t run_pass(merging *run, pass *work, const uint32_t nodes[4], int level) {
    uint32_t root = remembered(run, work, nodes, level);
    lf_pool_free(&run->known, &run->worker->job->budget);
    return root;
}

static uint32_t padded(lf_worker *worker, uint32_t root, int level) {
    for (; level < LF_MOST_ROOT_LEVEL; level++)
        root = lf_worker_pad(worker, root, level);
    return root;
}

/* The largest root spans all 64-bit coordinates, so a shift may go round it as round a torus. */
lf_status lf_tree_merge(lf_tree *tree, lf_worker *worker, lf_operation operation,
                        const lf_tree *other, const lf_nodes *others_table, lf_motion motion,
                        lf_error *error) {
    /* The root turns about its middle, a corner of cells, which takes the cell (0, 0) here. */
    lf_cell doubled = lf_cell_turned((lf_cell){1, 1 - 2 * LF_BLOCK_DY}, motion.orientation);
    lf_cell origin = {(doubled.x - 1) / 2, (doubled.y - 1) / 2 + LF_BLOCK_DY};
    merging run = {worker,
                   others_table,
                   motion.orientation,
                   {(uint64_t)(origin.x - motion.dx), (uint64_t)(origin.y - motion.dy)},
                   operation,
                   {"HashLife", sizeof(memo), offsetof(memo, result)}};
    uint32_t root = run_pass(&run, turned, (uint32_t[4]){other->root}, other->level);
    root = padded(worker, root, other->level);
    root = run_pass(&run, shifted, (uint32_t[4]){root, root, root, root}, LF_MOST_ROOT_LEVEL);
    uint32_t both[4] = {padded(worker, tree->root, tree->level), root};
    root = run_pass(&run, combined, both, LF_MOST_ROOT_LEVEL);
    return lf_tree_plant(tree, worker, root, LF_MOST_ROOT_LEVEL, error);
}
