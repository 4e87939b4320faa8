/* Stepping without shifts, in the panel layout that kernels.h draws. */
#ifndef LF_KERNELS_LIFE_STEP_PANEL_H
#define LF_KERNELS_LIFE_STEP_PANEL_H

#include <stddef.h>

#include "kernels/life/rules.h"

enum { PANEL_WORDS = PANEL_VECTORS * VEC_WORDS };

LF_INLINE uint64_t *vector_at(uint64_t *rows, ptrdiff_t row, ptrdiff_t vector) {
    return rows + row * PANEL_WORDS + vector * VEC_WORDS;
}

/* Swaps the two off-diagonal quarters of every square of side 2 * half, in two of its rows. */
LF_INLINE void swap_quarters(vec *upper, vec *lower, int half) {
    uint64_t low_halves = UINT64_MAX / ((UINT64_C(1) << half) + 1);
#ifdef VEC_HAS_SELECT
    vec swapped = vec_select(vec_splat(low_halves), *upper, *lower << half);
    *lower = vec_select(vec_splat(low_halves), *upper >> half, *lower);
    *upper = swapped;
#else
    vec differ = (*upper >> half ^ *lower) & low_halves;
    *upper ^= differ << half;
    *lower ^= differ;
#endif
}

/* All the swaps among `count` vectors that are `apart` from each other. */
LF_INLINE void transpose_among(uint64_t *first, int count, int apart) {
    vec v[PANEL_VECTORS];
    LF_UNROLL
    for (ptrdiff_t i = 0; i < count; i++)
        v[i] = vec_load(vector_at(first, 0, i * apart));
    LF_UNROLL
    for (int level = 0; level < 4; level++) {
        LF_UNROLL
        for (int i = 0; i < count; i++)
            if (i >> level & 1) swap_quarters(&v[i - (1 << level)], &v[i], apart << level);
    }
    LF_UNROLL
    for (ptrdiff_t i = 0; i < count; i++)
        vec_store(vector_at(first, 0, i * apart), v[i]);
}

static void transpose(uint64_t *row) {
    /* As many at a time as stay in registers. */
    enum { TOGETHER = PANEL_VECTORS > 16 ? 8 : 16 };
    for (int i = 0; i < PANEL_VECTORS; i += TOGETHER)
        transpose_among(vector_at(row, 0, i), TOGETHER, 1);
    for (int i = 0; TOGETHER < PANEL_VECTORS && i < TOGETHER; i++)
        transpose_among(vector_at(row, 0, i), PANEL_VECTORS / TOGETHER, TOGETHER);
}

/* Without a select, it saves a gate to carry from row to row how the first two rows differ. */
#ifdef VEC_HAS_SELECT
enum { CARRIES_DIFFERENCES = false };
#else
enum { CARRIES_DIFFERENCES = true };
#endif

LF_INLINE line sum_column(uint64_t *rows, int vector, vec *differences) {
    vec after = vec_load(vector_at(rows, 2, vector));
    vec middle = vec_load(vector_at(rows, 1, vector));
    vec before = vec_load(vector_at(rows, 0, vector));
    if (!CARRIES_DIFFERENCES) return sum_line(before, middle, after);
    line sum = sum_differing(before, middle, after, differences[vector], middle ^ after);
    differences[vector] = middle ^ after;
    return sum;
}

/* A vector of the first row is overwritten only after its column has been summed. */
LF_INLINE void step_panel_row(uint64_t *rows, vec *differences, const lf_compiled_rule *rule,
                              vec open_left, vec open_right) {
    line last = sum_column(rows, PANEL_VECTORS - 1, differences);
    line b = sum_column(rows, 0, differences);
    line a = line_of(vec_lanes_up(last.low) & open_left, vec_lanes_up(last.high) & open_left,
                     vec_splat(0));
    line beyond = line_of(vec_lanes_down(b.low) & open_right, vec_lanes_down(b.high) & open_right,
                          vec_splat(0));
    LF_UNROLL
    for (int i = 0; i < PANEL_VECTORS; i += 2) {
        bool at_end = i + 2 == PANEL_VECTORS;
        line c = at_end ? last : sum_column(rows, i + 1, differences);
        line d = at_end ? beyond : sum_column(rows, i + 2, differences);
        cell_pair next = next_pair(rule, a, b, c, d);
        vec_store(vector_at(rows, 0, i), next.first);
        vec_store(vector_at(rows, 0, i + 1), next.second);
        a = c;
        b = d;
    }
}

LF_INLINE void step_panel_rows(uint64_t *rows, int64_t count, const lf_compiled_rule *rule,
                               vec open_left, vec open_right) {
    vec differences[PANEL_VECTORS];
    for (int i = 0; CARRIES_DIFFERENCES && i < PANEL_VECTORS; i++)
        differences[i] = vec_load(vector_at(rows, 0, i)) ^ vec_load(vector_at(rows, 1, i));
    for (; count > 0; count--, rows += PANEL_WORDS) {
        step_panel_row(rows, differences, rule, open_left, open_right);
        /* Stops the compiler carrying whole rows to the next turn, which only spills them. */
        __asm__ volatile("" ::: "memory");
    }
}

static void step_rows_by_loop(uint64_t *rows, int64_t count, lf_loop *loop, vec open_left,
                              vec open_right) {
    enum { MOST_ROWS = 32 };
    vec ends[MOST_ROWS + 2][2];
    for (int64_t now = 0; count > 0; count -= now, rows += now * PANEL_WORDS) {
        now = count < MOST_ROWS ? count : MOST_ROWS;
        for (int row = 0; row < now + 2; row++) {
            ends[row][0] =
                vec_lanes_up(vec_load(vector_at(rows, row, PANEL_VECTORS - 1))) & open_left;
            ends[row][1] = vec_lanes_down(vec_load(vector_at(rows, row, 0))) & open_right;
        }
        loop(rows, ends, 0, 0, 0, now);
    }
}

LF_INLINE void clear_in_vector(uint64_t *vector, vec lanes) {
    vec_store(vector, vec_load(vector) & ~lanes);
}

LF_INLINE void clear_column(uint64_t *rows, int64_t count, const lf_panel_walls *walls) {
    int column_vector = walls->column_vector;
    vec column = vec_load(walls->column.words);
    for (int64_t row = 0; column_vector && row < count; row++)
        clear_in_vector(vector_at(rows, row, column_vector), column);
}

static void step_panel(uint64_t *rows, int64_t count, const lf_compiled_rule *rule,
                       const lf_panel_walls *walls) {
    vec open_left = ~vec_load(walls->left.words);
    vec open_right = ~vec_load(walls->right.words);
    if (rule->code) {
        step_rows_by_loop(rows, count, rule->loops[LF_PANEL_LOOP], open_left, open_right);
    } else if (!rule->is_life) {
        lf_compiled_rule masks;
        step_panel_rows(rows, count, copy_masks(&masks, rule), open_left, open_right);
    } else if (walls->between_lanes) {
        step_panel_rows(rows, count, NULL, open_left, open_right);
    } else {
        step_panel_rows(rows, count, NULL, vec_splat(UINT64_MAX), vec_splat(UINT64_MAX));
    }
    clear_column(rows, count, walls);
}

static const uint64_t WORD_PLACES[] = {0, 1, 2, 3, 4, 5, 6, 7};

/* A word of cells is a word of elements, so this rotates each vector's words, and shifts each by a
 * bit for every time that it passes the end. */
LF_INLINE void move_chosen_lanes(uint64_t *to, const uint64_t *from, int words, vec chosen) {
    uint64_t distance = (uint64_t)(words < 0 ? -words : words);
    vec place = vec_load(WORD_PLACES);
    vec turns = (distance + (words < 0 ? place : VEC_WORDS - 1 - place)) / VEC_WORDS;
    vec sources = (place - (uint64_t)words) % VEC_WORDS;
    LF_UNROLL
    for (ptrdiff_t i = 0; i < PANEL_VECTORS; i++) {
        vec v = vec_words_from(vec_load(from + i * VEC_WORDS), sources);
        vec moved = words < 0 ? v >> turns : v << turns;
        vec_store(to + i * VEC_WORDS, (moved & chosen) | (vec_load(to + i * VEC_WORDS) & ~chosen));
    }
}

static void move_lanes(uint64_t *to, const uint64_t *from, int words) {
    move_chosen_lanes(to, from, words, vec_splat(UINT64_MAX));
}

/* The lanes that hold the first `words` of a row's cells. */
LF_INLINE vec lanes_before(int words) {
    vec bits = ((uint64_t)words + VEC_WORDS - 1 - vec_load(WORD_PLACES)) / VEC_WORDS;
    vec lowest = vec_splat(UINT64_MAX / ((UINT64_C(1) << PANEL_VECTORS) - 1));
    return (lowest << bits) - lowest;
}

static void splice_lanes(uint64_t *to, int to_word, const uint64_t *from, int from_word,
                         int count) {
    move_chosen_lanes(to, from, to_word - from_word,
                      lanes_before(to_word + count) & ~lanes_before(to_word));
}

static void clear_lanes(uint64_t *row, const lf_lanes *lanes) {
    vec cleared = vec_load(lanes->words);
    LF_UNROLL
    for (int i = 0; i < PANEL_VECTORS; i++)
        clear_in_vector(vector_at(row, 0, i), cleared);
}

#endif
