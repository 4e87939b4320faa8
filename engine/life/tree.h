/* HashLife's quadtree, in which equal squares are one node.
 *
 * A node of level n is a square of side 2^n. Those of level 5 are leaves, which hold their cells.
 * Index 0 is the empty square of every level. The root has (0, 0) at its middle.
 *
 * A failure sticks in `status`, and calls then return 0, until lf_tree_finish() takes it. */
#ifndef LF_LIFE_TREE_H
#define LF_LIFE_TREE_H

#include "core/list.h"
#include "kernels/job.h"
#include "life/cells.h"
#include "life/pool.h"

enum { LF_LEAF_LEVEL = 5, LF_BLOCK_LEVEL = 6, LF_LEAST_ROOT_LEVEL = 7, LF_MOST_ROOT_LEVEL = 64 };
/* Stepping pads the root twice, and keeps 14 nodes at each level. */
enum { LF_MOST_KEPT = (LF_MOST_ROOT_LEVEL + 4) * 14 };

typedef struct lf_leaf {
    uint32_t rows[32];
} lf_leaf;

/* Each is kept twice: by its index, and in the slot that its quarters hash to. Stepping is bound
 * by cache misses, and so it gets from four quarters to their result with one. */
typedef struct lf_node {
    uint32_t quarters[4]; /* in reading order */
    uint32_t level;       /* 0 in an empty slot */
    uint32_t index;
    uint32_t result;      /* its middle, 2^(result_step - 1) generations on */
    uint32_t result_step; /* 0 for none */
} lf_node;

typedef struct lf_tree_size {
    lf_count population;
    double blocks; /* that are not empty */
    lf_box box;
} lf_tree_size;

typedef struct lf_tree {
    lf_job *job;

    lf_pool leaves, nodes;
    uint32_t root;
    int level;
    lf_tree_size size;

    lf_status status;
    lf_error failure;
    bool may_collect;
    int collections; /* in this jump */
    size_t kept_count;
    struct lf_kept {
        uint32_t index;
        int level;
    } kept[LF_MOST_KEPT]; /* what a collection must spare, beside the root */
} lf_tree;

lf_status lf_tree_create(lf_tree **tree, lf_job *job, lf_error *error);
lf_status lf_tree_copy(lf_tree **copy, const lf_tree *tree, lf_job *job, lf_error *error);
void lf_tree_free(lf_tree *tree);

uint32_t lf_tree_leaf(lf_tree *tree, const lf_leaf *leaf);
uint32_t lf_tree_join(lf_tree *tree, int level, uint32_t nw, uint32_t ne, uint32_t sw, uint32_t se);

/* The node twice as wide, with this one in its middle; and the converse, above level 6. */
uint32_t lf_tree_pad(lf_tree *tree, uint32_t node, int level);
uint32_t lf_tree_middle(lf_tree *tree, uint32_t node, int level);

/* Makes `root` the root and measures it, unless something has failed or it is out of range. */
lf_status lf_tree_finish(lf_tree *tree, uint32_t root, int level, lf_error *error);

/* Fills in `size`. */
lf_status lf_tree_measure(lf_tree *tree, uint32_t root, int level, lf_tree_size *size,
                          lf_error *error);

/* Gives the population of each aligned square of 2^level cells that meets `places`, perhaps in
 * parts, with the place of a block in it. */
typedef void lf_square_visitor(void *context, int64_t x, int64_t y, double population);
lf_status lf_tree_count_squares(const lf_tree *tree, int level, lf_box places,
                                lf_square_visitor *visit, void *context, lf_budget *budget,
                                lf_error *error);

/* An lf_block_visitor whose context is the tree. lf_tree_finish() must follow the last call. */
lf_status lf_tree_put(void *context, int64_t x, int64_t y, const uint64_t rows[64]);

/* Visits the blocks in `places` that are not empty. */
lf_status lf_tree_visit(const lf_tree *tree, lf_box places, lf_block_visitor *visit, void *context);

/* For when the rule changes. */
void lf_tree_forget_results(lf_tree *tree);

/* Advances 2^step generations, or sets *late and changes nothing if `deadline` passes first. */
lf_status lf_hashlife_step(lf_tree *tree, int step, const lf_rule_masks *rule, double deadline,
                           lf_progress progress, bool *late, lf_error *error);

static inline lf_leaf *lf_leaf_at(const lf_tree *tree, uint32_t index) {
    return (lf_leaf *)tree->leaves.items.data + index;
}

static inline lf_node *lf_node_at(const lf_tree *tree, uint32_t index) {
    return (lf_node *)tree->nodes.items.data + index;
}

/* `top` and `bottom` are each an lf_pair() of quarters. */
static inline size_t lf_node_first_slot(const lf_pool *nodes, uint64_t top, uint64_t bottom) {
    uint64_t hash =
        top * 0x9e3779b97f4a7c15 + (bottom ^ bottom >> 31 ^ top >> 33) * 0xd6e8feb86659fd93;
    return (hash >> 32) * nodes->capacity >> 31;
}

/* The slot that holds this node, or else the empty one that would. */
static inline lf_node *lf_node_slot(const lf_pool *nodes, int level, uint64_t top,
                                    uint64_t bottom) {
    size_t mask = 2 * (size_t)nodes->capacity - 1;
    for (size_t at = lf_node_first_slot(nodes, top, bottom);; at = (at + 1) & mask) {
        lf_node *slot = (lf_node *)nodes->slots.data + at;
        uint64_t halves[2];
        memcpy(halves, slot->quarters, sizeof halves);
        if (!((halves[0] ^ top) | (halves[1] ^ bottom) | (slot->level ^ (uint32_t)level)) ||
            !slot->level)
            return slot;
    }
}

/* Brings the node's slot up to date. */
static inline void lf_node_file(lf_pool *nodes, const void *item) {
    const lf_node *node = item;
    if (node->level)
        *lf_node_slot(nodes, (int)node->level, lf_pair(node->quarters[0], node->quarters[1]),
                      lf_pair(node->quarters[2], node->quarters[3])) = *node;
}

static inline uint32_t lf_tree_keep(lf_tree *tree, uint32_t index, int level) {
    if (tree->may_collect) tree->kept[tree->kept_count++] = (struct lf_kept){index, level};
    return index;
}

#endif
