/* Any birth/survival rule, from the lines of circuits.h and masks that are known at run time. */
#ifndef LF_KERNELS_LIFE_RULES_H
#define LF_KERNELS_LIFE_RULES_H

#include "kernels/life/circuits.h"
#include "kernels/life/life.h"

#ifdef VEC_HAS_SELECT

/* The next state when the 3x3 holds 2 * twos + odd live cells. A live cell counts itself, so it
 * never has 0, and a dead one never has 9. */
LF_INLINE vec rule_for_twos(const lf_compiled_rule *rule, int twos, vec odd, vec cell) {
    const uint64_t *dead = &rule->next[0][twos + twos];
    const uint64_t *alive = &rule->next[1][twos + twos];
#ifndef LF_FOUR_PIPES
    vec if_even = vec_splat(dead[0]);
    vec if_odd = vec_splat(alive[1]);
    if (twos > 0) if_even = vec_select(cell, vec_splat(alive[0]), if_even);
    if (twos < 4) if_odd = vec_select(cell, if_odd, vec_splat(dead[1]));
    return vec_select(odd, if_odd, if_even);
#else
    /* As a polynomial, in which no gate overwrites a mask. */
    vec by_odd = vec_splat(twos < 4 ? dead[0] ^ dead[1] : alive[0] ^ alive[1]);
    vec by_cell = vec_splat(twos > 0 ? dead[0] ^ alive[0] : dead[1] ^ alive[1]);
    vec by_both = vec_splat(dead[0] ^ dead[1] ^ alive[0] ^ alive[1]);
    vec sum = twos == 0 || twos == 4 ? by_odd & odd : VEC_GATE(0x48, cell & by_both, odd, by_odd);
    return VEC_GATE(0x78, sum, cell, by_cell) ^ dead[0];
#endif
}

/* Adds one bit of the outer line to the same bit of the two shared ones. */
LF_INLINE line sum_across(vec outer, vec b, vec c, bool first) {
#ifdef LF_FOUR_PIPES
    /* The second cell still needs b ^ c, so the first overwrites its outer line. */
    if (first) return (line){.low = outer ^ (b ^ c), .high = VEC_GATE(0xe2, outer, b ^ c, c)};
    return (line){.low = outer ^ (b ^ c), .high = VEC_GATE(0xac, b ^ c, c, outer)};
#else
    (void)first;
    return sum_line(b, c, outer);
#endif
}

/* Any rule, as a tree of selections among its masks. */
LF_INLINE vec rule_cell(const lf_compiled_rule *rule, line outer, line b, line c, bool first) {
    vec cell = first ? b.middle : c.middle;
    line ones = sum_across(outer.low, b.low, c.low, first);
    line twos = sum_across(outer.high, b.high, c.high, first);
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

#else

/* A select takes three gates here, but adding a term to a polynomial takes two. So the rule is a
 * polynomial, and each coefficient is a function of the 3x3's parity and its cell. The compiler
 * works these out ahead of the loops, as truth tables: bit odd + 2 * cell. */
LF_INLINE unsigned table_for(const lf_compiled_rule *rule, int twos) {
    const uint64_t *dead = &rule->next[0][twos + twos];
    const uint64_t *alive = &rule->next[1][twos + twos];
    return (unsigned)((dead[0] & 1) | (dead[1] & 2) | (alive[0] & 4) | (alive[1] & 8));
}

/* Each of the 16 such functions is the XOR of two of these, and loads are cheaper than gates. */
typedef struct parts {
    vec at[6];
} parts;

LF_INLINE void find_parts(parts *found, vec odd, vec cell) {
    found->at[0] = vec_splat(0);
    found->at[1] = vec_splat(UINT64_MAX);
    found->at[2] = odd;
    found->at[3] = cell;
    found->at[4] = odd & cell;
    found->at[5] = ~(odd | cell);
}

LF_INLINE vec evaluate(const parts *of_cell, unsigned table) {
    static const size_t pairs[16][2] = {{0, 0}, {0, 5}, {2, 4}, {1, 3}, {3, 4}, {1, 2},
                                        {2, 3}, {1, 4}, {0, 4}, {4, 5}, {0, 2}, {2, 5},
                                        {0, 3}, {3, 5}, {1, 5}, {0, 1}};
    return of_cell->at[pairs[table][0]] ^ of_cell->at[pairs[table][1]];
}

LF_INLINE vec rule_cell(const lf_compiled_rule *rule, line outer, line b, line c, bool first) {
    line own = first ? b : c;
    line other = first ? c : b;
    line ones = sum_line(other.low, own.low, outer.low);
    line twos = sum_line(other.high, own.high, outer.high);
    /* These name the values of ones.high + twos.low + 2 * twos.high that they hold for. */
    vec one_or_three = ones.high ^ twos.low;
    vec two = twos.mixed & ~one_or_three;
    vec three_or_four = twos.high & ~two;

    unsigned always = table_for(rule, 0);
    unsigned if_odd = table_for(rule, 1) ^ always;
    unsigned if_two = table_for(rule, 2) ^ always;
    unsigned if_many = table_for(rule, 4) ^ always;
    unsigned if_three = table_for(rule, 3) ^ always ^ if_odd ^ if_many;
    parts here;
    find_parts(&here, ones.low, own.middle);
    vec many = evaluate(&here, if_many) ^ (one_or_three & evaluate(&here, if_three));
    return (three_or_four & many) ^ (one_or_three & evaluate(&here, if_odd)) ^
           (two & evaluate(&here, if_two)) ^ evaluate(&here, always);
}

#endif

/* A local copy tells the compiler that no store changes the masks. */
LF_INLINE const lf_compiled_rule *copy_masks(lf_compiled_rule *copy, const lf_compiled_rule *rule) {
    memcpy(copy->next, rule->next, sizeof copy->next);
    return copy;
}

/* `rule` is a constant NULL for Life, so that the choice is made at compile time. */
LF_INLINE cell_pair next_pair(const lf_compiled_rule *rule, line a, line b, line c, line d) {
    if (!rule) return life_pair(a, b, c, d);
    return (cell_pair){rule_cell(rule, a, b, c, true), rule_cell(rule, d, b, c, false)};
}

#endif
