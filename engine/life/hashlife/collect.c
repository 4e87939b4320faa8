/* A collection also drops results that would have been used again, and only the future can tell how
 * many. So it spares a few of the nodes that it would drop, as witnesses, but without their
 * results. If many of those get a result again, the table is too small for the job. */
#include "life/hashlife/collect.h"

#include "core/error.h"
#include "life/patch.h"

/* A pool below this size, and this share of the budget, grows without first looking for garbage. */
enum { MODEST_POOL_BYTES = 64 << 20, BUDGET_A_MODEST_POOL = 8 };
enum { MOST_SHORTAGES = 256 };
/* Shares of a pool that a collection leaves in use: over the first it had better grow, over the
 * second the results go too, and over the third the jump would only thrash. */
static const double CROWDED = 0.5, TIGHT = 0.75, HOPELESS = 15.0 / 16;
enum { MOST_REGRETS = LF_WITNESSES / 16, COLLECTIONS_A_WITNESS = 4, MOST_DRAWS = 16 };

static bool has_result(const lf_node *node) {
    return atomic_load_explicit(&node->result_step, memory_order_relaxed) != 0;
}

/* The pool that a node's quarters or layers are in, and its result if it has one. */
static lf_shared_pool *pool_below(lf_nodes *table, const lf_node *node) {
    bool is_leaf = node->level == LF_BLOCK_LEVEL || node->level == LF_OVERLAY + LF_LEAF_LEVEL;
    return is_leaf ? &table->leaves : &table->nodes;
}

// NOLINTBEGIN(misc-no-recursion): a call goes a level down, or to an overlay's layers, or to lanes.
static void mark(lf_nodes *table, lf_shared_pool *pool, uint32_t index, bool with_results) {
    if (*lf_live_at(pool, index)) return;
    *lf_live_at(pool, index) = 1;
    if (pool == &table->leaves) return;
    const lf_node *node = lf_node_at(table, index);
    for (int i = 0; i < (node->level & LF_OVERLAY ? 2 : 4); i++)
        mark(table, pool_below(table, node), node->quarters[i], with_results);
    if (with_results && has_result(node)) mark(table, pool_below(table, node), node->result, true);
    if (node->drift) mark(table, &table->nodes, *lf_lanes_at(table, index), false);
}
// NOLINTEND(misc-no-recursion)

static void renew_witnesses(lf_nodes *table, const uint8_t *was_live) {
    for (uint64_t i = 0; i < LF_WITNESSES; i++) {
        uint32_t *witness = &table->witnesses[i];
        if ((i + table->collections) % COLLECTIONS_A_WITNESS == 0) *witness = 0;
        for (uint64_t draw = 0; !*witness && draw < MOST_DRAWS; draw++) {
            uint64_t random = lf_mix((table->collections * LF_WITNESSES + i) * MOST_DRAWS + draw);
            uint32_t index = (uint32_t)(random % table->nodes.capacity);
            if (was_live[index] && !*lf_live_at(&table->nodes, index)) *witness = index;
        }
        mark(table, &table->nodes, *witness, false);
        lf_node_at(table, *witness)->result_step = 0;
    }
}

static int dismiss_regrets(lf_nodes *table) {
    int regrets = 0;
    for (int i = 0; i < LF_WITNESSES; i++) {
        if (!has_result(lf_node_at(table, table->witnesses[i]))) continue;
        table->witnesses[i] = 0;
        regrets++;
    }
    return regrets;
}

static void forget_lost_results(lf_nodes *table) {
    for (uint32_t i = 1; i < table->nodes.capacity; i++) {
        lf_node *node = lf_node_at(table, i);
        if (*lf_live_at(&table->nodes, i) && has_result(node) &&
            !*lf_live_at(pool_below(table, node), node->result))
            atomic_init(&node->result_step, 0);
    }
}

/* Returns the share of the full pool that is still in use. */
static double collect(const lf_collector *run, const lf_shared_pool *full, bool with_results,
                      bool with_witnesses) {
    lf_nodes *table = run->table;
    /* The slots are filled anew at the end, and so can hold this meanwhile. */
    uint8_t *was_live =
        memcpy(table->nodes.slots.data, table->nodes.live.data, table->nodes.capacity);
    memset(lf_live_at(&table->leaves, 1), 0, table->leaves.capacity - 1);
    memset(lf_live_at(&table->nodes, 1), 0, table->nodes.capacity - 1);
    for (const uint32_t *index = run->kept; index < run->kept + run->count; index++) {
        if (*index >= table->nodes.capacity || !was_live[*index]) continue;
        const lf_node *node = lf_node_at(table, *index);
        mark(table, &table->nodes, *index, with_results);
        if (has_result(node)) mark(table, pool_below(table, node), node->result, with_results);
    }
    if (with_witnesses)
        renew_witnesses(table, was_live);
    else
        memset(table->witnesses, 0, sizeof table->witnesses);
    forget_lost_results(table);
    uint32_t leaves = lf_shared_pool_sweep(&table->leaves, run->job);
    uint32_t nodes = lf_shared_pool_sweep(&table->nodes, run->job);
    table->collections++;
    return (double)(full == &table->leaves ? leaves : nodes) / full->capacity;
}

static bool grow(lf_collector *run, lf_shared_pool *full, lf_error *error) {
    bool has_grown = lf_shared_pool_may_grow(full, &run->job->budget) &&
                     lf_shared_pool_grow(full, run->job, error) == LF_OK;
    run->shortages += !has_grown;
    return has_grown;
}

lf_status lf_make_room(lf_collector *run, lf_shared_pool *full, lf_error *error) {
    int regrets = dismiss_regrets(run->table);
    bool is_modest = full->items.size < MODEST_POOL_BYTES &&
                     full->items.size < run->job->budget.limit / BUDGET_A_MODEST_POOL;
    bool wants_more = is_modest || regrets > MOST_REGRETS;
    if (wants_more && grow(run, full, error)) return LF_OK;
    double used = collect(run, full, true, !wants_more);
    if (used > CROWDED && !wants_more && grow(run, full, error)) return LF_OK;
    if (used > TIGHT) used = collect(run, full, false, false);
    if (used <= HOPELESS && run->shortages < MOST_SHORTAGES) return LF_OK;
    /* The memory that was kept free is the last resort. */
    return lf_shared_pool_grow(full, run->job, error);
}
