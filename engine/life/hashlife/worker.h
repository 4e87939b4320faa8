/* Makes nodes in a table, for one thread.
 *
 * A failure sticks in `status`, and what calls return is then of no use, until lf_worker_finish()
 * takes it. */
#ifndef LF_LIFE_HASHLIFE_WORKER_H
#define LF_LIFE_HASHLIFE_WORKER_H

#include "life/hashlife/nodes.h"

enum { LF_LEAST_ROOT_LEVEL = 7, LF_MOST_ROOT_LEVEL = 64 };

/* Set the first two, and zero the rest. */
typedef struct lf_worker {
    lf_nodes *table;
    lf_job *job;
    lf_stock leaves, nodes;
    bool has_company;
    bool is_in_jump;      /* then a full pool is not grown, but is a failure without a message */
    lf_shared_pool *full; /* that pool */
    lf_status status;
    lf_error failure;
} lf_worker;

uint32_t lf_worker_leaf(lf_worker *worker, const lf_leaf *leaf);
uint32_t lf_worker_join(lf_worker *worker, int level, uint32_t nw, uint32_t ne, uint32_t sw,
                        uint32_t se);

/* The node twice as wide, with this one in its middle. */
uint32_t lf_worker_pad(lf_worker *worker, uint32_t node, int level);

/* The middle half of the square of this level that four quarters make. */
uint32_t lf_worker_middle(lf_worker *worker, const uint32_t quarters[4], int level);

/* Ends a piece of work, and returns its failure. */
lf_status lf_worker_finish(lf_worker *worker, lf_error *error);

/* In a jump, which is bound by cache misses, many are made at once so that their misses overlap. */
enum { LF_BATCH_NODES = 32 };

void lf_worker_leaves(lf_worker *worker, const lf_leaf *leaves, int count, uint32_t *made);

typedef struct lf_joining {
    uint64_t top, bottom;
    lf_search search;
    uint32_t *made;
} lf_joining;

/* Adds a node to a list that ends at `end`, unless it is empty, and returns the new end. */
static inline lf_joining *lf_ask_to_join(lf_joining *end, const lf_nodes *table, uint32_t *made,
                                         uint64_t top, uint64_t bottom) {
    *end =
        (lf_joining){top, bottom, lf_search_start(&table->nodes, lf_node_hash(top, bottom)), made};
    __builtin_prefetch(end->search.slot);
    *made = 0;
    return end + ((top | bottom) != 0);
}

/* False after a failure. */
bool lf_worker_join_all(lf_worker *worker, int level, lf_joining *first, const lf_joining *end);

#endif
