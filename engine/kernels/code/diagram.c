/* A circuit for any table, as a decision diagram. It splits the table by one cell after another,
 * and makes each part that it meets only once. The last three cells' functions are the leaves. */
#include <string.h>

#include "core/bits.h"
#include "kernels/code/circuit.h"

enum { LEAVES = 64, LEAF_CELLS = 3, ONES = 0xff, ZERO_WIRE = -1, UNMADE = -2 };
enum { AND = LF_A & LF_B, OR = LF_A | LF_B, XOR = LF_A ^ LF_B, AND_NOT = ~LF_A & LF_B };

/* A function of the leaves' three cells and a few more, with a byte for each setting of those. */
typedef struct part {
    int size;
    uint8_t leaves[LEAVES];
} part;

typedef struct recipe {
    uint8_t gate, first, second; /* of leaves that have been made; no gate if there is none */
} recipe;

typedef struct diagram {
    lf_circuit *circuit;
    const uint8_t *order; /* wires, from the last that is split by to the first */
    int leaf_wires[256], leaf_count;
    uint8_t made_leaves[256];
    recipe recipes[256];
    part parts[LEAVES];
    int part_wires[LEAVES], part_count;
} diagram;

static int add_plain_gate(diagram *all, int gate, int a, int b) {
    if (b == ZERO_WIRE) return gate == AND || gate == AND_NOT ? ZERO_WIRE : a;
    if (a == ZERO_WIRE) return b;
    if (gate == AND && b == LF_ONES_WIRE) return a;
    return lf_add_gate(all->circuit, gate, a, b, a);
}

static int note_leaf(diagram *all, int leaf, int wire) {
    for (int i = 0; i < all->leaf_count; i++) {
        int other = all->made_leaves[i];
        all->recipes[leaf & other] = (recipe){AND, (uint8_t)leaf, (uint8_t)other};
        all->recipes[leaf | other] = (recipe){OR, (uint8_t)leaf, (uint8_t)other};
        all->recipes[leaf ^ other] = (recipe){XOR, (uint8_t)leaf, (uint8_t)other};
        all->recipes[~leaf & other] = (recipe){AND_NOT, (uint8_t)leaf, (uint8_t)other};
        all->recipes[leaf & ~other] = (recipe){AND_NOT, (uint8_t)other, (uint8_t)leaf};
    }
    all->made_leaves[all->leaf_count++] = (uint8_t)leaf;
    return all->leaf_wires[leaf] = wire;
}

/* A way to a leaf from two that are nearer. */
static recipe find_recipe(const diagram *all, int leaf) {
    if (all->recipes[leaf].gate) return all->recipes[leaf];
    for (int i = 0; i < all->leaf_count; i++)
        if (all->recipes[leaf ^ all->made_leaves[i]].gate)
            return (recipe){XOR, all->made_leaves[i], (uint8_t)(leaf ^ all->made_leaves[i])};
    /* Any function of two cells has been found by now. */
    int without = (leaf & 0xf) * 0x11;
    if (without == 0) return (recipe){AND, LF_A, (uint8_t)((leaf >> 4) * 0x11)};
    return (recipe){XOR, (uint8_t)without, (uint8_t)(leaf ^ without)};
}

// NOLINTBEGIN(misc-no-recursion): one level for each cell.
static int make_leaf(diagram *all, int leaf) {
    if (all->leaf_wires[leaf] != UNMADE) return all->leaf_wires[leaf];
    if (all->circuit->has_three_inputs)
        return all->leaf_wires[leaf] =
                   lf_add_gate(all->circuit, leaf, all->order[2], all->order[1], all->order[0]);
    recipe way = find_recipe(all, leaf);
    int first = make_leaf(all, way.first);
    int second = make_leaf(all, way.second);
    if (all->leaf_wires[leaf] != UNMADE) return all->leaf_wires[leaf];
    return note_leaf(all, leaf, add_plain_gate(all, way.gate, first, second));
}

/* Drops the cells that it does not depend on, from the first to be split by. */
static part reduced(part whole) {
    while (whole.size > 1 &&
           memcmp(whole.leaves, whole.leaves + whole.size / 2, (size_t)whole.size / 2) == 0)
        whole.size /= 2;
    return whole;
}

static int find_part(const diagram *all, const part *wanted) {
    if (wanted->size == 1) return all->leaf_wires[wanted->leaves[0]];
    for (int i = 0; i < all->part_count; i++)
        if (all->parts[i].size == wanted->size &&
            memcmp(all->parts[i].leaves, wanted->leaves, (size_t)wanted->size) == 0)
            return all->part_wires[i];
    return UNMADE;
}

static int make_part(diagram *all, const part *wanted);

/* The gate can invert its inputs, so it asks only for halves that start with a 0. */
static int join_by_one_gate(diagram *all, int cell, part halves[2]) {
    int wires[2];
    uint32_t tables[2] = {LF_B, LF_C};
    for (int side = 0; side < 2; side++) {
        uint8_t flip = halves[side].leaves[0] & 1 ? ONES : 0;
        for (int i = 0; i < halves[side].size; i++)
            halves[side].leaves[i] ^= flip;
        wires[side] = make_part(all, &halves[side]);
        if (wires[side] == ZERO_WIRE) wires[side] = cell, tables[side] = 0;
        tables[side] ^= flip;
    }
    return lf_add_gate(all->circuit, (int)lf_apply_table(0xca, LF_A, tables[1], tables[0]) & ONES,
                       cell, wires[0], wires[1]);
}

/* Any two of the halves and their difference will do. With the difference it takes a gate less. */
static int join_by_plain_gates(diagram *all, int cell, const part parts[3]) {
    int costs[3];
    for (int i = 0; i < 3; i++)
        costs[i] = find_part(all, &parts[i]) == UNMADE ? 3 * parts[i].size - 1 : 0;
    int side = costs[1] < costs[0];
    if (costs[!side] + 1 < costs[2]) {
        int unset = add_plain_gate(all, AND_NOT, cell, make_part(all, &parts[0]));
        return add_plain_gate(all, OR, unset,
                              add_plain_gate(all, AND, cell, make_part(all, &parts[1])));
    }
    int base = make_part(all, &parts[side]);
    return add_plain_gate(
        all, XOR, base, add_plain_gate(all, side ? AND_NOT : AND, cell, make_part(all, &parts[2])));
}

static int make_part(diagram *all, const part *wanted) {
    if (wanted->size == 1) return make_leaf(all, wanted->leaves[0]);
    int wire = find_part(all, wanted);
    if (wire != UNMADE) return wire;
    int half = wanted->size / 2;
    part parts[3] = {{half}, {half}, {half}};
    for (int i = 0; i < half; i++) {
        parts[0].leaves[i] = wanted->leaves[i];
        parts[1].leaves[i] = wanted->leaves[half + i];
        parts[2].leaves[i] = wanted->leaves[i] ^ wanted->leaves[half + i];
    }
    for (int i = 0; i < 3; i++)
        parts[i] = reduced(parts[i]);
    int cell = all->order[LEAF_CELLS + __builtin_ctz((unsigned)half)];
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
        whole.leaves[setting / 8] |= (uint8_t)(lf_table_at(table, index) << setting % 8);
    }
    return reduced(whole);
}

static void make_circuit(lf_circuit *circuit, const lf_table *table, const uint8_t order[9]) {
    diagram all = {circuit, order};
    for (int leaf = 0; leaf < 256; leaf++)
        all.leaf_wires[leaf] = UNMADE;
    all.leaf_wires[0] = ZERO_WIRE;
    note_leaf(&all, ONES, LF_ONES_WIRE);
    note_leaf(&all, LF_C, order[0]);
    note_leaf(&all, LF_B, order[1]);
    note_leaf(&all, LF_A, order[2]);
    part whole = arrange(table, order);
    circuit->output = make_part(&all, &whole);
    if (circuit->output == ZERO_WIRE) circuit->output = lf_add_gate(circuit, XOR, 0, 0, 0);
}

void lf_circuit_of_table(lf_circuit *circuit, const lf_table *table, bool has_three_inputs,
                         bool tries_hard) {
    /* A symmetric table has the most equal parts when cells of one kind are split by together. */
    static const uint8_t orders[][9] = {{1, 3, 5, 7, 0, 2, 6, 8, 4}, {0, 2, 6, 8, 1, 3, 5, 7, 4},
                                        {4, 1, 7, 3, 5, 0, 8, 2, 6}, {4, 0, 8, 2, 6, 1, 7, 3, 5},
                                        {1, 7, 3, 5, 4, 0, 8, 2, 6}, {0, 8, 2, 6, 4, 1, 7, 3, 5},
                                        {0, 1, 2, 5, 8, 7, 6, 3, 4}, {4, 3, 5, 0, 2, 1, 6, 8, 7}};
    for (size_t i = 0; i < (tries_hard ? LF_COUNT(orders) : 1); i++) {
        lf_circuit tried = {has_three_inputs};
        make_circuit(&tried, table, orders[i]);
        if (i == 0 || tried.count < circuit->count) *circuit = tried;
    }
}
