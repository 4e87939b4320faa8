/* There are only 65,536 functions of four cells. Once a few dozen are made, nearly any other is one
 * three-input gate away from them, or two two-input gates. Searches try the oldest first, so that
 * the same few stay in registers. */
#include "kernels/code/stock.h"

static const lf_truth CELLS[LF_TRUTH_CELLS] = {0xaaaa, 0xcccc, 0xf0f0, 0xff00};

static void mark_near(lf_stock *stock, lf_truth truth) {
    stock->near[truth / 64] |= UINT64_C(1) << truth % 64;
}

static bool is_near(const lf_stock *stock, lf_truth truth) {
    return stock->near[truth / 64] >> truth % 64 & 1;
}

static int note(lf_stock *stock, lf_truth truth, int wire) {
    for (int i = 0; i < stock->count; i++) {
        lf_truth other = stock->made[i];
        mark_near(stock, truth & other);
        mark_near(stock, truth | other);
        mark_near(stock, truth ^ other);
        mark_near(stock, truth & ~other);
        mark_near(stock, other & ~truth);
    }
    stock->made[stock->count] = truth;
    return stock->wires[stock->count++] = wire;
}

void lf_stock_init(lf_stock *stock, lf_circuit *circuit, const uint8_t cells[LF_TRUTH_CELLS]) {
    *stock = (lf_stock){circuit};
    for (int i = 0; i < LF_TRUTH_CELLS; i++)
        note(stock, CELLS[i], cells[i]);
    note(stock, LF_TRUTH_ONES, LF_ONES_WIRE);
}

int lf_stock_find(const lf_stock *stock, lf_truth truth) {
    for (int i = 0; i < stock->count; i++)
        if (stock->made[i] == truth) return stock->wires[i];
    return truth ? LF_UNMADE : LF_ZERO_WIRE;
}

static int add(lf_stock *stock, lf_truth truth, int gate, int a, int b, int c) {
    const int *wires = stock->wires;
    return note(stock, truth, lf_add_gate(stock->circuit, gate, wires[a], wires[b], wires[c]));
}

static int by_one_plain_gate(lf_stock *stock, lf_truth truth) {
    if (!is_near(stock, truth)) return LF_UNMADE;
    for (int i = 0; i < stock->count; i++) {
        for (int j = 0; j < i; j++) {
            lf_truth a = stock->made[i], b = stock->made[j];
            if (truth == (a ^ b)) return add(stock, truth, LF_XOR, i, j, i);
            if (truth == (a & b)) return add(stock, truth, LF_AND, i, j, i);
            if (truth == (a | b)) return add(stock, truth, LF_OR, i, j, i);
            if (truth == (~a & b)) return add(stock, truth, LF_AND_NOT, i, j, i);
            if (truth == (~b & a)) return add(stock, truth, LF_AND_NOT, j, i, j);
        }
    }
    return LF_UNMADE;
}

/* The first of two gates is the newest in stock when the second is added. */
static int by_plain_gates(lf_stock *stock, lf_truth truth) {
    int wire = by_one_plain_gate(stock, truth);
    for (int i = 0; i < stock->count && wire == LF_UNMADE; i++)
        if (by_one_plain_gate(stock, truth ^ stock->made[i]) != LF_UNMADE)
            wire = add(stock, truth, LF_XOR, i, stock->count - 1, i);
    return wire;
}

/* Whether, within these settings, it is constant or follows `other` or its opposite. */
static bool follows(lf_truth truth, lf_truth other, lf_truth settings) {
    lf_truth ones = truth & settings, unlike = (truth ^ other) & settings;
    return (ones == 0) || (ones == settings) || (unlike == 0) || (unlike == settings);
}

static bool is_function_of(lf_truth truth, lf_truth a, lf_truth b, lf_truth c) {
    return follows(truth, c, a & b) && follows(truth, c, a & ~b) && follows(truth, c, b & ~a) &&
           follows(truth, c, (lf_truth) ~(a | b));
}

static int gate_for(lf_truth truth, lf_truth a, lf_truth b, lf_truth c) {
    int gate = 0;
    for (int row = 0; row < 8; row++)
        gate |= ((lf_apply_table(1 << row, a, b, c) & truth) != 0) << row;
    return gate;
}

static int by_one_gate(lf_stock *stock, lf_truth truth) {
    const lf_truth *made = stock->made;
    for (int i = 0; i < stock->count; i++)
        for (int j = 0; j < i; j++)
            for (int k = 0; k <= j; k++)
                if (is_function_of(truth, made[i], made[j], made[k]))
                    return add(stock, truth, gate_for(truth, made[i], made[j], made[k]), i, j, k);
    return LF_UNMADE;
}

/* The function with this cell dead or alive, whatever its state. */
static lf_truth fixed(lf_truth truth, int cell, bool is_alive) {
    unsigned half = (unsigned)(is_alive ? truth >> (1 << cell) : truth) & ~CELLS[cell];
    return (lf_truth)(half | half << (1 << cell));
}

// NOLINTNEXTLINE(misc-no-recursion): one level for each cell.
int lf_stock_make(lf_stock *stock, lf_truth truth) {
    int cell = LF_TRUTH_CELLS - 1;
    while (cell > 0 && fixed(truth, cell, false) == truth)
        cell--;
    /* These depend on fewer cells, and with both of them the search cannot fail. */
    const lf_truth helpers[] = {fixed(truth, cell, false),
                                fixed(truth, cell, false) ^ fixed(truth, cell, true)};
    for (int helped = 0;; helped++) {
        int wire = lf_stock_find(stock, truth);
        if (wire == LF_UNMADE)
            wire = (stock->circuit->has_three_inputs ? by_one_gate : by_plain_gates)(stock, truth);
        if (wire != LF_UNMADE || helped == 2) return wire;
        lf_stock_make(stock, helpers[helped]);
    }
}
