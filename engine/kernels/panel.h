/* Stepping without shifts, in the panel layout that kernels.h draws. */
#ifndef LF_KERNELS_PANEL_H
#define LF_KERNELS_PANEL_H

#include <stddef.h>

#include "kernels/rules.h"

enum { PANEL_WORDS = LF_PANEL_VECTORS * VEC_WORDS };

LF_INLINE uint64_t *vector_at(uint64_t *rows, ptrdiff_t row, ptrdiff_t vector) {
    return rows + row * PANEL_WORDS + vector * VEC_WORDS;
}

/* Swaps the two off-diagonal quarters of every square of side 2 * half. */
LF_INLINE void swap_quarters(vec v[LF_PANEL_VECTORS], int half, uint64_t low_halves) {
    LF_UNROLL
    for (int i = 0; i < LF_PANEL_VECTORS; i++) {
        if (i & half) continue;
        vec upper = v[i];
        vec lower = v[i + half];
#ifdef VEC_HAS_SELECT
        v[i] = vec_select(vec_splat(low_halves), upper, lower << half);
        v[i + half] = vec_select(vec_splat(low_halves), upper >> half, lower);
#else
        vec differ = (upper >> half ^ lower) & low_halves;
        v[i] = upper ^ differ << half;
        v[i + half] = lower ^ differ;
#endif
    }
}

static void transpose(uint64_t *row) {
    vec v[LF_PANEL_VECTORS];
    LF_UNROLL
    for (ptrdiff_t i = 0; i < LF_PANEL_VECTORS; i++)
        v[i] = vec_load(row + i * VEC_WORDS);
    swap_quarters(v, 8, UINT64_C(0x00ff00ff00ff00ff));
    swap_quarters(v, 4, UINT64_C(0x0f0f0f0f0f0f0f0f));
    swap_quarters(v, 2, UINT64_C(0x3333333333333333));
    swap_quarters(v, 1, UINT64_C(0x5555555555555555));
    LF_UNROLL
    for (ptrdiff_t i = 0; i < LF_PANEL_VECTORS; i++)
        vec_store(row + i * VEC_WORDS, v[i]);
}

/* Without a select, Life saves a gate by carrying from row to row how the first two rows differ.
 * Other rules have no register to spare for that. */
LF_INLINE bool carries_differences(const lf_rule_masks *rule) {
#ifdef VEC_HAS_SELECT
    (void)rule;
    return false;
#else
    return !rule;
#endif
}

LF_INLINE line sum_column(uint64_t *rows, int vector, vec *differences, const lf_rule_masks *rule) {
    vec after = vec_load(vector_at(rows, 2, vector));
    vec middle = vec_load(vector_at(rows, 1, vector));
    vec before = vec_load(vector_at(rows, 0, vector));
    if (!carries_differences(rule)) return sum_line(before, middle, after);
    line sum = sum_differing(before, middle, after, differences[vector], middle ^ after);
    differences[vector] = middle ^ after;
    return sum;
}

/* A vector of the first row is overwritten only after its column has been summed. */
LF_INLINE void step_panel_row(uint64_t *rows, vec *differences, const lf_rule_masks *rule,
                              vec open_left, vec open_right) {
    line last = sum_column(rows, LF_PANEL_VECTORS - 1, differences, rule);
    line b = sum_column(rows, 0, differences, rule);
    line a = line_of(vec_lanes_up(last.low) & open_left, vec_lanes_up(last.high) & open_left,
                     vec_splat(0));
    line beyond = line_of(vec_lanes_down(b.low) & open_right, vec_lanes_down(b.high) & open_right,
                          vec_splat(0));
    LF_UNROLL
    for (int i = 0; i < LF_PANEL_VECTORS; i += 2) {
        bool at_end = i + 2 == LF_PANEL_VECTORS;
        line c = at_end ? last : sum_column(rows, i + 1, differences, rule);
        line d = at_end ? beyond : sum_column(rows, i + 2, differences, rule);
        cell_pair next = next_pair(rule, a, b, c, d);
        vec_store(vector_at(rows, 0, i), next.first);
        vec_store(vector_at(rows, 0, i + 1), next.second);
        a = c;
        b = d;
    }
}

LF_INLINE void step_panel_rows(uint64_t *rows, int64_t count, const lf_rule_masks *rule,
                               vec open_left, vec open_right) {
    vec differences[LF_PANEL_VECTORS];
    for (int i = 0; carries_differences(rule) && i < LF_PANEL_VECTORS; i++)
        differences[i] = vec_load(vector_at(rows, 0, i)) ^ vec_load(vector_at(rows, 1, i));
    for (; count > 0; count--, rows += PANEL_WORDS) {
        step_panel_row(rows, differences, rule, open_left, open_right);
        /* Stops the compiler carrying whole rows to the next turn, which only spills them. */
        __asm__ volatile("" ::: "memory");
    }
}

LF_INLINE void clear_in_vector(uint64_t *vector, vec lanes) {
    vec_store(vector, vec_load(vector) & ~lanes);
}

static void step_panel(uint64_t *rows, int64_t count, const lf_rule_masks *rule,
                       const lf_panel_walls *walls) {
    vec open_left = ~vec_load(walls->left.words);
    vec open_right = ~vec_load(walls->right.words);
    if (!rule->is_life) {
        lf_rule_masks unaliased = *rule;
        step_panel_rows(rows, count, &unaliased, open_left, open_right);
    } else if (walls->between_lanes) {
        step_panel_rows(rows, count, NULL, open_left, open_right);
    } else {
        step_panel_rows(rows, count, NULL, vec_splat(UINT64_MAX), vec_splat(UINT64_MAX));
    }

    int column_vector = walls->column_vector;
    vec column = vec_load(walls->column.words);
    for (int64_t row = 0; column_vector && row < count; row++)
        clear_in_vector(vector_at(rows, row, column_vector), column);
}

/* A word of cells is four lanes, so this rotates each vector's words, and shifts them by a bit for
 * each time round. Laying two shifts side by side lets one unaligned load do the rotation. */
static void move_lanes(uint64_t *to, const uint64_t *from, int words) {
    int distance = words < 0 ? -words : words;
    int turns = distance / VEC_WORDS;
    int rest = distance % VEC_WORDS;
    uint64_t shifted[LF_PANEL_VECTORS][2 * VEC_WORDS];
    for (ptrdiff_t i = 0; i < LF_PANEL_VECTORS; i++) {
        vec v = vec_load(from + i * VEC_WORDS);
        vec_store(shifted[i], words < 0 ? v >> turns : v << (turns + 1));
        vec_store(shifted[i] + VEC_WORDS, words < 0 ? v >> (turns + 1) : v << turns);
    }
    for (ptrdiff_t i = 0; i < LF_PANEL_VECTORS; i++)
        vec_store(to + i * VEC_WORDS, vec_load(shifted[i] + (words < 0 ? rest : VEC_WORDS - rest)));
}

static void clear_lanes(uint64_t *row, const lf_lanes *lanes) {
    vec cleared = vec_load(lanes->words);
    for (int i = 0; i < LF_PANEL_VECTORS; i++)
        clear_in_vector(vector_at(row, 0, i), cleared);
}

#endif
