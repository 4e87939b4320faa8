/* A rule as logic gates, from the nine cells of a 3x3 to the next state of its middle. */
#ifndef LF_KERNELS_CODE_CIRCUIT_H
#define LF_KERNELS_CODE_CIRCUIT_H

#include "kernels/life/life.h"

/* A gate's table has the result for inputs a, b and c in bit 4a + 2b + c. These are the tables of
 * the inputs themselves, so that LF_A & ~LF_B is that of a gate. */
enum { LF_A = 0xf0, LF_B = 0xcc, LF_C = 0xaa };

/* Wires 0 to 8 are the cells, in three lines of three, and the next is always 1. Then each gate has
 * one. Neighbouring cells share whatever is made from one line alone. */
enum { LF_MIDDLE_WIRE = 4, LF_ONES_WIRE = 9, LF_FIRST_GATE_WIRE, LF_MOST_GATES = 64 };

typedef struct lf_gate {
    uint8_t table;
    int inputs[3];
} lf_gate;

typedef struct lf_circuit {
    bool has_three_inputs; /* if not, every gate is a & b, a | b, a ^ b or ~a & b */
    int count;
    lf_gate gates[LF_MOST_GATES];
    int output;
} lf_circuit;

/* For a rule that counts neighbours. It takes about a millisecond. */
void lf_circuit_of_counts(lf_circuit *circuit, const lf_compiled_rule *rule, bool has_three_inputs);

static inline int lf_add_gate(lf_circuit *circuit, int table, int a, int b, int c) {
    circuit->gates[circuit->count] = (lf_gate){(uint8_t)table, {a, b, c}};
    return LF_FIRST_GATE_WIRE + circuit->count++;
}

/* What a gate makes of three truth tables. */
static inline uint32_t lf_apply_table(int table, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t result = 0;
    for (int row = 0; row < 8; row++)
        if (table >> row & 1)
            result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    return result;
}

#endif
