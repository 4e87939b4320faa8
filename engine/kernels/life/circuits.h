/* The adder logic. A cell's 3x3 is three parallel lines of three cells, and each line is first
 * summed. Two neighbouring cells have two lines in common, and share the gates that add those:
 *
 *         a  b  c  d      the cell in b needs a + (b + c)
 *         .  .  .  .      the cell in c needs d + (b + c)
 *         .  B  C  .
 *         .  .  .  .
 *
 * The Life circuits come from computer searches, and their inner wires mean nothing by
 * themselves. The tests prove them over all 512 neighbourhoods, and README.md lists the smaller
 * circuits that have been ruled out. */
#ifndef LF_KERNELS_LIFE_CIRCUITS_H
#define LF_KERNELS_LIFE_CIRCUITS_H

#include "kernels/isa/vector.h"

/* A line of three cells, of which low + 2 * high live. */
typedef struct line {
    vec low, high;
    vec mixed; /* low ^ high: the three are not all alike */
    vec middle;
} line;

typedef struct cell_pair {
    vec first, second;
} cell_pair;

/* Here and below, the compiler drops the wires that a circuit does not read. */
LF_INLINE line line_of(vec low, vec high, vec middle) {
    return (line){low, high, low ^ high, middle};
}

/* For callers that get before ^ middle and middle ^ after cheaply, from the lines beside this. */
LF_INLINE line sum_differing(vec before, vec middle, vec after, vec before_differs,
                             vec after_differs) {
#ifdef LF_FOUR_PIPES
    /* Four pipes cannot sustain a three-input gate each, so one more gate is faster here. */
    (void)before, (void)after_differs;
    vec low = before_differs ^ after;
    return line_of(low, VEC_GATE(0xac, before_differs, middle, after), middle);
#elif defined(VEC_GATE)
    /* The majority is taken from `low`, so that each gate overwrites a spent input. */
    (void)before_differs, (void)after_differs;
    after = vec_keep(after);
    vec low = VEC_GATE(0x96, before, middle, after);
    return line_of(low, VEC_GATE(0xd4, after, middle, low), middle);
#elif defined(VEC_HAS_SELECT)
    (void)before, (void)after_differs;
    return line_of(before_differs ^ after, vec_select(before_differs, after, middle), middle);
#else
    (void)before;
    vec low = before_differs ^ after;
    vec mixed = before_differs | after_differs;
    return (line){low, low ^ mixed, mixed, middle};
#endif
}

LF_INLINE line sum_line(vec before, vec middle, vec after) {
#ifdef VEC_GATE
    middle = vec_keep(middle);
#endif
    return sum_differing(before, middle, after, before ^ middle, middle ^ after);
}

#ifdef LF_FOUR_PIPES

/* With four pipes it is instructions that count, not gates. This circuit has one more gate a pair
 * than the next, but three fewer copies: each three-input gate overwrites a spent input. */
LF_INLINE cell_pair life_pair(line a, line b, line c, line d) {
    vec low = b.low ^ c.low;
    vec first_odd = a.low ^ low;
    vec second_odd = d.low ^ low;
    vec w0 = VEC_GATE(0x8e, b.low, b.high, c.high);
    vec w1 = VEC_GATE(0x69, b.high, c.high, w0);
    vec w2 = VEC_GATE(0xf9, low, c.low, w0);
    vec first = VEC_GATE(0x29, VEC_GATE(0xd8, a.low, w0, w2), a.high, w1);
    vec second = VEC_GATE(0x29, VEC_GATE(0xca, w2, w0, d.low), d.high, w1);
    return (cell_pair){VEC_GATE(0xe0, first, first_odd, b.middle),
                       VEC_GATE(0xe0, second, second_odd, c.middle)};
}

#elif defined(VEC_GATE)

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

/* 4 gates for the line, 4 shared by the pair and 9 of its own: 15 a cell. The compiler finds the
 * sharing, in which outer.low ^ own.low also serves the next pair. */
LF_INLINE vec life_cell(line outer, line own, line b, line c) {
    vec low = b.low ^ c.low;
    vec high = b.high ^ c.high;
    vec uneven = (outer.low ^ own.low) | low;
#ifdef VEC_HAS_SELECT
    /* A line summed with a select has no `mixed` to hand, and this gate is shared. */
    vec p = (uneven | (b.low ^ high)) ^ (b.high & c.high);
#else
    vec p = (uneven | outer.mixed) ^ (b.high & c.high);
#endif
    vec q = outer.high ^ high ^ uneven;
    return (own.middle | (outer.low ^ low)) & p & ~q;
}

LF_INLINE cell_pair life_pair(line a, line b, line c, line d) {
    return (cell_pair){life_cell(a, b, b, c), life_cell(d, c, b, c)};
}

#endif

#endif
