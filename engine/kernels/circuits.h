/* The adder logic. A cell's 3x3 is three parallel lines of three cells, and each line is first
 * summed. Two neighbouring cells have two lines in common, and share the gates that add those:
 *
 *         a  b  c  d      the cell in b needs a + (b + c)
 *         .  .  .  .      the cell in c needs d + (b + c)
 *         .  B  C  .
 *         .  .  .  .
 *
 * The Life circuits come from computer searches, and their inner wires mean nothing by
 * themselves. The tests prove them over all 512 neighbourhoods. */
#ifndef LF_KERNELS_CIRCUITS_H
#define LF_KERNELS_CIRCUITS_H

#include "kernels/kernels.h"
#include "kernels/vector.h"

/* A line of three cells, of which low + 2 * high live. */
typedef struct line {
    vec low, high;
    vec middle;
} line;

typedef struct cell_pair {
    vec first, second;
} cell_pair;

LF_INLINE line sum_line(vec before, vec middle, vec after) {
#if defined(VEC_GATE) && !defined(LF_FOUR_PIPES)
    /* The majority is taken from `low`, so that each gate overwrites an input that is done with. */
    vec low = VEC_GATE(0x96, before, middle, after);
    return (line){low, VEC_GATE(0xd4, after, middle, low), middle};
#else
    /* Four pipes cannot sustain a three-input gate each, so there one more gate is faster. */
    vec differ = before ^ middle;
    vec low = differ ^ after;
#ifdef VEC_GATE
    return (line){low, VEC_GATE(0xca, differ, after, middle), middle};
#else
    return (line){low, vec_select(differ, after, middle), middle};
#endif
#endif
}

#ifdef VEC_GATE

/* 2 gates for the line, 3 shared by the pair and 4 of its own: 7.5 a cell. */
LF_INLINE vec life_cell(vec even, vec outer_high, vec cell, vec w0, vec w1, vec w2) {
    vec p = VEC_GATE(0x17, w2, w0, even);
    vec q = VEC_GATE(0x16, p, outer_high, w1);
    return VEC_GATE(0xd0, q, cell, even);
}

LF_INLINE cell_pair life_pair(line a, line b, line c, line d) {
    vec w0 = VEC_GATE(0x4d, b.high, b.low, c.high);
    vec w1 = VEC_GATE(0xe9, b.high, c.high, w0);
    vec first_even = VEC_GATE(0x69, a.low, b.low, c.low);
    vec second_even = VEC_GATE(0x69, b.low, c.low, d.low);
    vec w2 = VEC_GATE(0x2b, b.low, c.low, w0);
    return (cell_pair){life_cell(first_even, a.high, b.middle, w0, w1, w2),
                       life_cell(second_even, d.high, c.middle, w0, w1, w2)};
}

#else

/* 5 gates for the line, 5 shared and 9 of its own: 16.5 a cell. The compiler finds the sharing,
 * in which outer.low ^ own.low also serves the next pair. */
LF_INLINE vec life_cell(line outer, line own, line b, line c) {
    vec low = b.low ^ c.low;
    vec high = b.high ^ c.high;
    vec uneven = (outer.low ^ own.low) | low;
    vec p = (uneven | (b.low ^ high)) ^ (b.high & c.high);
    vec q = outer.high ^ high ^ uneven;
    return (own.middle | (outer.low ^ low)) & p & ~q;
}

LF_INLINE cell_pair life_pair(line a, line b, line c, line d) {
    return (cell_pair){life_cell(a, b, b, c), life_cell(d, c, b, c)};
}

#endif

/* The next state when the 3x3 holds 2 * twos + odd live cells. A live cell counts itself, so it
 * never has 0, and a dead one never has 9. */
LF_INLINE vec rule_for_twos(const lf_rule_masks *rule, int twos, vec odd, vec cell) {
    const uint64_t *dead = &rule->next[0][twos + twos];
    const uint64_t *alive = &rule->next[1][twos + twos];
    vec if_even = vec_splat(dead[0]);
    vec if_odd = vec_splat(alive[1]);
    if (twos > 0) if_even = vec_select(cell, vec_splat(alive[0]), if_even);
    if (twos < 4) if_odd = vec_select(cell, if_odd, vec_splat(dead[1]));
    return vec_select(odd, if_odd, if_even);
}

/* Any rule, as a tree of selections among its masks. */
LF_INLINE vec rule_cell(const lf_rule_masks *rule, line outer, line b, line c, vec cell) {
    line ones = sum_line(b.low, c.low, outer.low);
    line twos = sum_line(b.high, c.high, outer.high);
    /* The 3x3 holds ones.low + 2 * (ones.high + twos.low) + 4 * twos.high. */
    vec with[5];
    LF_UNROLL
    for (int i = 0; i < 5; i++)
        with[i] = rule_for_twos(rule, i, ones.low, cell);
    vec one_or_three = vec_select(twos.high, with[3], with[1]);
    vec zero_or_four = vec_select(twos.high, with[4], with[0]);
    vec even = vec_select(twos.high ^ twos.low, with[2], zero_or_four);
    return vec_select(ones.high ^ twos.low, one_or_three, even);
}

/* `rule` is a constant NULL for Life, so that the choice is made at compile time. */
LF_INLINE cell_pair next_pair(const lf_rule_masks *rule, line a, line b, line c, line d) {
    if (!rule) return life_pair(a, b, c, d);
    return (cell_pair){rule_cell(rule, a, b, c, b.middle), rule_cell(rule, d, b, c, c.middle)};
}

#endif
