/* Steps HashLife's smallest nodes, a block in each word of a vector. Only their middles are wanted,
 * so each generation leaves out one more row at the top and at the bottom. */
#ifndef LF_KERNELS_LIFE_STEP_BLOCKS_H
#define LF_KERNELS_LIFE_STEP_BLOCKS_H

#include <stddef.h>

#include "core/bits.h"
#include "kernels/life/rules.h"

typedef struct block_rows {
    _Alignas(vec) uint64_t words[64 + LF_BLOCK_ROWS_A_TURN][VEC_WORDS]; /* a loop may run over */
} block_rows;

/* The sums are of the cells a bit to the left, so that each generation moves the picture right. */
LF_INLINE line sum_block_row(const block_rows *rows, int y) {
    vec cells = vec_load(rows->words[y]);
    vec differ = cells ^ cells >> 1;
    return sum_differing(cells >> 2, cells >> 1, cells, differ >> 1, differ);
}

/* Rows [rim, 64 - rim), in place. */
LF_INLINE void step_block_rows(block_rows *rows, int rim, const lf_compiled_rule *rule) {
    line a = sum_block_row(rows, rim - 1);
    line b = sum_block_row(rows, rim);
#pragma GCC unroll 2
    for (int y = rim; y < 64 - rim; y += 2) {
        line c = sum_block_row(rows, y + 1);
        line d = sum_block_row(rows, y + 2);
        cell_pair next = next_pair(rule, a, b, c, d);
        vec_store(rows->words[y], next.first);
        vec_store(rows->words[y + 1], next.second);
        a = c;
        b = d;
    }
}

LF_INLINE void load_block(block_rows *rows, int word, const lf_quarters *block, ptrdiff_t plane) {
    for (int half = 0; half < 2; half++) {
        const uint32_t *left = block->rows[half][0] + plane * 32;
        const uint32_t *right = block->rows[half][1] + plane * 32;
#pragma GCC unroll 8
        for (int y = 0; y < 32; y++)
            rows->words[half * 32 + y][word] = left[y] | (uint64_t)right[y] << 32;
    }
}

static void step_middles(const lf_quarters *blocks, int count, int generations,
                         const lf_compiled_rule *rule, lf_leaf *middles) {
    block_rows rows;
    int top = rule->code ? 16 - generations : 16;
    memset(rows.words[64], 0, sizeof rows.words[0] * LF_BLOCK_ROWS_A_TURN);
    for (int first = 0; first < count; first += VEC_WORDS) {
        int words = (int)lf_min(count - first, VEC_WORDS);
        if (words < VEC_WORDS) memset(&rows, 0, sizeof rows);
        for (int word = 0; word < words; word++)
            load_block(&rows, word, &blocks[first + word], 0);
        for (int rim = 17 - generations; rim <= 16; rim++) {
            if (rule->code)
                rule->loops[LF_BLOCKS_LOOP](rows.words[top], 0, 0, 0, 0,
                                            lf_ceil_div(64 - 2 * rim, LF_BLOCK_ROWS_A_TURN));
            else if (rule->is_life)
                step_block_rows(&rows, rim, NULL);
            else
                step_block_rows(&rows, rim, rule);
        }
        for (int word = 0; word < words; word++)
            for (int y = 0; y < 32; y++)
                middles[first + word].rows[y] =
                    (uint32_t)(rows.words[top + y][word] >> (16 - generations));
    }
}

#endif
