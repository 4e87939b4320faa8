#include "life/hashlife/worker.h"

#include "core/error.h"
#include "life/patch.h"

enum { MOST_COLLECTIONS = 256 };

/* Up to this size a pool grows without first looking for garbage. */
static const size_t MODEST_POOL_BYTES = (size_t)1 << 30;

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the root's level.
static void mark(lf_nodes *table, uint32_t index, int level, bool with_results) {
    uint8_t *live =
        (uint8_t *)(level == LF_LEAF_LEVEL ? table->leaves : table->nodes).live.data + index;
    if (index == 0 || *live) return;
    *live = 1;
    if (level == LF_LEAF_LEVEL) return;
    lf_node *node = lf_node_at(table, index);
    for (int i = 0; i < 4; i++)
        mark(table, node->quarters[i], level - 1, with_results);
    if (!with_results) node->result = node->result_step = 0;
    mark(table, node->result, level - 1, with_results);
}

static void collect(lf_worker *worker, bool with_results) {
    memset(worker->table->leaves.live.data, 0, worker->table->leaves.live.size);
    memset(worker->table->nodes.live.data, 0, worker->table->nodes.live.size);
    for (size_t i = 0; i < worker->kept_count; i++)
        mark(worker->table, worker->kept[i].index, worker->kept[i].level, with_results);
    lf_pool_sweep(&worker->table->leaves);
    lf_pool_sweep(&worker->table->nodes);
    worker->table->collections++;
}

/* Grows while that is cheap; then drops garbage, and last the results. With under a sixteenth
 * free after all that, or after collecting very often, the run would only thrash. */
static bool make_room(lf_worker *worker, lf_pool *pool) {
    lf_budget *budget = &worker->job->budget;
    bool grows_first =
        !worker->may_collect || pool->items.size + pool->slots.size < MODEST_POOL_BYTES;
    if (grows_first && lf_pool_grow(pool, budget, &worker->failure) == LF_OK) return true;
    if (worker->may_collect && ++worker->collections < MOST_COLLECTIONS) {
        collect(worker, true);
        if (pool->count <= pool->capacity / 2 ||
            lf_pool_grow(pool, budget, &worker->failure) == LF_OK ||
            pool->count <= pool->capacity / 4 * 3)
            return true;
        collect(worker, false);
        if (pool->count <= pool->capacity / 16 * 15) return true;
    }
    worker->status = LF_ERROR_MEMORY;
    return false;
}

static bool has_room(lf_worker *worker, lf_pool *pool) {
    return worker->status == LF_OK && (pool->count < pool->capacity || make_room(worker, pool));
}

uint32_t lf_worker_leaf(lf_worker *worker, const lf_leaf *leaf) {
    uint32_t columns = 0;
    lf_pool *leaves = &worker->table->leaves;
    for (int plane = 0; plane < worker->table->planes; plane++)
        for (int y = 0; y < 32; y++)
            columns |= leaf[plane].rows[y];
    if (!columns || !has_room(worker, leaves)) return 0;
    if (worker->table->planes == 1) return lf_pool_intern(leaves, leaf, sizeof *leaf, sizeof *leaf);
    return lf_pool_intern(leaves, leaf, leaves->item_size, leaves->item_size);
}

uint32_t lf_worker_join(lf_worker *worker, int level, uint32_t nw, uint32_t ne, uint32_t sw,
                        uint32_t se) {
    if (!(nw | ne | sw | se) || !has_room(worker, &worker->table->nodes)) return 0;
    lf_node *slot = lf_node_slot(&worker->table->nodes, level, lf_pair(nw, ne), lf_pair(sw, se));
    if (slot->level) return slot->index;
    uint32_t index = lf_pool_take(&worker->table->nodes);
    /* Not copied from the slot, since a wide load cannot be fed from narrow stores. */
    *slot = (lf_node){{nw, ne, sw, se}, (uint32_t)level, .index = index};
    *lf_node_at(worker->table, index) =
        (lf_node){{nw, ne, sw, se}, (uint32_t)level, .index = index};
    return index;
}

uint32_t lf_worker_pad(lf_worker *worker, uint32_t node, int level) {
    uint32_t padded[4];
    size_t kept = worker->kept_count;
    lf_worker_keep(worker, node, level);
    for (int i = 0; i < 4; i++) {
        uint32_t quarters[4] = {0};
        quarters[3 - i] = lf_node_at(worker->table, node)->quarters[i];
        padded[i] = lf_worker_keep(
            worker,
            lf_worker_join(worker, level, quarters[0], quarters[1], quarters[2], quarters[3]),
            level);
    }
    uint32_t result = lf_worker_join(worker, level + 1, padded[0], padded[1], padded[2], padded[3]);
    worker->kept_count = kept;
    return result;
}

static uint32_t middle_of_block(lf_worker *worker, const uint32_t quarters[4]) {
    lf_leaf middle[LF_MOST_PLANES];
    for (int plane = 0; plane < worker->table->planes; plane++) {
        for (int half = 0; half < 2; half++) {
            const uint32_t *left =
                lf_leaf_at(worker->table, quarters[half ? 2 : 0])[plane].rows + (half ? 0 : 16);
            const uint32_t *right =
                lf_leaf_at(worker->table, quarters[half ? 3 : 1])[plane].rows + (half ? 0 : 16);
            for (int y = 0; y < 16; y++)
                middle[plane].rows[half * 16 + y] = left[y] >> 16 | right[y] << 16;
        }
    }
    return lf_worker_leaf(worker, middle);
}

uint32_t lf_worker_middle(lf_worker *worker, uint32_t node, int level) {
    if (level == LF_BLOCK_LEVEL)
        return middle_of_block(worker, lf_node_at(worker->table, node)->quarters);
    uint32_t inner[4];
    for (int i = 0; i < 4; i++)
        inner[i] = lf_node_at(worker->table, lf_node_at(worker->table, node)->quarters[i])
                       ->quarters[3 - i];
    return lf_worker_join(worker, level - 1, inner[0], inner[1], inner[2], inner[3]);
}

lf_status lf_worker_finish(lf_worker *worker, lf_error *error) {
    lf_status status = worker->status;
    worker->status = LF_OK;
    worker->may_collect = false;
    worker->kept_count = 0;
    worker->collections = 0;
    return status == LF_OK ? LF_OK : LF_FAIL(error, status, "%s", worker->failure.message);
}
