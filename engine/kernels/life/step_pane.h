/* Steps a pane of a pond in registers. Rows that are neighbours lie in the same word of vectors
 * that are neighbours, so only the first and the last vector need their words moved. */
#ifndef LF_KERNELS_LIFE_STEP_PANE_H
#define LF_KERNELS_LIFE_STEP_PANE_H

#include "kernels/life/step_lines.h"

enum { PANE_PARTS = 8 / VEC_WORDS };

/* Word i of at[part][j] is row 8 * (part * VEC_WORDS + i) + j. The top and the bottom are joined,
 * which only spoils the rim. */
typedef struct pane_rows {
    vec at[PANE_PARTS][8];
} pane_rows;

LF_INLINE line sum_pane_row(vec cells) {
    return sum_line(cells + cells, cells, cells >> 1);
}

LF_INLINE void step_pane_rows(pane_rows *rows, const lf_compiled_rule *rule) {
    line firsts[PANE_PARTS];
    line lasts[PANE_PARTS];
    LF_UNROLL
    for (int part = 0; part < PANE_PARTS; part++) {
        firsts[part] = sum_pane_row(rows->at[part][0]);
        lasts[part] = sum_pane_row(rows->at[part][7]);
    }
    LF_UNROLL
    for (int part = 0; part < PANE_PARTS; part++) {
        line before = lasts[(part + PANE_PARTS - 1) % PANE_PARTS];
        line after = firsts[(part + 1) % PANE_PARTS];
        line a = line_of(vec_words_up(before.low, lasts[part].low),
                         vec_words_up(before.high, lasts[part].high), vec_splat(0));
        line end = line_of(vec_words_down(firsts[part].low, after.low),
                           vec_words_down(firsts[part].high, after.high), vec_splat(0));
        line b = firsts[part];
        LF_UNROLL
        for (int j = 0; j < 8; j += 2) {
            line c = j < 6 ? sum_pane_row(rows->at[part][j + 1]) : lasts[part];
            line d = j < 6 ? sum_pane_row(rows->at[part][j + 2]) : end;
            cell_pair next = next_pair(rule, a, b, c, d);
            rows->at[part][j] = next.first;
            rows->at[part][j + 1] = next.second;
            a = c;
            b = d;
        }
    }
}

/* The lines are as for a block, with the parts one after another. */
static void step_pane_lines(pane_rows *rows, const lf_compiled_rule *rule) {
    enum { TURN = VEC_WORDS == 1 ? PIECE_WORDS : 8 };
    const pane_rows old = *rows;
    for (int part = 0; part < PANE_PARTS; part++) {
        vec sides[3][TURN + 2];
        sides[1][0] =
            vec_words_up(old.at[(part + PANE_PARTS - 1) % PANE_PARTS][7], old.at[part][7]);
        for (int j = 1; j < TURN + 2; j++)
            sides[1][j] = j <= 8
                              ? old.at[part][j - 1]
                              : vec_words_down(old.at[part][0], old.at[(part + 1) % PANE_PARTS][0]);
        for (int j = 0; j < TURN + 2; j++) {
            sides[0][j] = sides[1][j] << 1;
            sides[2][j] = sides[1][j] >> 1;
        }
        vec next[TURN];
        const uint64_t *from[3] = {(void *)sides[0], (void *)sides[1], (void *)sides[2]};
        run_circuit(rule, LF_BLOCKS_LOOP, (void *)next, from, (int64_t)TURN * VEC_WORDS);
        memcpy(rows->at[part], next, sizeof rows->at[part]);
    }
}

/* A bit for each byte that is not zero. */
LF_INLINE uint64_t used_bytes(vec v) {
    uint64_t words[VEC_WORDS];
    vec_store(words, v);
    for (int i = 0; i < VEC_WORDS; i++)
        words[i] = lf_little_endian(words[i]);
    return ~vec_match((const char *)words, 0) & lf_low_bits(sizeof v);
}

LF_INLINE void step_pane_by(lf_pane *pane, const uint64_t *strip, int shift, int generations,
                            const lf_compiled_rule *rule, bool by_lines) {
    pane_rows rows;
    LF_UNROLL
    for (ptrdiff_t i = 0; i < (ptrdiff_t)8 * PANE_PARTS; i++) {
        const uint64_t *from = strip + i % 8 * LF_POND_PITCH + i / 8 * VEC_WORDS;
        rows.at[i / 8][i % 8] = vec_load(from) >> shift | vec_load(from + LF_POND_STRIP_WORDS)
                                                              << 1 << (63 - shift);
    }
    for (int left = generations; left > 0; left--) {
        if (left == 2) {
            LF_UNROLL
            for (ptrdiff_t i = 0; i < (ptrdiff_t)8 * PANE_PARTS; i++)
                vec_store(&pane->rows[i % 8][i / 8 * VEC_WORDS], rows.at[i / 8][i % 8]);
        }
        if (by_lines)
            step_pane_lines(&rows, rule);
        else
            step_pane_rows(&rows, rule);
    }
    pane->live = pane->restless = 0;
    LF_UNROLL
    for (ptrdiff_t part = 0; part < PANE_PARTS; part++) {
        vec live = vec_splat(0);
        vec changed = vec_splat(0);
        LF_UNROLL
        for (int j = 0; j < 8; j++) {
            uint64_t *to = &pane->rows[j][part * VEC_WORDS];
            vec cells = rows.at[part][j];
            live |= cells;
            changed |= cells ^ vec_load(to);
            vec_store(to, cells);
        }
        pane->live |= used_bytes(live) << part * 8 * VEC_WORDS;
        pane->restless |= used_bytes(changed) << part * 8 * VEC_WORDS;
    }
}

static void step_pane(lf_pane *pane, const uint64_t *strip, int shift, int generations,
                      const lf_compiled_rule *rule) {
    if (rule->is_life)
        step_pane_by(pane, strip, shift, generations, NULL, false);
    else if (rule->goes_by_lines)
        step_pane_by(pane, strip, shift, generations, rule, true);
    else
        step_pane_by(pane, strip, shift, generations, rule, false);
}

static void put_pane(uint64_t *strip, int shift, const lf_pane *pane) {
    const uint64_t inner = UINT64_MAX >> 16 << 8;
    const uint64_t middle[8] = {0, inner, inner, inner, inner, inner, inner, 0};
    LF_UNROLL
    for (ptrdiff_t i = 0; i < (ptrdiff_t)8 * PANE_PARTS; i++) {
        uint64_t *to = strip + i % 8 * LF_POND_PITCH + i / 8 * VEC_WORDS;
        vec mask = vec_load(middle + i / 8 * VEC_WORDS);
        vec cells = vec_load(&pane->rows[i % 8][i / 8 * VEC_WORDS]);
        vec_store(to, vec_select(mask << shift, cells << shift, vec_load(to)));
        to += LF_POND_STRIP_WORDS;
        /* The last byte is rim, so a shift by 63 takes nothing, as one by 64 would. */
        int back = shift ? 64 - shift : 63;
        vec_store(to, vec_select(mask >> back, cells >> back, vec_load(to)));
    }
}

#endif
