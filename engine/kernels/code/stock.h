/* Makes functions of four cells, each from those that a circuit has already. */
#ifndef LF_KERNELS_CODE_STOCK_H
#define LF_KERNELS_CODE_STOCK_H

#include "kernels/code/circuit.h"

enum { LF_TRUTH_CELLS = 4, LF_TRUTH_ONES = 0xffff, LF_ZERO_WIRE = -1, LF_UNMADE = -2 };

/* A truth table. Bit i of a bit's number is the state of cell i. */
typedef uint16_t lf_truth;

typedef struct lf_stock {
    lf_circuit *circuit;
    int count;
    lf_truth made[LF_FIRST_GATE_WIRE + LF_MOST_GATES];
    int wires[LF_FIRST_GATE_WIRE + LF_MOST_GATES];
    uint64_t near[(LF_TRUTH_ONES + 1) / 64]; /* a bit for each that one two-input gate can make */
} lf_stock;

void lf_stock_init(lf_stock *stock, lf_circuit *circuit, const uint8_t cells[LF_TRUTH_CELLS]);

/* Both return a wire, or LF_ZERO_WIRE. The first may return LF_UNMADE. */
int lf_stock_find(const lf_stock *stock, lf_truth truth);
int lf_stock_make(lf_stock *stock, lf_truth truth);

#endif
