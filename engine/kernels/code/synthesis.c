/* Kwan's method: use a signal that exists, or one gate over such signals. Failing that, solve the
 * settings where some variable is 0, then those where it is 1, and join the two. The second half
 * may use the first's gates, and each half need not care about the other's settings. */
#include "kernels/code/synthesis.h"

#include <string.h>

enum { MOST_SIGNALS = 40, NO_COST = 99, ONES = 0xff };

static const uint8_t PLAIN_GATES[] = {LF_AND, LF_OR, LF_XOR, LF_AND_NOT};

/* The cheapest way to a function of three inputs: a plain gate over two other such functions. */
typedef struct recipe {
    uint8_t cost, gate, first, second;
} recipe;

typedef struct draft_gate {
    int table, inputs[3];
} draft_gate;

/* A signal past the given ones is a gate, whose inputs count among the signals. */
typedef struct draft {
    int count;
    uint32_t truths[MOST_SIGNALS];
    draft_gate gates[MOST_SIGNALS];
} draft;

typedef struct search {
    bool has_three_inputs;
    int ones; /* the signal that is always 1 */
    recipe recipes[256];
} search;

/* Where a function must be 1, and where 0. */
typedef struct goal {
    uint32_t on, off;
    bool may_invert;
} goal;

typedef struct choice {
    int cost, table, inputs[3];
} choice;

static void write_recipes(search *all) {
    uint8_t found[256] = {LF_A, LF_B, LF_C, ONES};
    int count = 4;
    for (int table = 0; table < 256; table++)
        all->recipes[table].cost = memchr(found, table, (size_t)count) ? 0
                                   : all->has_three_inputs             ? 1
                                                                       : NO_COST;
    for (int cost = 1; !all->has_three_inputs && count < 256; cost++) {
        for (int i = 0, known = count; i < known; i++) {
            for (int j = 0;
                 j < known && all->recipes[found[i]].cost + all->recipes[found[j]].cost < cost;
                 j++) {
                int a = found[i];
                int b = found[j];
                const int made[] = {a & b, a | b, a ^ b, ~a & b};
                for (int gate = 0; gate < 4; gate++) {
                    if (all->recipes[made[gate]].cost != NO_COST) continue;
                    all->recipes[made[gate]] =
                        (recipe){(uint8_t)cost, PLAIN_GATES[gate], (uint8_t)a, (uint8_t)b};
                    found[count++] = (uint8_t)made[gate];
                }
            }
        }
    }
}

/* Makes it the best choice if a cheaper gate over these three reaches the goal. */
static void try_inputs(const search *all, const draft *now, goal wanted, const int inputs[3],
                       choice *best) {
    int on = 0;
    int off = 0;
    for (int row = 0; row < 8; row++) {
        uint32_t settings = (now->truths[inputs[0]] ^ ((row >> 2 & 1) - 1U)) &
                            (now->truths[inputs[1]] ^ ((row >> 1 & 1) - 1U)) &
                            (now->truths[inputs[2]] ^ ((row & 1) - 1U));
        if ((settings & wanted.on) && (settings & wanted.off)) return;
        on |= ((settings & wanted.on) != 0) << row;
        off |= ((settings & wanted.off) != 0) << row;
    }
    int free = ONES & ~(on | off);
    for (int rest = free;; rest = (rest - 1) & free) {
        for (int inverted = 0; inverted <= wanted.may_invert; inverted++) {
            int table = (inverted ? off : on) | rest;
            if (all->recipes[table].cost < best->cost)
                *best =
                    (choice){all->recipes[table].cost, table, {inputs[0], inputs[1], inputs[2]}};
        }
        if (rest == 0) return;
    }
}

/* Whether the signal parts the goal's 1s from its 0s, within these settings. A number, so
 * that several combine without a branch. */
static int settles(uint32_t truth, goal wanted, uint32_t settings) {
    uint32_t on = wanted.on & settings;
    uint32_t off = wanted.off & settings;
    uint32_t high = truth & (on | off);
    return !on | !off | (high == on) | (high == off);
}

static choice find_one_gate(const search *all, const draft *now, goal wanted) {
    choice best = {NO_COST};
    const uint32_t *truths = now->truths;
    for (int a = 0; a < now->count && best.cost > 1; a++)
        for (int b = 0; b < a; b++)
            for (int c = 0; c < b; c++)
                if (settles(truths[c], wanted, truths[a] & truths[b]) &
                    settles(truths[c], wanted, truths[a] & ~truths[b]) &
                    settles(truths[c], wanted, ~truths[a] & truths[b]) &
                    settles(truths[c], wanted, ~truths[a] & ~truths[b]))
                    try_inputs(all, now, wanted, (int[]){a, b, c}, &best);
    return best;
}

// NOLINTBEGIN(misc-no-recursion): a few gates deep, and one level for each variable.
static int add_gates(const search *all, draft *now, int table, const int inputs[3]) {
    uint32_t truth = lf_apply_table(table, now->truths[inputs[0]], now->truths[inputs[1]],
                                    now->truths[inputs[2]]);
    for (int known = 0; known < now->count; known++)
        if (now->truths[known] == truth) return known;
    if (truth == UINT32_MAX) return all->ones;
    draft_gate gate = {table, {inputs[0], inputs[1], inputs[2]}};
    if (!all->has_three_inputs) {
        recipe way = all->recipes[table];
        int first = add_gates(all, now, way.first, inputs);
        gate = (draft_gate){way.gate, {first, add_gates(all, now, way.second, inputs), first}};
    }
    now->truths[now->count] = truth;
    now->gates[now->count] = gate;
    return now->count++;
}

static int solve(const search *all, draft *now, goal wanted, int too_many);

static goal within(goal wanted, uint32_t settings) {
    return (goal){wanted.on & settings, wanted.off & settings, true};
}

/* `half` is done by the signal `first`. The rest may go by how the goal differs from that. */
static int solve_rest(const search *all, draft *now, goal wanted, int variable, uint32_t half,
                      int first, bool by_difference, int too_many) {
    uint32_t known = now->truths[first];
    goal rest = within(wanted, ~half);
    for (int i = 0; i < 2 && all->has_three_inputs; i++, known = ~known)
        if (!(rest.on & known) || !(rest.off & known)) rest = within(rest, ~known);
    uint32_t flipped = by_difference ? known & (rest.on | rest.off) : 0;
    int second = solve(all, now, (goal){rest.on ^ flipped, rest.off ^ flipped, true}, too_many - 1);
    if (second < 0) return -1;
    choice join = {NO_COST};
    try_inputs(all, now, wanted, (int[]){variable, first, second}, &join);
    return add_gates(all, now, join.table, join.inputs);
}

/* Returns the signal, or -1 if it would take `too_many` signals in all. */
static int solve(const search *all, draft *now, goal wanted, int too_many) {
    for (int known = 0; known < now->count && now->count < too_many; known++) {
        uint32_t high = now->truths[known] & (wanted.on | wanted.off);
        if (high == wanted.on || (wanted.may_invert && high == wanted.off)) return known;
    }
    if (now->count + 1 >= too_many) return -1;
    choice one = find_one_gate(all, now, wanted);
    if (one.cost != NO_COST) {
        int made = add_gates(all, now, one.table, one.inputs);
        return now->count < too_many ? made : -1;
    }
    const draft start = *now;
    int best = -1;
    for (int i = 0; i < 2 * LF_VARIABLES && start.count + 2 < too_many; i++) {
        uint32_t half = start.truths[i / 2] ^ -(uint32_t)(i % 2);
        uint32_t care = wanted.on | wanted.off;
        if (!(care & half) || !(care & ~half)) continue;
        draft halfway = start;
        int first = solve(all, &halfway, within(wanted, half), too_many - 1);
        for (int by_difference = !all->has_three_inputs; first >= 0 && by_difference < 2;
             by_difference++) {
            draft tried = halfway;
            int made = solve_rest(all, &tried, wanted, i / 2, half, first, by_difference, too_many);
            if (made < 0 || tried.count >= too_many) continue;
            *now = tried;
            best = made;
            too_many = tried.count;
        }
    }
    return best;
}
// NOLINTEND(misc-no-recursion)

int lf_synthesize(lf_circuit *circuit, const lf_signal *signals, int count, uint32_t target,
                  uint32_t care) {
    search all = {circuit->has_three_inputs, count};
    write_recipes(&all);
    draft made = {count + 1};
    int wires[MOST_SIGNALS];
    for (int i = 0; i <= count; i++) {
        wires[i] = i < count ? signals[i].wire : LF_ONES_WIRE;
        made.truths[i] = i < count ? signals[i].truth : UINT32_MAX;
    }
    /* No function takes as many, and a join that goes past the limit still fits. */
    int output = solve(&all, &made, (goal){target & care, ~target & care}, MOST_SIGNALS - 5);
    for (int i = count + 1; i < made.count; i++) {
        const int *inputs = made.gates[i].inputs;
        wires[i] = lf_add_gate(circuit, made.gates[i].table, wires[inputs[0]], wires[inputs[1]],
                               wires[inputs[2]]);
    }
    return wires[output];
}
