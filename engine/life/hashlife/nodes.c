#include "life/hashlife/nodes.h"

#include "core/error.h"

static uint64_t hash_node(const void *item, size_t size) {
    (void)size;
    const lf_node *node = item;
    return lf_node_hash(lf_half(node->quarters), lf_half(node->quarters + 2));
}

lf_status lf_nodes_init(lf_nodes *table, lf_job *job, lf_error *error) {
    table->planes = job->planes;
    table->leaves = (lf_shared_pool){(size_t)job->planes * sizeof(lf_leaf), lf_pool_hash};
    table->nodes = (lf_shared_pool){sizeof(lf_node), hash_node};
    LF_TRY(lf_shared_pool_grow(&table->leaves, job, error));
    return lf_shared_pool_grow(&table->nodes, job, error);
}

void lf_nodes_free(lf_nodes *table, lf_budget *budget) {
    lf_shared_pool_free(&table->leaves, budget);
    lf_shared_pool_free(&table->nodes, budget);
    lf_block_free(&table->lanes, budget);
}

lf_status lf_nodes_copy(lf_nodes *copy, const lf_nodes *table, lf_budget *budget, lf_error *error) {
    copy->has_streams = table->has_streams;
    LF_TRY(lf_shared_pool_copy(&copy->leaves, &table->leaves, budget, error));
    LF_TRY(lf_shared_pool_copy(&copy->nodes, &table->nodes, budget, error));
    return lf_block_copy(&copy->lanes, &table->lanes, budget, error);
}

void lf_nodes_forget_results(lf_nodes *table) {
    for (uint32_t i = 1; i < table->nodes.capacity; i++) {
        if (!*lf_live_at(&table->nodes, i)) continue;
        lf_node *node = lf_node_at(table, i);
        atomic_init(&node->drift, 0);
        atomic_init(&node->result_step, 0);
    }
}

void lf_rows_of_block(const lf_nodes *table, uint32_t block, uint64_t *rows) {
    const uint32_t *quarters = lf_node_at(table, block)->quarters;
    for (ptrdiff_t half = 0; half < 2; half++) {
        const lf_leaf *left = lf_leaf_at(table, quarters[half * 2]);
        const lf_leaf *right = lf_leaf_at(table, quarters[half * 2 + 1]);
        for (ptrdiff_t plane = 0; plane < table->planes; plane++)
            for (int row = 0; row < 32; row++)
                rows[plane * 64 + half * 32 + row] =
                    left[plane].rows[row] | (uint64_t)right[plane].rows[row] << 32;
    }
}
