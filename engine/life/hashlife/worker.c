#include "life/hashlife/worker.h"

#include "core/error.h"
#include "life/patch.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* Growing moves the slots, so this comes before a search starts. */
static bool has_room(lf_worker *worker, lf_stock *stock, lf_shared_pool *pool) {
    while (worker->status == LF_OK && !worker->is_in_jump && !lf_stock_up(stock, pool))
        worker->status = lf_shared_pool_grow(pool, worker->job, &worker->failure);
    return worker->status == LF_OK;
}

static uint32_t fail_for_room(lf_worker *worker, lf_shared_pool *pool) {
    worker->full = pool;
    worker->status = LF_ERROR_MEMORY;
    return 0;
}

ALWAYS_INLINE uint32_t find_leaf(lf_worker *worker, const lf_leaf *leaf, size_t size,
                                 lf_search search) {
    lf_shared_pool *pool = &worker->table->leaves;
    for (;;) {
        uint32_t index = lf_search_look(&search, pool);
        if (index) {
            if (memcmp(lf_leaf_at(worker->table, index), leaf, size) == 0) return index;
            lf_search_pass(&search, pool);
            continue;
        }
        if (!lf_stock_up(&worker->leaves, pool)) return fail_for_room(worker, pool);
        index = worker->leaves.next;
        memcpy(lf_leaf_at(worker->table, index), leaf, size);
        if (!lf_search_fill(&search, index, !worker->has_company)) continue;
        *lf_live_at(pool, worker->leaves.next++) = 1;
        return index;
    }
}

ALWAYS_INLINE void make_leaves(lf_worker *worker, const lf_leaf *leaves, ptrdiff_t planes,
                               int count, uint32_t *made) {
    const lf_shared_pool *pool = &worker->table->leaves;
    size_t size = (size_t)planes * sizeof(lf_leaf);
    lf_search searches[LF_BATCH_NODES];
    for (int i = 0; i < count; i++) {
        made[i] = 0;
        for (int plane = 0; plane < planes; plane++)
            for (int y = 0; y < 32; y++)
                made[i] |= leaves[i * planes + plane].rows[y];
        searches[i] = lf_search_start(pool, made[i] ? lf_pool_hash(leaves + i * planes, size) : 0);
        __builtin_prefetch(searches[i].slot);
    }
    for (int i = 0; i < count; i++) {
        const lf_leaf *likely = lf_leaf_at(worker->table, lf_search_look(&searches[i], pool));
        __builtin_prefetch(&likely->rows[0]);
        __builtin_prefetch(&likely->rows[16]);
    }
    for (int i = 0; i < count; i++)
        if (made[i]) made[i] = find_leaf(worker, leaves + i * planes, size, searches[i]);
}

void lf_worker_leaves(lf_worker *worker, const lf_leaf *leaves, int count, uint32_t *made) {
    if (worker->table->planes == 1)
        make_leaves(worker, leaves, 1, count, made);
    else
        make_leaves(worker, leaves, worker->table->planes, count, made);
}

uint32_t lf_worker_leaf(lf_worker *worker, const lf_leaf *leaf) {
    uint32_t made = 0;
    if (has_room(worker, &worker->leaves, &worker->table->leaves))
        lf_worker_leaves(worker, leaf, 1, &made);
    return made;
}

ALWAYS_INLINE uint32_t find_node(lf_worker *worker, int level, lf_joining join) {
    lf_shared_pool *pool = &worker->table->nodes;
    for (;;) {
        uint32_t index = lf_search_look(&join.search, pool);
        lf_node *node = lf_node_at(worker->table, index);
        if (index) {
            if (!((lf_half(node->quarters) ^ join.top) |
                  (lf_half(node->quarters + 2) ^ join.bottom) | (uint64_t)(node->level ^ level)))
                return index;
            lf_search_pass(&join.search, pool);
            continue;
        }
        if (!lf_stock_up(&worker->nodes, pool)) return fail_for_room(worker, pool);
        index = worker->nodes.next;
        node = memset(lf_node_at(worker->table, index), 0, sizeof *node);
        memcpy(node->quarters, &join.top, sizeof join.top);
        memcpy(node->quarters + 2, &join.bottom, sizeof join.bottom);
        node->level = (uint8_t)level;
        if (!lf_search_fill(&join.search, index, !worker->has_company)) continue;
        *lf_live_at(pool, worker->nodes.next++) = 1;
        return index;
    }
}

bool lf_worker_join_all(lf_worker *worker, int level, lf_joining *first, const lf_joining *end) {
    const lf_nodes *table = worker->table;
    for (lf_joining *join = first; join < end; join++) {
        const lf_node *likely = lf_node_at(table, lf_search_look(&join->search, &table->nodes));
        __builtin_prefetch(likely);
        __builtin_prefetch(&likely->level);
    }
    for (const lf_joining *join = first; join < end; join++)
        *join->made = find_node(worker, level, *join);
    return worker->status == LF_OK;
}

uint32_t lf_worker_join(lf_worker *worker, int level, uint32_t nw, uint32_t ne, uint32_t sw,
                        uint32_t se) {
    if (!(nw | ne | sw | se) || !has_room(worker, &worker->nodes, &worker->table->nodes)) return 0;
    lf_joining join = {lf_pair(nw, ne), lf_pair(sw, se)};
    join.search = lf_search_start(&worker->table->nodes, lf_node_hash(join.top, join.bottom));
    return find_node(worker, level, join);
}

uint32_t lf_worker_pad(lf_worker *worker, uint32_t node, int level) {
    uint32_t padded[4];
    for (int i = 0; i < 4; i++) {
        uint32_t quarters[4] = {0};
        quarters[3 - i] = lf_node_at(worker->table, node)->quarters[i];
        padded[i] =
            lf_worker_join(worker, level, quarters[0], quarters[1], quarters[2], quarters[3]);
    }
    return lf_worker_join(worker, level + 1, padded[0], padded[1], padded[2], padded[3]);
}

static uint32_t middle_of_block(lf_worker *worker, const uint32_t quarters[4]) {
    lf_leaf middle[LF_MOST_PLANES];
    int plane = 0;
    do {
        for (int half = 0; half < 2; half++) {
            const uint32_t *left =
                lf_leaf_at(worker->table, quarters[half ? 2 : 0])[plane].rows + (half ? 0 : 16);
            const uint32_t *right =
                lf_leaf_at(worker->table, quarters[half ? 3 : 1])[plane].rows + (half ? 0 : 16);
            for (int y = 0; y < 16; y++)
                middle[plane].rows[half * 16 + y] = left[y] >> 16 | right[y] << 16;
        }
    } while (++plane < worker->table->planes);
    return lf_worker_leaf(worker, middle);
}

uint32_t lf_worker_middle(lf_worker *worker, const uint32_t quarters[4], int level) {
    if (!(quarters[0] | quarters[1] | quarters[2] | quarters[3])) return 0;
    if (level == LF_BLOCK_LEVEL) return middle_of_block(worker, quarters);
    uint32_t inner[4];
    for (int i = 0; i < 4; i++)
        inner[i] = lf_node_at(worker->table, quarters[i])->quarters[3 - i];
    return lf_worker_join(worker, level - 1, inner[0], inner[1], inner[2], inner[3]);
}

lf_status lf_worker_finish(lf_worker *worker, lf_error *error) {
    lf_status status = worker->status;
    worker->status = LF_OK;
    return status == LF_OK ? LF_OK : LF_FAIL(error, status, "%s", worker->failure.message);
}
