/* HashLife's quadtree, in which equal squares are one node.
 *
 * A node of level n is a square of side 2^n. Those of level 5 are leaves, which hold their cells.
 * Index 0 is the empty square of every level. The root has (0, 0) at its middle.
 *
 * A failure sticks in `status`, and calls then return 0, until lf_tree_finish() takes it. */
#ifndef LF_LIFE_HASHLIFE_TREE_H
#define LF_LIFE_HASHLIFE_TREE_H

#include "core/list.h"
#include "core/pool.h"
#include "kernels/job.h"
#include "life/cells.h"

enum { LF_LEAF_LEVEL = 5, LF_BLOCK_LEVEL = 6, LF_LEAST_ROOT_LEVEL = 7, LF_MOST_ROOT_LEVEL = 64 };
/* Stepping pads the root twice, and keeps 13 nodes for each of a batch at each level. */
enum { LF_BATCH_NODES = 32, LF_MOST_KEPT = (LF_MOST_ROOT_LEVEL - 2) * LF_BATCH_NODES * 13 };

/* Each is kept twice: by its index, and in the slot that its quarters hash to. Stepping is bound
 * by cache misses, and so it gets from four quarters to their result with one. */
typedef struct lf_node {
    uint32_t quarters[4]; /* in reading order */
    uint32_t level;       /* 0 in an empty slot */
    uint32_t result_step; /* 0 for none */
    uint32_t result;      /* its middle, 2^(result_step - 1) generations on */
    uint32_t index;
} lf_node;

typedef struct lf_tree_size {
    lf_count population;
    double blocks; /* that are not empty */
    lf_box box;
} lf_tree_size;

typedef struct lf_kept {
    uint32_t index;
    int level;
} lf_kept;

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
    lf_kept kept[LF_MOST_KEPT]; /* what a collection must spare, beside the root */
} lf_tree;

lf_status lf_tree_create(lf_tree **tree, lf_job *job, lf_error *error);
lf_status lf_tree_copy(lf_tree **copy, const lf_tree *tree, lf_job *job, lf_error *error);
void lf_tree_free(lf_tree *tree);

uint32_t lf_tree_leaf(lf_tree *tree, const lf_leaf *leaf);
uint32_t lf_tree_join(lf_tree *tree, int level, uint32_t nw, uint32_t ne, uint32_t sw, uint32_t se);

/* The node twice as wide, with this one in its middle; and the converse. */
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

/* Two quarters side by side, as one number. */
static inline uint64_t lf_half(const uint32_t quarters[2]) {
    uint64_t half;
    memcpy(&half, quarters, sizeof half);
    return half;
}

/* Zero if the node has these halves. */
static inline uint64_t lf_node_difference(const lf_node *node, uint64_t top, uint64_t bottom) {
    return (lf_half(node->quarters) ^ top) | (lf_half(node->quarters + 2) ^ bottom);
}

/* Where a search starts: at the first of the two slots in a cache line. */
static inline lf_node *lf_node_home(const lf_pool *nodes, uint64_t top, uint64_t bottom) {
    uint64_t hash = top * 0x9e3779b97f4a7c15 + bottom * 0xd6e8feb86659fd93;
    return (lf_node *)nodes->slots.data + 2 * ((hash >> 32) * nodes->capacity >> 32);
}

/* The slot that holds this node, or else the empty one that would. */
static inline lf_node *lf_node_slot(const lf_pool *nodes, int level, uint64_t top,
                                    uint64_t bottom) {
    lf_node *first = nodes->slots.data;
    lf_node *slot = lf_node_home(nodes, top, bottom);
    while (slot->level && (lf_node_difference(slot, top, bottom) | (slot->level ^ (uint32_t)level)))
        if (++slot == first + 2 * (size_t)nodes->capacity) slot = first;
    return slot;
}

static inline lf_node *lf_slot_of(const lf_pool *nodes, const lf_node *node) {
    return lf_node_slot(nodes, (int)node->level, lf_half(node->quarters),
                        lf_half(node->quarters + 2));
}

static inline uint32_t lf_tree_keep(lf_tree *tree, uint32_t index, int level) {
    if (tree->may_collect) tree->kept[tree->kept_count++] = (lf_kept){index, level};
    return index;
}

#endif
