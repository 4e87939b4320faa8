/* Spells instructions for AVX2, or for AVX-512 if vectors have 8 words. Vector registers count from
 * 0, and so do a loop's pointers. */
#ifndef LF_KERNELS_CODE_X86_H
#define LF_KERNELS_CODE_X86_H

#include "kernels/code/program.h"

/* The pointer to where registers are put aside, and the most bytes that an operation takes. */
enum { LF_SPILL_POINTER = LF_LOOP_POINTERS, LF_LONGEST_SPELLING = 16 };

typedef struct lf_code {
    int vector_words;
    uint8_t *end;
    uint8_t *turn; /* where the loop starts */
} lf_code;

static inline int lf_x86_registers(const lf_code *code) {
    return code->vector_words == 8 ? 32 : 16;
}

void lf_x86_begin(lf_code *code);
/* The result may be in the register of an input, except for an alignment. */
void lf_x86_op(lf_code *code, const lf_op *op, int result, const int inputs[3]);
/* Some gates of two inputs can take one of them, 0 or 1, straight from memory. */
bool lf_x86_may_read_memory(const lf_op *op, int input);
void lf_x86_gate_with_memory(lf_code *code, int table, int result, int other, const lf_op *place);
void lf_x86_end(lf_code *code, const int strides[LF_LOOP_POINTERS], int spilt_vectors);

#endif
