/* Operations keep their order, and those that no store needs are left out. When registers run out,
 * the value that is needed again latest is put aside on the stack. */
#include "kernels/code/assemble.h"

#include <stdlib.h>

#include "kernels/code/x86.h"

enum { MOST_REGISTERS = 32, MOST_SLOTS = 256, NOWHERE = -1 };

typedef struct value {
    int next_use;      /* the number of an operation; 0 if it is needed no more */
    int later_uses[3]; /* the next use of each of its inputs, after this one */
    int in_register, in_slot;
} value;

typedef struct assembly {
    lf_code code;
    value *values;
    int holders[MOST_REGISTERS];        /* 0 for a free one */
    bool is_slot_taken[MOST_SLOTS + 1]; /* the last never is: to need it is to fail */
    int slot_count;
} assembly;

static void find_uses(const lf_program *program, value *values) {
    for (int number = (int)program->ops.count - 1; number > 0; number--) {
        const lf_op *op = lf_op_at(program, number);
        value *own = &values[number];
        if (op->kind == LF_OP_STORE) own->next_use = number;
        own->in_register = own->in_slot = NOWHERE;
        if (!own->next_use) continue;
        for (int i = 0; i < 3; i++)
            own->later_uses[i] = values[op->inputs[i]].next_use;
        for (int i = 0; i < 3; i++)
            values[op->inputs[i]].next_use = number;
    }
}

static lf_op slot_op(const assembly *all, lf_op_kind kind, const value *moved) {
    return (lf_op){kind, LF_SPILL_POINTER, moved->in_slot * all->code.vector_words};
}

static void move_slot(assembly *all, lf_op_kind kind, const value *moved) {
    lf_op op = slot_op(all, kind, moved);
    lf_x86_op(&all->code, &op, moved->in_register, (int[3]){moved->in_register});
}

static void put_aside(assembly *all, value *evicted) {
    if (evicted->in_slot == NOWHERE) {
        for (evicted->in_slot = 0; all->is_slot_taken[evicted->in_slot];)
            evicted->in_slot++;
        all->is_slot_taken[evicted->in_slot] = evicted->in_slot < MOST_SLOTS;
        all->slot_count = (int)lf_max(all->slot_count, evicted->in_slot + 1);
        move_slot(all, LF_OP_STORE, evicted);
    }
    evicted->in_register = NOWHERE;
}

static void hold(assembly *all, int number, int place) {
    all->holders[place] = number;
    all->values[number].in_register = place;
}

/* The inputs of the current operation are needed soonest, so they stay until they are released. */
static int find_register(assembly *all) {
    const int *holders = all->holders;
    int latest = 0;
    for (int place = 0; place < lf_x86_registers(&all->code); place++) {
        if (!holders[place]) return place;
        if (all->values[holders[place]].next_use > all->values[holders[latest]].next_use)
            latest = place;
    }
    put_aside(all, &all->values[holders[latest]]);
    return latest;
}

static void fetch_inputs(assembly *all, const lf_op *op, int places[3]) {
    for (int i = 0; i < 3 && op->inputs[i]; i++) {
        value *input = &all->values[op->inputs[i]];
        if (input->in_register == NOWHERE) {
            hold(all, op->inputs[i], find_register(all));
            move_slot(all, LF_OP_LOAD, input);
        }
        places[i] = input->in_register;
    }
}

/* Returns the register of one of those that are spent, or NOWHERE. */
static int release_inputs(assembly *all, const lf_op *op, int now) {
    int spent = NOWHERE;
    for (int i = 0; i < 3 && op->inputs[i]; i++) {
        value *input = &all->values[op->inputs[i]];
        input->next_use = all->values[now].later_uses[i];
        if (input->next_use) continue;
        if (input->in_register != NOWHERE) all->holders[spent = input->in_register] = 0;
        if (input->in_slot != NOWHERE) all->is_slot_taken[input->in_slot] = false;
    }
    return spent;
}

/* An input that has been put aside is read where it lies, if the gate can do that. */
static bool add_gate_with_slot(assembly *all, const lf_op *op, int now) {
    int side = all->values[op->inputs[1]].in_register == NOWHERE;
    if (!lf_x86_may_read_memory(op, side) || all->values[op->inputs[side]].in_register != NOWHERE)
        return false;
    int places[3] = {0};
    fetch_inputs(all, &(lf_op){.inputs = {op->inputs[!side]}}, places);
    lf_op slot = slot_op(all, LF_OP_LOAD, &all->values[op->inputs[side]]);
    /* The register comes first, since putting a value aside may take a slot that is free. */
    int result = all->values[now].later_uses[!side] ? find_register(all) : places[0];
    release_inputs(all, op, now);
    hold(all, now, result);
    lf_x86_gate_with_memory(&all->code, op->amount, result, places[0], &slot);
    return true;
}

static void add_op(assembly *all, const lf_op *op, int now) {
    if (add_gate_with_slot(all, op, now)) return;
    int places[3] = {0};
    fetch_inputs(all, op, places);
    int result = op->kind == LF_OP_ALIGN ? find_register(all) : NOWHERE;
    int spent = release_inputs(all, op, now);
    if (op->kind != LF_OP_STORE) {
        if (result == NOWHERE) result = spent != NOWHERE ? spent : find_register(all);
        hold(all, now, result);
    }
    lf_x86_op(&all->code, op, result, places);
}

bool lf_assemble(const lf_program *program, lf_list *bytes, lf_budget *budget) {
    /* An operation may take four puttings aside and three fetches, and the ends as much as one. */
    size_t room = 8 * ((size_t)program->ops.count + 1) * LF_LONGEST_SPELLING;
    if (program->has_failed ||
        lf_list_reserve(bytes, room, 1, budget, "a rule's code", NULL) != LF_OK)
        return false;
    assembly all = {{program->vector_words, LF_LIST_ITEMS(uint8_t, bytes) + bytes->count},
                    calloc(program->ops.count, sizeof(value))};
    if (!all.values) return false;
    find_uses(program, all.values);
    lf_x86_begin(&all.code);
    for (int number = 1; number < (int)program->ops.count; number++)
        if (all.values[number].next_use) add_op(&all, lf_op_at(program, number), number);
    lf_x86_end(&all.code, program->strides, all.slot_count);
    bytes->count = (size_t)(all.code.end - LF_LIST_ITEMS(uint8_t, bytes));
    free(all.values);
    return all.slot_count <= MOST_SLOTS;
}
