/* Makes a rule's circuit. */
#ifndef LF_KERNELS_CODE_CIRCUIT_H
#define LF_KERNELS_CODE_CIRCUIT_H

#include "kernels/life/life.h"

enum { LF_AND = LF_A & LF_B, LF_OR = LF_A | LF_B, LF_XOR = LF_A ^ LF_B, LF_AND_NOT = ~LF_A & LF_B };

/* For a rule that counts neighbours. It takes about a millisecond. */
void lf_circuit_of_counts(lf_circuit *circuit, const lf_compiled_rule *rule, bool has_three_inputs);

/* For any rule of the 3x3. Trying hard takes about a millisecond too, and else a quarter of that.
 */
void lf_circuit_of_table(lf_circuit *circuit, const lf_table *table, bool has_three_inputs,
                         bool tries_hard);

static inline int lf_add_gate(lf_circuit *circuit, int table, int a, int b, int c) {
    circuit->gates[circuit->count] =
        (lf_gate){(uint8_t)table, {(uint16_t)a, (uint16_t)b, (uint16_t)c}};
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
