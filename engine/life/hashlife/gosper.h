/* Gosper's algorithm: a node's middle, some generations on, comes from those of nine overlapping
 * nodes of half its side and then of four more, and is remembered.
 *
 * It is bound by cache misses. So nodes of one level are stepped in batches, and each stage asks
 * for the memory of the whole batch before it reads any. */
#ifndef LF_LIFE_HASHLIFE_GOSPER_H
#define LF_LIFE_HASHLIFE_GOSPER_H

#include "life/hashlife/worker.h"

enum { LF_MOST_PARTS = 9 * LF_BATCH_NODES };
/* A level's lists, in batches: 22 to step by parts, 12 for what is remembered, and under 20 more
 * for StreamLife's overlays. */
enum { LF_STACK_A_LEVEL = (22 + 12 + 20) * LF_BATCH_NODES };
enum { LF_NODES_BETWEEN_CHECKS = 512, LF_NO_TIME = -1 };

/* One thread's part in a jump. */
typedef struct lf_stepper {
    _Alignas(64) lf_worker worker;
    const lf_compiled_rule *rule;
    int step; /* the jump is 2^step generations, or LF_NO_TIME */
    int thread, threads;
    const _Atomic bool *is_over;
    void (*check_in)(struct lf_stepper *);
    void *context;
    uint64_t computed, next_check; /* in nodes */
    uint64_t repeated;             /* those of them that another thread had taken */

    /* Room for the lists of each level. A collection spares any node that the stack may name. */
    uint32_t *top;
    lf_joining joins[LF_MOST_PARTS + 1];
} lf_stepper;

/* Finds the results of a list of nodes. If the jump is over or a pool is full, it returns false,
 * and leaves its part of the stack as it is. */
typedef bool lf_stepping(lf_stepper *run, const uint32_t *nodes, uint32_t *results, int count,
                         int level);

/* Plain HashLife, for up to LF_MOST_PARTS nodes. */
lf_stepping lf_step_nodes;

/* Has `compute` find those results that are not remembered, up to `most` at a time. */
bool lf_step_remembered(lf_stepper *run, const uint32_t *nodes, uint32_t *results, int count,
                        int level, lf_stepping *compute, int most);

/* For up to LF_BATCH_NODES nodes, whose parts `inner` steps in the same order. */
bool lf_step_by_parts(lf_stepper *run, const uint32_t *nodes, uint32_t *results, int count,
                      int level, lf_stepping *inner);

static inline uint32_t *lf_stack_take(lf_stepper *run, int count) {
    run->top += count;
    return run->top - count;
}

/* A node cannot go further than a quarter of its side. */
static inline int lf_step_at_level(const lf_stepper *run, int level) {
    return run->step < level - 2 ? run->step : level - 2;
}

/* A node's quarters' quarters, by row and column. */
static inline void lf_spread_node(const lf_nodes *table, uint32_t index, uint32_t parts[4][4]) {
    const uint32_t *quarters = lf_node_at(table, index)->quarters;
#pragma GCC unroll 8
    for (size_t half = 0; half < 8; half++)
        memcpy(&parts[half / 4 * 2 + half % 2][half & 2],
               &lf_node_at(table, quarters[half / 2])->quarters[half % 2 * 2],
               2 * sizeof(uint32_t));
}

/* Asks for the nine overlapping nodes of half its side, in reading order. */
static inline lf_joining *lf_ask_for_nine(lf_joining *end, const lf_nodes *table, uint32_t index,
                                          uint32_t nine[9]) {
    uint32_t parts[4][4];
    lf_spread_node(table, index, parts);
    const uint32_t *corner = lf_node_at(table, index)->quarters;
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        if (i % 2 == 0 && i != 4)
            nine[i] = *corner++;
        else
            end = lf_ask_to_join(end, table, &nine[i],
                                 lf_pair(parts[i / 3][i % 3], parts[i / 3][i % 3 + 1]),
                                 lf_pair(parts[i / 3 + 1][i % 3], parts[i / 3 + 1][i % 3 + 1]));
    }
    return end;
}

#endif
