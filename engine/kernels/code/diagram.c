/* A circuit for any table, as a decision diagram. It splits the table by one cell after another,
 * and makes each part that it meets only once. The last four cells' functions are the leaves. */
#include <string.h>

#include "core/bits.h"
#include "kernels/code/stock.h"

enum { LEAVES = LF_TABLE_SIZE >> LF_TRUTH_CELLS };

/* A function of the leaves' cells and a few more, with a leaf for each setting of those. */
typedef struct part {
    int size;
    lf_truth leaves[LEAVES];
} part;

typedef struct diagram {
    lf_circuit *circuit;
    const uint8_t *order; /* wires, from the last that is split by to the first */
    lf_stock stock;
    part parts[LEAVES];
    int part_wires[LEAVES], part_count;
} diagram;

static int add_plain_gate(diagram *all, int gate, int a, int b) {
    if (b == LF_ZERO_WIRE) return gate == LF_AND || gate == LF_AND_NOT ? LF_ZERO_WIRE : a;
    if (a == LF_ZERO_WIRE) return b;
    if (gate == LF_AND && b == LF_ONES_WIRE) return a;
    return lf_add_gate(all->circuit, gate, a, b, a);
}

static bool are_equal(const lf_truth *a, const lf_truth *b, int count) {
    return memcmp(a, b, (size_t)count * sizeof *a) == 0;
}

/* Drops the cells that it does not depend on, from the first to be split by. */
static part reduced(part whole) {
    while (whole.size > 1 && are_equal(whole.leaves, whole.leaves + whole.size / 2, whole.size / 2))
        whole.size /= 2;
    return whole;
}

static int find_part(const diagram *all, const part *wanted) {
    if (wanted->size == 1) return lf_stock_find(&all->stock, wanted->leaves[0]);
    for (int i = 0; i < all->part_count; i++)
        if (all->parts[i].size == wanted->size &&
            are_equal(all->parts[i].leaves, wanted->leaves, wanted->size))
            return all->part_wires[i];
    return LF_UNMADE;
}

// NOLINTBEGIN(misc-no-recursion): one level for each cell.
static int make_part(diagram *all, const part *wanted);

/* The gate can invert its inputs, so it asks only for halves that start with a 0. */
static int join_by_one_gate(diagram *all, int cell, part halves[2]) {
    int wires[2];
    uint32_t tables[2] = {LF_B, LF_C};
    for (int side = 0; side < 2; side++) {
        lf_truth flip = halves[side].leaves[0] & 1 ? LF_TRUTH_ONES : 0;
        for (int i = 0; i < halves[side].size; i++)
            halves[side].leaves[i] ^= flip;
        wires[side] = make_part(all, &halves[side]);
        if (wires[side] == LF_ZERO_WIRE) wires[side] = cell, tables[side] = 0;
        tables[side] ^= flip;
    }
    return lf_add_gate(all->circuit, (int)lf_apply_table(0xca, LF_A, tables[1], tables[0]) & 0xff,
                       cell, wires[0], wires[1]);
}

/* Any two of the halves and their difference will do. With the difference it takes a gate less.
 * A part that is not yet made costs about two gates for each of its leaves and its joins. */
static int join_by_plain_gates(diagram *all, int cell, const part parts[3]) {
    int costs[3];
    for (int i = 0; i < 3; i++)
        costs[i] = find_part(all, &parts[i]) == LF_UNMADE ? 4 * parts[i].size - 2 : 0;
    int side = costs[1] < costs[0];
    if (costs[!side] + 1 < costs[2]) {
        int unset = add_plain_gate(all, LF_AND_NOT, cell, make_part(all, &parts[0]));
        return add_plain_gate(all, LF_OR, unset,
                              add_plain_gate(all, LF_AND, cell, make_part(all, &parts[1])));
    }
    int base = make_part(all, &parts[side]);
    return add_plain_gate(
        all, LF_XOR, base,
        add_plain_gate(all, side ? LF_AND_NOT : LF_AND, cell, make_part(all, &parts[2])));
}

static int make_part(diagram *all, const part *wanted) {
    if (wanted->size == 1) return lf_stock_make(&all->stock, wanted->leaves[0]);
    int wire = find_part(all, wanted);
    if (wire != LF_UNMADE) return wire;
    int half = wanted->size / 2;
    part parts[3] = {{half}, {half}, {half}};
    for (int i = 0; i < half; i++) {
        parts[0].leaves[i] = wanted->leaves[i];
        parts[1].leaves[i] = wanted->leaves[half + i];
        parts[2].leaves[i] = wanted->leaves[i] ^ wanted->leaves[half + i];
    }
    for (int i = 0; i < 3; i++)
        parts[i] = reduced(parts[i]);
    int cell = all->order[LF_TRUTH_CELLS + __builtin_ctz((unsigned)half)];
    wire = all->circuit->has_three_inputs ? join_by_one_gate(all, cell, parts)
                                          : join_by_plain_gates(all, cell, parts);
    all->parts[all->part_count] = *wanted;
    return all->part_wires[all->part_count++] = wire;
}
// NOLINTEND(misc-no-recursion)

static part arrange(const lf_table *table, const uint8_t order[9]) {
    part whole = {LEAVES};
    for (int setting = 0; setting < LF_TABLE_SIZE; setting++) {
        int index = 0;
        for (int i = 0; i < 9; i++)
            index |= (setting >> i & 1) << (8 - (order[i] % 3 * 3 + order[i] / 3));
        whole.leaves[setting / 16] |= (lf_truth)(lf_table_at(table, index) << setting % 16);
    }
    return reduced(whole);
}

static void make_circuit(lf_circuit *circuit, const lf_table *table, const uint8_t order[9]) {
    diagram all = {circuit, order};
    lf_stock_init(&all.stock, circuit, order);
    part whole = arrange(table, order);
    circuit->output = make_part(&all, &whole);
    if (circuit->output == LF_ZERO_WIRE) circuit->output = lf_add_gate(circuit, LF_XOR, 0, 0, 0);
}

void lf_circuit_of_table(lf_circuit *circuit, const lf_table *table, bool has_three_inputs,
                         bool tries_hard) {
    /* A symmetric table has the most equal parts when cells of one kind are split by together. */
    static const uint8_t orders[][9] = {{0, 8, 2, 6, 4, 1, 7, 3, 5},
                                        {1, 7, 3, 5, 4, 0, 8, 2, 6},
                                        {4, 0, 8, 2, 6, 1, 7, 3, 5},
                                        {0, 1, 2, 5, 8, 7, 6, 3, 4}};
    for (size_t i = 0; i < (tries_hard ? LF_COUNT(orders) : 1); i++) {
        lf_circuit tried = {has_three_inputs};
        make_circuit(&tried, table, orders[i]);
        if (i == 0 || tried.count < circuit->count) *circuit = tried;
    }
}
