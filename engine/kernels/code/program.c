#include "kernels/code/program.h"

void lf_program_init(lf_program *program, int vector_words) {
    *program = (lf_program){vector_words, .ops = {"a rule's code", sizeof(lf_op), sizeof(lf_op)},
                            .budget.limit = UINT64_MAX};
}

void lf_program_free(lf_program *program) {
    lf_pool_free(&program->ops, &program->budget);
}

static bool is_aligned_alike(const lf_program *program, const int inputs[3], int *amount) {
    *amount = 0;
    for (int i = 0; i < 3; i++) {
        const lf_op *input = lf_op_at(program, inputs[i]);
        if (input->kind != LF_OP_ALIGN || (*amount && input->amount != *amount)) return false;
        *amount = input->amount;
    }
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than alignments nest.
int lf_program_add(lf_program *program, lf_op op) {
    program->has_failed =
        program->has_failed || lf_pool_make_room(&program->ops, &program->budget, NULL) != LF_OK;
    if (program->has_failed) return 0;
    lf_op aligned = {LF_OP_ALIGN};
    if (op.kind != LF_OP_GATE || !is_aligned_alike(program, op.inputs, &aligned.amount))
        return (int)lf_pool_intern(&program->ops, &op, sizeof op, sizeof op);
    /* The gate goes before the alignment, where another row has usually asked for it already. */
    for (int half = 0; half < 2; half++) {
        lf_op part = op;
        for (int i = 0; i < 3; i++)
            part.inputs[i] = lf_op_at(program, op.inputs[i])->inputs[half];
        aligned.inputs[half] = lf_program_add(program, part);
    }
    return lf_program_add(program, aligned);
}

int lf_program_add_circuit(lf_program *program, const lf_circuit *circuit, const int cells[9]) {
    int wires[LF_FIRST_GATE_WIRE + LF_MOST_GATES];
    memcpy(wires, cells, 9 * sizeof *cells);
    wires[LF_ONES_WIRE] = lf_program_add(program, (lf_op){LF_OP_ONES});
    for (int i = 0; i < circuit->count; i++) {
        const uint16_t *inputs = circuit->gates[i].inputs;
        wires[LF_FIRST_GATE_WIRE + i] = lf_program_add(
            program, (lf_op){LF_OP_GATE,
                             0,
                             circuit->gates[i].table,
                             {wires[inputs[0]], wires[inputs[1]], wires[inputs[2]]}});
    }
    return wires[circuit->output];
}
