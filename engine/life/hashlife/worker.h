/* Makes nodes in a table, and collects the garbage there when it is full.
 *
 * A failure sticks in `status`, and calls then return 0, until lf_worker_finish() takes it. */
#ifndef LF_LIFE_HASHLIFE_WORKER_H
#define LF_LIFE_HASHLIFE_WORKER_H

#include "kernels/job.h"
#include "life/hashlife/nodes.h"

enum { LF_LEAST_ROOT_LEVEL = 7, LF_MOST_ROOT_LEVEL = 64 };
/* Stepping pads the root twice, and keeps 13 nodes for each of a batch at each level. */
enum { LF_BATCH_NODES = 32, LF_MOST_KEPT = (LF_MOST_ROOT_LEVEL - 2) * LF_BATCH_NODES * 13 };

typedef struct lf_kept {
    uint32_t index;
    int level;
} lf_kept;

/* Set the first two, and zero the rest. */
typedef struct lf_worker {
    lf_nodes *table;
    lf_job *job;
    lf_status status;
    lf_error failure;
    bool may_collect;
    int collections; /* in this jump */
    size_t kept_count;
    lf_kept kept[LF_MOST_KEPT]; /* what a collection must spare */
} lf_worker;

uint32_t lf_worker_leaf(lf_worker *worker, const lf_leaf *leaf);
uint32_t lf_worker_join(lf_worker *worker, int level, uint32_t nw, uint32_t ne, uint32_t sw,
                        uint32_t se);

/* The node twice as wide, with this one in its middle; and the converse. */
uint32_t lf_worker_pad(lf_worker *worker, uint32_t node, int level);
uint32_t lf_worker_middle(lf_worker *worker, uint32_t node, int level);

/* Ends a piece of work, and returns its failure. */
lf_status lf_worker_finish(lf_worker *worker, lf_error *error);

static inline uint32_t lf_worker_keep(lf_worker *worker, uint32_t index, int level) {
    if (worker->may_collect) worker->kept[worker->kept_count++] = (lf_kept){index, level};
    return index;
}

#endif
