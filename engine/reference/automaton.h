/* Any rule on any grid, one cell at a time. It shares nothing with the engine, which is tested
 * against it. */
#ifndef LF_REFERENCE_AUTOMATON_H
#define LF_REFERENCE_AUTOMATON_H

#include <stdbool.h>
#include <stdint.h>

typedef struct lf_reference_rule {
    int states;
    bool is_history;
    bool table[512]; /* by the nine cells in reading order, as a binary number */
    /* For Larger than Life. With a range of 0 the table counts instead. */
    int range;
    char shape;
    bool counts_middle;
    int birth[2], survival[2];
} lf_reference_rule;

typedef struct lf_reference_surface {
    int64_t width, height;
    char shape;        /* as Golly has it: P, T, K, C or S */
    bool twists_top;   /* on a Klein bottle; if not, it is the sides that are twisted */
    int64_t top_shift; /* of the top and bottom edges */
    int64_t side_shift;
} lf_reference_surface;

/* Both have a state for each cell, row after row. */
void lf_reference_step_any(const lf_reference_rule *rule, const lf_reference_surface *surface,
                           const uint8_t *cells, uint8_t *next);

#endif
