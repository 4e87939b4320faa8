/* Every thread works through the whole jump. It marks the nodes that it takes, and leaves those
 * that others have taken until it has no more of its own. Then it works on those too, and so finds
 * parts of them that nobody has taken. No thread ever waits, and since equal squares are one node,
 * it does not matter who finds a result. */
#include "life/hashlife/gosper.h"

#include "life/patch.h"

/* Below this level a batch is worth more than a share of it would be to another thread. */
enum { LEAST_SHARED_LEVEL = 9 };

static void prefetch_quarters(const lf_nodes *table, const lf_node *node) {
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        if (node->level == LF_BLOCK_LEVEL) {
            __builtin_prefetch(&lf_leaf_at(table, node->quarters[i])->rows[0]);
            __builtin_prefetch(&lf_leaf_at(table, node->quarters[i])->rows[16]);
        } else {
            __builtin_prefetch(lf_node_at(table, node->quarters[i]));
        }
    }
}

/* Not inlined, which would put its leaves on the stack at every level. */
__attribute__((noinline)) static bool step_blocks(lf_stepper *run, const uint32_t *blocks,
                                                  uint32_t *results, int count, int level) {
    const lf_nodes *table = run->worker.table;
    lf_quarters quarters[LF_BATCH_NODES];
    lf_leaf middles[LF_BATCH_NODES * LF_MOST_PLANES];
    for (int n = 0; n < count; n++)
        for (int i = 0; i < 4; i++)
            quarters[n].rows[i / 2][i % 2] =
                lf_leaf_at(table, lf_node_at(table, blocks[n])->quarters[i])->rows;
    lf_step_middles(run->worker.job->kernels, quarters, count, 1 << lf_step_at_level(run, level),
                    run->rule, middles);
    lf_worker_leaves(&run->worker, middles, count, results);
    return run->worker.status == LF_OK;
}

/* The middles of each node's nine parts, as they are now. */
static bool take_middles(lf_stepper *run, const uint32_t *nodes, uint32_t *middles, int count,
                         int level) {
    const lf_nodes *table = run->worker.table;
    lf_joining *end = run->joins;
    for (int n = 0; n < count; n++) {
        uint32_t parts[4][4];
        lf_spread_node(table, nodes[n], parts);
        for (int i = 0; i < 9; i++) {
            const uint32_t *top = &parts[i / 3][i % 3];
            const uint32_t *bottom = &parts[i / 3 + 1][i % 3];
            uint32_t four[4] = {top[0], top[1], bottom[0], bottom[1]};
            if (level - 1 == LF_BLOCK_LEVEL) {
                *middles++ = lf_worker_middle(&run->worker, four, LF_BLOCK_LEVEL);
                continue;
            }
            for (int j = 0; j < 4; j++)
                four[j] = lf_node_at(table, four[j])->quarters[3 - j];
            end = lf_ask_to_join(end, table, middles++, lf_pair(four[0], four[1]),
                                 lf_pair(four[2], four[3]));
        }
    }
    return lf_worker_join_all(&run->worker, level - 2, run->joins, end);
}

/* Each square of `side` parts to a side becomes the nodes that each 2x2 of those make. */
static inline bool join_squares(lf_stepper *run, const uint32_t *parts, int side, uint32_t *made,
                                int count, int level) {
    lf_joining *end = run->joins;
    for (int n = 0; n < count; n++, parts += (ptrdiff_t)side * side) {
#pragma GCC unroll 4
        for (int i = 0; i < (side - 1) * (side - 1); i++) {
            const uint32_t *top = &parts[i / 2 * side + i % 2];
            end = lf_ask_to_join(end, run->worker.table, made++, lf_pair(top[0], top[1]),
                                 lf_pair(top[side], top[side + 1]));
        }
    }
    return lf_worker_join_all(&run->worker, level, run->joins, end);
}

bool lf_step_by_parts(lf_stepper *run, const uint32_t *nodes, uint32_t *results, int count,
                      int level, lf_stepping *inner) {
    uint32_t *nine = lf_stack_take(run, 9 * count);
    uint32_t *four = lf_stack_take(run, 4 * count);
    uint32_t *middles = lf_stack_take(run, 9 * count);
    if (run->step < level - 2) {
        if (!take_middles(run, nodes, middles, count, level)) return false;
    } else {
        lf_joining *end = run->joins;
        for (ptrdiff_t n = 0; n < count; n++)
            end = lf_ask_for_nine(end, run->worker.table, nodes[n], nine + 9 * n);
        if (!lf_worker_join_all(&run->worker, level - 1, run->joins, end) ||
            !inner(run, nine, middles, 9 * count, level - 1))
            return false;
    }
    if (!join_squares(run, middles, 3, four, count, level - 1) ||
        !inner(run, four, middles, 4 * count, level - 1) ||
        !join_squares(run, middles, 2, results, count, level - 1))
        return false;
    run->top = nine;
    return true;
}

/* Distinct nodes of one level that have no result yet. */
typedef struct batch {
    uint32_t *nodes, *places, *results;
    int count;
    uint8_t step;
} batch;

static bool recall(const lf_node *node, uint8_t step, uint32_t *result) {
    bool is_known = atomic_load_explicit(&node->result_step, memory_order_acquire) == step;
    *result = atomic_load_explicit(&node->result, memory_order_relaxed);
    return is_known;
}

/* Lists the places of the nodes that have no result yet in `open`, and returns their number. */
static int recall_all(const lf_stepper *run, const uint32_t *nodes, int count, uint8_t step,
                      uint32_t *results, uint32_t *open) {
    const lf_nodes *table = run->worker.table;
    int left = 0;
    for (int j = 0; j < count; j++) {
        /* Neighbours have parts in common, so threads start from opposite ends. */
        int i = run->thread % 2 ? count - 1 - j : j;
        open[left] = (uint32_t)i;
        left += !recall(lf_node_at(table, nodes[i]), step, &results[i]) & (nodes[i] != 0);
    }
    return left;
}

static bool step_batch(lf_stepper *run, const batch *taken, uint32_t *results, int level,
                       lf_stepping *compute) {
    run->computed += (uint64_t)taken->count;
    if (run->computed >= run->next_check) {
        run->next_check = run->computed + LF_NODES_BETWEEN_CHECKS;
        run->check_in(run);
    }
    bool is_done = !atomic_load_explicit(run->is_over, memory_order_relaxed) &&
                   compute(run, taken->nodes, taken->results, taken->count, level);
    for (int i = 0; i < taken->count; i++) {
        lf_node *node = lf_node_at(run->worker.table, taken->nodes[i]);
        if (is_done) {
            results[taken->places[i]] = taken->results[i];
            atomic_store_explicit(&node->result, taken->results[i], memory_order_relaxed);
            atomic_store_explicit(&node->result_step, taken->step, memory_order_release);
        }
        atomic_store_explicit(&node->is_taken, false, memory_order_relaxed);
    }
    return is_done;
}

bool lf_step_remembered(lf_stepper *run, const uint32_t *nodes, uint32_t *results, int count,
                        int level, lf_stepping *compute, int most) {
    const lf_nodes *table = run->worker.table;
    uint32_t *open = lf_stack_take(run, count);
    batch taken = {.step = (uint8_t)(lf_step_at_level(run, level) - LF_NO_TIME + 1)};
    taken.nodes = lf_stack_take(run, 3 * most);
    taken.places = taken.nodes + most;
    taken.results = taken.places + most;
    int left = recall_all(run, nodes, count, taken.step, results, open);
    if (level >= LEAST_SHARED_LEVEL) most = (int)lf_min(most, lf_ceil_div(left, run->threads));
    for (bool helps = false; left > 0;) {
        int put_off = 0;
        for (int i = 0; i < left;) {
            for (taken.count = 0; i < left && taken.count < most; i++) {
                lf_node *node = lf_node_at(table, nodes[open[i]]);
                if (recall(node, taken.step, &results[open[i]])) continue;
                if (!helps && atomic_load_explicit(&node->is_taken, memory_order_relaxed)) {
                    open[put_off++] = open[i];
                    continue;
                }
                atomic_store_explicit(&node->is_taken, true, memory_order_relaxed);
                prefetch_quarters(table, node);
                taken.nodes[taken.count] = nodes[open[i]];
                taken.places[taken.count++] = open[i];
            }
            if (taken.count > 0 && !step_batch(run, &taken, results, level, compute)) return false;
            if (helps) run->repeated += (uint64_t)taken.count;
            helps = false;
        }
        helps = put_off == left;
        left = put_off;
    }
    run->top = open;
    return true;
}

static bool step_larger_nodes(lf_stepper *run, const uint32_t *nodes, uint32_t *results, int count,
                              int level) {
    return lf_step_by_parts(run, nodes, results, count, level, lf_step_nodes);
}

bool lf_step_nodes(lf_stepper *run, const uint32_t *nodes, uint32_t *results, int count,
                   int level) {
    return lf_step_remembered(run, nodes, results, count, level,
                              level == LF_BLOCK_LEVEL ? step_blocks : step_larger_nodes,
                              LF_BATCH_NODES);
}
