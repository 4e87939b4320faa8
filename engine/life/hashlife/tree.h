/* A pattern in a table of nodes. The middle of its root is at (0, LF_BLOCK_DY). */
#ifndef LF_LIFE_HASHLIFE_TREE_H
#define LF_LIFE_HASHLIFE_TREE_H

#include "life/hashlife/worker.h"
#include "life/store.h"

typedef struct lf_tree {
    uint32_t root;
    int level;
    lf_measures size; /* without the checksum */
} lf_tree;

/* The same pattern with the least root that holds it, not yet measured. */
lf_tree lf_tree_trimmed(lf_worker *worker, uint32_t root, int level);

/* Finishes the worker's work. Unless that has failed or `root` is out of range, it becomes the
 * tree's, and is measured. */
lf_status lf_tree_plant(lf_tree *tree, lf_worker *worker, uint32_t root, int level,
                        lf_error *error);

/* Replaces a block by 64 rows for each plane, and leaves the tree to be planted again. */
lf_status lf_tree_put(lf_tree *tree, lf_worker *worker, int64_t x, int64_t y, const uint64_t *rows,
                      lf_error *error);

/* Visits the blocks in `places` that are not empty. */
lf_status lf_tree_visit(const lf_tree *tree, const lf_nodes *table, lf_box places,
                        lf_patch_visitor *visit, void *context, lf_error *error);

/* See lf_tree_calls. */
lf_status lf_tree_merge(lf_tree *tree, lf_worker *worker, lf_operation operation,
                        const lf_tree *other, const lf_nodes *others_table, lf_motion motion,
                        lf_error *error);

/* Advances 2^step generations, or changes nothing if the run's deadline passes first. */
lf_status lf_tree_jump(lf_tree *tree, lf_worker *worker, lf_run *run, int step, lf_error *error);

/* The place of the root's top left block, in x and in y. */
static inline int64_t lf_tree_corner(int level) {
    return -(INT64_C(1) << (level - 1 - LF_BLOCK_LEVEL));
}

#endif
