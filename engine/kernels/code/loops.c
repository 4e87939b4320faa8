/* Each loop is a twin of one in kernels/life/, and life.h says what it takes. */
#include "kernels/code/loops.h"

#include "core/executable.h"
#include "kernels/code/assemble.h"

enum { SMALL_CIRCUIT_GATES = 64 };

typedef struct builder {
    lf_program program;
    const lf_circuit *circuit;
    int panel_vectors;
} builder;

static int load(builder *loop, int pointer, int word) {
    return lf_program_add(&loop->program, (lf_op){LF_OP_LOAD, pointer, word});
}

static void store(builder *loop, int pointer, int word, int value) {
    lf_program_add(&loop->program, (lf_op){LF_OP_STORE, pointer, word, {value}});
}

static int shift(builder *loop, int value, int bits) {
    return bits ? lf_program_add(&loop->program, (lf_op){LF_OP_SHIFT, 0, bits, {value}}) : value;
}

static int either(builder *loop, int a, int b) {
    return lf_program_add(&loop->program, (lf_op){LF_OP_GATE, 0, LF_OR, {a, b, a}});
}

static int next_state(builder *loop, const int cells[9]) {
    return lf_program_add_circuit(&loop->program, loop->circuit, cells);
}

/* Lines are columns here. */
static void build_panel(builder *loop) {
    enum { ROWS, ENDS };
    int words = loop->program.vector_words;
    int vectors = loop->panel_vectors;
    for (int x = 0; x < vectors; x++) {
        int cells[9];
        for (int i = 0; i < 9; i++) {
            int column = x + i / 3 - 1;
            cells[i] = column < 0 || column == vectors
                           ? load(loop, ENDS, (i % 3 * 2 + (column > 0)) * words)
                           : load(loop, ROWS, (i % 3 * vectors + column) * words);
        }
        store(loop, ROWS, x * words, next_state(loop, cells));
    }
    loop->program.strides[ROWS] = vectors * words;
    loop->program.strides[ENDS] = 2 * words;
}

/* A vector of a square's rows, moved by a cell to the right, not at all, or to the left. */
static int square_rows(builder *loop, int vector, int side) {
    enum { WEST, OWN, EAST, OUTER = 4 };
    int words = loop->program.vector_words;
    int parts[3];
    for (int i = WEST; i <= EAST; i++)
        parts[i] =
            vector >= 0 && vector < 64 / words
                ? load(loop, 1 + i, vector * words)
                : lf_program_add(&loop->program, (lf_op){LF_OP_SPLAT, OUTER, (vector > 0) * 3 + i});
    if (side == OWN) return parts[OWN];
    int own = shift(loop, parts[OWN], side == WEST ? 1 : -1);
    return either(loop, own, shift(loop, parts[side], side == WEST ? -63 : 63));
}

static void build_square(builder *loop) {
    int words = loop->program.vector_words;
    for (int vector = 0; vector < 64 / words; vector++) {
        int cells[9];
        for (int side = 0; side < 3; side++) {
            int before = square_rows(loop, vector - 1, side);
            int here = cells[3 + side] = square_rows(loop, vector, side);
            int after = square_rows(loop, vector + 1, side);
            cells[side] =
                lf_program_add(&loop->program, (lf_op){LF_OP_ALIGN, 0, words - 1, {before, here}});
            cells[6 + side] =
                lf_program_add(&loop->program, (lf_op){LF_OP_ALIGN, 0, 1, {here, after}});
        }
        store(loop, 0, vector * words, next_state(loop, cells));
    }
}

static void build_blocks(builder *loop) {
    int words = loop->program.vector_words;
    for (int y = 0; y < LF_BLOCK_ROWS_A_TURN; y++) {
        int cells[9];
        for (int i = 0; i < 9; i++)
            cells[i] = shift(loop, load(loop, 0, (y + i / 3) * words), -(i % 3));
        store(loop, 0, y * words, next_state(loop, cells));
    }
    loop->program.strides[0] = LF_BLOCK_ROWS_A_TURN * words;
}

static void build_lines(builder *loop, int kind, const lf_compiled_rule *rule) {
    int words = loop->program.vector_words;
    /* Cells share gates if the circuit's columns lie across their way, and such a circuit can be
     * turned to make it so. */
    bool is_turned = rule->counts_neighbours && kind != LF_PANEL_LOOP;
    int turn_words = words << rule->turn_shift;
    for (int at = 0; at < turn_words; at += words) {
        int cells[9];
        for (int i = 0; i < 9; i++) {
            lf_line_place place = lf_place_of_wire(kind, is_turned ? i % 3 * 3 + i / 3 : i, words);
            cells[i] = load(loop, 1 + place.line, at + place.word);
        }
        store(loop, 0, at, next_state(loop, cells));
    }
    for (int pointer = 0; pointer <= 3; pointer++)
        loop->program.strides[pointer] = turn_words;
}

void lf_make_loops(lf_compiled_rule *rule, int vector_words, int panel_vectors) {
    static void (*const builds[])(builder *) = {[LF_PANEL_LOOP] = build_panel,
                                                [LF_SQUARE_LOOP] = build_square,
                                                [LF_BLOCKS_LOOP] = build_blocks};
    lf_circuit circuit;
    if (rule->counts_neighbours)
        lf_circuit_of_counts(&circuit, rule, vector_words == 8);
    else
        lf_circuit_of_table(&circuit, &rule->table, vector_words == 8, true);
    /* A loop should fit the processor's cache of decoded instructions. */
    rule->turn_shift = circuit.count <= SMALL_CIRCUIT_GATES ? 3 : 0;
    lf_budget budget = {UINT64_MAX};
    lf_list bytes = {0};
    size_t starts[LF_LOOP_KINDS];
    bool is_whole = true;
    for (int kind = 0; kind < LF_LOOP_KINDS && is_whole; kind++) {
        builder loop = {.circuit = &circuit, .panel_vectors = panel_vectors};
        lf_program_init(&loop.program, vector_words);
        if (rule->goes_by_lines)
            build_lines(&loop, kind, rule);
        else
            builds[kind](&loop);
        starts[kind] = bytes.count;
        is_whole = lf_assemble(&loop.program, &bytes, &budget);
        lf_program_free(&loop.program);
    }
    char *code = is_whole ? lf_executable_copy(bytes.block.data, bytes.count) : NULL;
    for (int kind = 0; code && kind < LF_LOOP_KINDS; kind++)
        memcpy(&rule->loops[kind], &(char *){code + starts[kind]}, sizeof code);
    rule->code = code;
    lf_list_free(&bytes, &budget);
}

void lf_drop_loops(lf_compiled_rule *rule) {
    lf_executable_free(rule->code);
    rule->code = NULL;
    memset(rule->loops, 0, sizeof rule->loops);
}
