/* The parts that a rule other than a birth/survival one is described by. */
#ifndef LF_KERNELS_LIFE_AUTOMATON_H
#define LF_KERNELS_LIFE_AUTOMATON_H

#include <stdbool.h>
#include <stdint.h>

/* A cell's state is a binary number, with each digit in a bit plane of its own. */
enum { LF_MOST_PLANES = 8, LF_MOST_STATES = 1 << LF_MOST_PLANES };

static inline int lf_planes_for(int states) {
    return 32 - __builtin_clz((unsigned)states - 1);
}

/* As a rule only state 1 is alive, and a cell that dies counts up through the other states to 0.
 * In Golly's History rules the odd states are alive, and state 6 kills the cells beside it. */
enum { LF_HISTORY_STATES = 7, LF_BOUNDARY_STATE = 6 };

typedef struct lf_states {
    int count, planes;
    bool are_history;
} lf_states;

/* Whether a cell is alive next, for each way that its 3x3 can be. In the index, bit 8 is the
 * north-west cell, and the others follow in reading order. */
typedef struct lf_table {
    uint64_t words[8];
} lf_table;

enum { LF_TABLE_SIZE = 512, LF_MIDDLE_BIT = 16 };

static inline bool lf_table_at(const lf_table *table, int index) {
    return table->words[index / 64] >> index % 64 & 1;
}

static inline void lf_table_add(lf_table *table, int index, bool is_alive) {
    table->words[index / 64] |= (uint64_t)is_alive << index % 64;
}

/* Larger than Life. Each pair is the least and the most live cells, as the rule's text has them. */
typedef struct lf_range {
    int reach; /* 0 for a rule of another family */
    int shape; /* 'M' for a square, 'N' for a diamond and 'C' for a disc */
    int counts_middle;
    int birth[2], survival[2];
} lf_range;

/* How far the neighbourhood goes to either side, `dy` rows from the middle; -1 if not at all. */
static inline int lf_half_width(const lf_range *range, int dy) {
    int reach = range->reach;
    dy = dy < 0 ? -dy : dy;
    if (dy > reach) return -1;
    int dx = range->shape == 'N' ? reach - dy : reach;
    while (range->shape == 'C' && dx * dx + dy * dy > reach * reach + reach)
        dx--;
    return dx;
}

static inline int lf_range_cells(const lf_range *range) {
    int cells = 0;
    for (int dy = -range->reach; dy <= range->reach; dy++)
        cells += 2 * lf_half_width(range, dy) + 1;
    return cells;
}

/* A gate's table has the result for inputs a, b and c in bit 4a + 2b + c. These are the tables of
 * the inputs themselves, so that LF_A & ~LF_B is that of a gate. */
enum { LF_A = 0xf0, LF_B = 0xcc, LF_C = 0xaa };

/* Wires 0 to 8 are the cells, column after column, and the next is always 1. Then each gate has
 * one. No table needs over 320 gates: 3 for each of 31 joins, and the rest for 32 leaves. */
enum { LF_MIDDLE_WIRE = 4, LF_ONES_WIRE = 9, LF_FIRST_GATE_WIRE, LF_MOST_GATES = 448 };

typedef struct lf_gate {
    uint16_t table;
    uint16_t inputs[3];
} lf_gate;

/* A rule as logic gates, from the nine cells of a 3x3 to whether its middle is alive next. */
typedef struct lf_circuit {
    bool has_three_inputs; /* if not, every gate is a & b, a | b, a ^ b or ~a & b */
    int count;
    int output;
    lf_gate gates[LF_MOST_GATES];
} lf_circuit;

#endif
