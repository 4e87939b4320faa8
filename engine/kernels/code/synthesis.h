/* Finds few gates for a function of five wires. */
#ifndef LF_KERNELS_CODE_SYNTHESIS_H
#define LF_KERNELS_CODE_SYNTHESIS_H

#include "kernels/code/circuit.h"

enum { LF_VARIABLES = 5 };

/* A wire, with its value at each of the 32 settings of the five. */
typedef struct lf_signal {
    int wire;
    uint32_t truth;
} lf_signal;

/* Adds gates, and returns the wire that equals `target` wherever `care` is set. The first five
 * signals must tell all settings apart. It may also use the others, of which there are up to three.
 */
int lf_synthesize(lf_circuit *circuit, const lf_signal *signals, int count, uint32_t target,
                  uint32_t care);

#endif
