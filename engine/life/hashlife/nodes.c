#include "life/hashlife/nodes.h"

#include "core/error.h"

static void file_node(lf_pool *nodes, const void *item) {
    const lf_node *node = item;
    if (node->level) *lf_slot_of(nodes, node) = *node;
}

lf_status lf_nodes_init(lf_nodes *table, int planes, lf_budget *budget, lf_error *error) {
    size_t leaf_bytes = (size_t)planes * sizeof(lf_leaf);
    table->planes = planes;
    table->leaves = (lf_pool){"HashLife", leaf_bytes, leaf_bytes};
    table->nodes = (lf_pool){"HashLife", sizeof(lf_node), .file_copy = file_node};
    LF_TRY(lf_pool_grow(&table->leaves, budget, error));
    return lf_pool_grow(&table->nodes, budget, error);
}

void lf_nodes_free(lf_nodes *table, lf_budget *budget) {
    lf_pool_free(&table->leaves, budget);
    lf_pool_free(&table->nodes, budget);
}

void lf_nodes_forget_results(lf_nodes *table) {
    for (uint32_t i = 0; i < table->nodes.capacity; i++)
        lf_node_at(table, i)->result = lf_node_at(table, i)->result_step = 0;
    lf_pool_sweep(&table->nodes);
}
