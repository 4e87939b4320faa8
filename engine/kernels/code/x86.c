#include "kernels/code/x86.h"

/* The System V convention: rdi, rsi, rdx, rcx and r8 are the pointers, and r9 counts turns. */
enum { RSP = 4 };
static const int POINTER_REGISTERS[] = {7, 6, 2, 1, 8, [LF_SPILL_POINTER] = RSP};

enum { PREFIX_66 = 1, PREFIX_F3, MAP_0F = 1, MAP_0F38, MAP_0F3A };

typedef struct opcode {
    int prefix, map, byte;
} opcode;

static const opcode LOAD = {PREFIX_F3, MAP_0F, 0x6f};
static const opcode STORE = {PREFIX_F3, MAP_0F, 0x7f};
static const opcode BROADCAST = {PREFIX_66, MAP_0F38, 0x59};
static const opcode SHIFT = {PREFIX_66, MAP_0F, 0x73};
static const opcode EQUAL = {PREFIX_66, MAP_0F, 0x76};
static const opcode TERNARY = {PREFIX_66, MAP_0F3A, 0x25};
static const opcode ALIGN_WORDS = {PREFIX_66, MAP_0F3A, 0x03};
static const opcode ALIGN_HALVES = {PREFIX_66, MAP_0F3A, 0x0f};
static const opcode PICK_HALVES = {PREFIX_66, MAP_0F3A, 0x46};

static void put(lf_code *code, int byte) {
    *code->end++ = (uint8_t)byte;
}

static void put_all(lf_code *code, const char *bytes, size_t count) {
    code->end = (uint8_t *)memcpy(code->end, bytes, count) + count;
}

static void put_32(lf_code *code, int32_t number) {
    for (int i = 0; i < 4; i++)
        put(code, (int)((uint32_t)number >> 8 * i));
}

static int inverted_bit(int number, int bit) {
    return ~number >> bit & 1;
}

/* VEX or EVEX, for the three register fields in the manuals' order: reg, vvvv and r/m. */
static void put_opcode(lf_code *code, opcode op, int reg, int second, int third) {
    int extensions =
        inverted_bit(reg, 3) << 7 | inverted_bit(third, 4) << 6 | inverted_bit(third, 3) << 5;
    bool is_wide = code->vector_words == 8;
    put(code, is_wide ? 0x62 : 0xc4);
    put(code, extensions | (is_wide ? inverted_bit(reg, 4) << 4 : 0) | op.map);
    put(code, is_wide << 7 | (~second & 15) << 3 | 4 | op.prefix);
    if (is_wide) put(code, 0x40 | inverted_bit(second, 4) << 3);
    put(code, op.byte);
}

static void on_registers(lf_code *code, opcode op, int reg, int second, int third) {
    put_opcode(code, op, reg, second, third);
    put(code, 0xc0 | (reg & 7) << 3 | (third & 7));
}

static void with_byte(lf_code *code, opcode op, int reg, int second, int third, int byte) {
    on_registers(code, op, reg, second, third);
    put(code, byte);
}

/* EVEX counts a short displacement in units of what is moved. */
static void with_memory(lf_code *code, opcode op, int reg, int second, const lf_op *place,
                        int moved_words) {
    int base = POINTER_REGISTERS[place->pointer];
    int bytes = place->amount * 8;
    int unit = code->vector_words == 8 ? moved_words * 8 : 1;
    bool is_short = bytes % unit == 0 && bytes / unit <= INT8_MAX;
    put_opcode(code, op, reg, second, base);
    put(code, (is_short ? 0x40 : 0x80) | (reg & 7) << 3 | (base & 7));
    if (base == RSP) put(code, 0x24);
    if (is_short)
        put(code, bytes / unit);
    else
        put_32(code, bytes);
}

static void on_memory(lf_code *code, opcode op, int reg, const lf_op *place, int moved_words) {
    with_memory(code, op, reg, 0, place, moved_words);
}

/* 0 for a gate that has no instruction of its own. */
static int plain_opcode(int table) {
    switch (table) {
    case LF_AND: return 0xdb;
    case LF_OR: return 0xeb;
    case LF_XOR: return 0xef;
    case LF_AND_NOT: return 0xdf;
    default: return 0;
    }
}

/* The instruction overwrites its first input, so the inputs are turned to put the result's there.
 */
static void put_ternary(lf_code *code, int table, int result, const int inputs[3]) {
    static const uint32_t tables[] = {LF_A, LF_B, LF_C, LF_A, LF_B, LF_C};
    int first = result == inputs[1] ? 1 : result == inputs[2] ? 2 : 0;
    if (result != inputs[first]) on_registers(code, LOAD, result, 0, inputs[first]);
    with_byte(code, TERNARY, result, inputs[(first + 1) % 3], inputs[(first + 2) % 3],
              (int)lf_apply_table(table, tables[3 - first], tables[4 - first], tables[5 - first]));
}

/* AVX2 aligns only within the halves of a vector, and here only by its first or its last word. */
static void put_alignment(lf_code *code, int words, int result, int low, int high) {
    if (code->vector_words == 8) {
        with_byte(code, ALIGN_WORDS, result, high, low, words);
        return;
    }
    with_byte(code, PICK_HALVES, result, low, high, 0x21);
    with_byte(code, ALIGN_HALVES, result, words == 1 ? result : high, words == 1 ? low : result, 8);
}

void lf_x86_op(lf_code *code, const lf_op *op, int result, const int inputs[3]) {
    enum { RIGHT = 2, LEFT = 6 };
    int amount = op->amount;
    switch (op->kind) {
    case LF_OP_ONES:
        if (code->vector_words == 8)
            with_byte(code, TERNARY, result, result, result, 0xff);
        else
            on_registers(code, EQUAL, result, result, result);
        break;
    case LF_OP_LOAD: on_memory(code, LOAD, result, op, code->vector_words); break;
    case LF_OP_SPLAT: on_memory(code, BROADCAST, result, op, 1); break;
    case LF_OP_STORE: on_memory(code, STORE, inputs[0], op, code->vector_words); break;
    case LF_OP_SHIFT:
        with_byte(code, SHIFT, amount > 0 ? LEFT : RIGHT, result, inputs[0],
                  amount > 0 ? amount : -amount);
        break;
    case LF_OP_ALIGN: put_alignment(code, amount, result, inputs[0], inputs[1]); break;
    default:
        if (plain_opcode(amount))
            on_registers(code, (opcode){PREFIX_66, MAP_0F, plain_opcode(amount)}, result, inputs[0],
                         inputs[1]);
        else
            put_ternary(code, amount, result, inputs);
    }
}

bool lf_x86_may_read_memory(const lf_op *op, int input) {
    return op->kind == LF_OP_GATE && plain_opcode(op->amount) && op->inputs[0] != op->inputs[1] &&
           (input == 1 || op->amount != LF_AND_NOT);
}

void lf_x86_gate_with_memory(lf_code *code, int table, int result, int other, const lf_op *place) {
    with_memory(code, (opcode){PREFIX_66, MAP_0F, plain_opcode(table)}, result, other, place,
                code->vector_words);
}

/* A stack may grow by only a page at a time: sub rsp, 4096; test [rsp], eax; cmp rsp, rax; ja back;
 * mov rsp, rax. */
static const char PROBE_STACK[] =
    "\x48\x81\xec\x00\x10\x00\x00\x85\x04\x24\x48\x39\xc4\x77\xf1\x48\x89\xc4";

void lf_x86_begin(lf_code *code) {
    put_all(code, "\xf3\x0f\x1e\xfa", 4); /* endbr64 */
    put_all(code, "\x55\x48\x89\xe5", 4); /* push rbp; mov rbp, rsp */
    put_all(code, "\x48\x83\xe4\xc0", 4); /* and rsp, -64 */
    put_all(code, "\x48\x8d\x84\x24", 4); /* lea rax, [rsp less a size that comes at the end] */
    put_32(code, 0);
    put_all(code, PROBE_STACK, sizeof PROBE_STACK - 1);
    code->turn = code->end;
}

void lf_x86_end(lf_code *code, const int strides[LF_LOOP_POINTERS], int spilt_vectors) {
    put_32(&(lf_code){.end = code->turn - (sizeof PROBE_STACK - 1) - 4},
           -spilt_vectors * code->vector_words * 8);
    for (int i = 0; i < LF_LOOP_POINTERS; i++) {
        if (strides[i] == 0) continue;
        put(code, 0x48 | POINTER_REGISTERS[i] >> 3); /* add */
        put(code, 0x81);
        put(code, 0xc0 | (POINTER_REGISTERS[i] & 7));
        put_32(code, strides[i] * 8);
    }
    put_all(code, "\x49\xff\xc9\x0f\x85", 5); /* dec r9; jnz */
    put_32(code, (int32_t)(code->turn - code->end - 4));
    put_all(code, "\xc5\xf8\x77\xc9\xc3", 5); /* vzeroupper; leave; ret */
}
