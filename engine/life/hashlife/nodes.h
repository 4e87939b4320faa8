/* HashLife's table of nodes, in which equal squares are one node. Any number of trees may share it.
 *
 * A node of level n is a square of side 2^n. Those of level 5 are leaves, which hold their cells.
 * Index 0 is the empty square of every level. */
#ifndef LF_LIFE_HASHLIFE_NODES_H
#define LF_LIFE_HASHLIFE_NODES_H

#include "core/pool.h"
#include "life/hashlife/shared_pool.h"

enum { LF_LEAF_LEVEL = 5 };

/* Added to the level of a node whose first two quarters are instead whole squares of that level,
 * one over the other. Its third says what its result is for. See streams.c. */
enum { LF_OVERLAY = 128 };

/* Threads may race to fill in the atomic fields, but during one jump they all write the same. */
typedef struct lf_node {
    uint32_t quarters[4];        /* in reading order */
    _Atomic uint32_t result;     /* its middle, some generations on */
    _Atomic uint8_t result_step; /* says how many; 0 if it has no result */
    _Atomic bool is_taken;       /* some thread is working on its result */
    _Atomic uint8_t drift;       /* see drift.h; 0 if it is not known */
    uint8_t level;
} lf_node;

enum { LF_WITNESSES = 256 };

typedef struct lf_nodes {
    lf_shared_pool leaves, nodes;
    int planes; /* a leaf is so many lf_leaf in a row */

    bool has_streams; /* whether StreamLife is in use */
    lf_block lanes;   /* an index for each node whose drift is known; made for StreamLife */

    uint64_t collections;
    uint32_t witnesses[LF_WITNESSES]; /* see collect.c */
} lf_nodes;

/* Free it after a failure too. */
lf_status lf_nodes_init(lf_nodes *table, lf_job *job, lf_error *error);
void lf_nodes_free(lf_nodes *table, lf_budget *budget);

/* Into a table that has just been made. */
lf_status lf_nodes_copy(lf_nodes *copy, const lf_nodes *table, lf_budget *budget, lf_error *error);

/* For when the rule changes. */
void lf_nodes_forget_results(lf_nodes *table);

static inline lf_leaf *lf_leaf_at(const lf_nodes *table, uint32_t index) {
    return (lf_leaf *)table->leaves.items.data + (size_t)index * (size_t)table->planes;
}

static inline lf_node *lf_node_at(const lf_nodes *table, uint32_t index) {
    return (lf_node *)table->nodes.items.data + index;
}

static inline _Atomic uint32_t *lf_lanes_at(const lf_nodes *table, uint32_t index) {
    return (_Atomic uint32_t *)table->lanes.data + index;
}

/* Two quarters side by side, as one number. */
static inline uint64_t lf_half(const uint32_t quarters[2]) {
    uint64_t half;
    memcpy(&half, quarters, sizeof half);
    return half;
}

static inline uint64_t lf_node_hash(uint64_t top, uint64_t bottom) {
    uint64_t hash = top * 0x9e3779b97f4a7c15 + bottom * 0xd6e8feb86659fd93;
    return (hash ^ hash >> 32) * 0x2545f4914f6cdd1d;
}

/* A block's 64 rows, for each plane. */
void lf_rows_of_block(const lf_nodes *table, uint32_t block, uint64_t *rows);

#endif
