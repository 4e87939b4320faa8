/* The body of a loop over vectors, as a list of operations without branches. An operation is named
 * by its number. Asking for one twice gives the same number, which is how cells share gates. */
#ifndef LF_KERNELS_CODE_PROGRAM_H
#define LF_KERNELS_CODE_PROGRAM_H

#include "core/pool.h"
#include "kernels/code/circuit.h"

typedef enum lf_op_kind {
    LF_OP_ONES = 1,
    LF_OP_LOAD,  /* `amount` words past `pointer` */
    LF_OP_SPLAT, /* one word from there, into every word */
    LF_OP_STORE,
    LF_OP_GATE,  /* by the table `amount` */
    LF_OP_SHIFT, /* each word left by `amount` bits, or right if that is negative */
    LF_OP_ALIGN  /* the words of the first input and then the second, from word `amount` on */
} lf_op_kind;

typedef struct lf_op {
    int32_t kind, pointer, amount;
    int32_t inputs[3]; /* 0 for none */
} lf_op;

typedef struct lf_program {
    int vector_words;
    int strides[LF_LOOP_POINTERS]; /* the words that each pointer moves on, each turn */
    lf_pool ops;                   /* from number 1 on */
    lf_budget budget;
    bool has_failed; /* for lack of memory */
} lf_program;

void lf_program_init(lf_program *program, int vector_words);
void lf_program_free(lf_program *program);

int lf_program_add(lf_program *program, lf_op op);

/* The next state of the middle one of these cells. */
int lf_program_add_circuit(lf_program *program, const lf_circuit *circuit, const int cells[9]);

static inline const lf_op *lf_op_at(const lf_program *program, int number) {
    return (const lf_op *)program->ops.items.data + number;
}

#endif
