/* HashLife's table of nodes, in which equal squares are one node. Any number of trees may share it.
 *
 * A node of level n is a square of side 2^n. Those of level 5 are leaves, which hold their cells.
 * Index 0 is the empty square of every level. */
#ifndef LF_LIFE_HASHLIFE_NODES_H
#define LF_LIFE_HASHLIFE_NODES_H

#include "core/pool.h"
#include "kernels/life/life.h"

enum { LF_LEAF_LEVEL = 5 };

/* Each is kept twice: by its index, and in the slot that its quarters hash to. Stepping is bound
 * by cache misses, and so it gets from four quarters to their result with one. */
typedef struct lf_node {
    uint32_t quarters[4]; /* in reading order */
    uint32_t level;       /* 0 in an empty slot */
    uint32_t result_step; /* 0 for none */
    uint32_t result;      /* its middle, 2^(result_step - 1) generations on */
    uint32_t index;
} lf_node;

typedef struct lf_nodes {
    lf_pool leaves, nodes;
    int planes; /* a leaf is so many lf_leaf in a row */
    uint64_t collections;
} lf_nodes;

/* Free it after a failure too. */
lf_status lf_nodes_init(lf_nodes *table, int planes, lf_budget *budget, lf_error *error);
void lf_nodes_free(lf_nodes *table, lf_budget *budget);

/* For when the rule changes. */
void lf_nodes_forget_results(lf_nodes *table);

static inline lf_leaf *lf_leaf_at(const lf_nodes *table, uint32_t index) {
    return (lf_leaf *)table->leaves.items.data + (size_t)index * (size_t)table->planes;
}

static inline lf_node *lf_node_at(const lf_nodes *table, uint32_t index) {
    return (lf_node *)table->nodes.items.data + index;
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

#endif
