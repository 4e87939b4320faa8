/* Steps any rule of the 3x3, with any states, for all three engines. Each first lays its live cells
 * out as three lines, in which a cell's neighbours are a fixed number of words away. */
#ifndef LF_KERNELS_LIFE_STEP_LINES_H
#define LF_KERNELS_LIFE_STEP_LINES_H

#include "kernels/life/states.h"
#include "kernels/life/step_blocks.h"
#include "kernels/life/step_panel.h"
#include "kernels/life/step_square.h"

enum { ALIVE, BOUNDARY, SIGNALS };
enum { PIECE_WORDS = 16, MOST_LINE_WORDS = (64 + PIECE_WORDS) * VEC_WORDS };

/* Each starts with the neighbour before the first cell. */
typedef struct lines {
    const uint64_t *of[SIGNALS][3];
} lines;

LF_INLINE int signals_of(const lf_compiled_rule *rule) {
    return rule->states.are_history ? SIGNALS : 1;
}

LF_INLINE void find_signal(const lf_compiled_rule *rule, int signal, uint64_t *to,
                           const uint64_t *cells, int64_t apart, int64_t words) {
    if (signal == ALIVE)
        find_alive(&rule->states, to, cells, apart, words);
    else
        find_boundary(to, cells, apart, words);
}

LF_INLINE void apply_gate(int table, uint64_t *to, const uint64_t *a, const uint64_t *b) {
    LF_UNROLL
    for (int at = 0; at < PIECE_WORDS; at += VEC_WORDS) {
        vec first = vec_load(a + at);
        vec second = vec_load(b + at);
        vec_store(to + at, table == (LF_A ^ LF_B)   ? first ^ second
                           : table == (LF_A & LF_B) ? first & second
                           : table == (LF_A | LF_B) ? first | second
                                                    : ~first & second);
    }
}

/* What a rule's loop does, for a rule that has none. */
static void interpret(const lf_circuit *circuit, int kind, uint64_t *to,
                      const uint64_t *const from[3], int64_t words) {
    _Alignas(vec) uint64_t wires[LF_FIRST_GATE_WIRE + LF_MOST_GATES][PIECE_WORDS];
    memset(wires[LF_ONES_WIRE], 0xff, sizeof wires[0]);
    for (int64_t at = 0; at < words; at += PIECE_WORDS) {
        for (int wire = 0; wire < 9; wire++) {
            lf_line_place place = lf_place_of_wire(kind, wire, VEC_WORDS);
            memcpy(wires[wire], from[place.line] + at + place.word, sizeof wires[0]);
        }
        for (int i = 0; i < circuit->count; i++) {
            uint64_t *made = wires[LF_FIRST_GATE_WIRE + i];
            const uint64_t *a = wires[circuit->gates[i].inputs[0]];
            const uint64_t *b = wires[circuit->gates[i].inputs[1]];
            switch (circuit->gates[i].table) {
            case (LF_A ^ LF_B): apply_gate(LF_A ^ LF_B, made, a, b); break;
            case (LF_A & LF_B): apply_gate(LF_A & LF_B, made, a, b); break;
            case (LF_A | LF_B): apply_gate(LF_A | LF_B, made, a, b); break;
            default: apply_gate(~LF_A & LF_B, made, a, b);
            }
        }
        memcpy(to + at, wires[circuit->output], sizeof wires[0]);
    }
}

LF_INLINE void run_circuit(const lf_compiled_rule *rule, int kind, uint64_t *to,
                           const uint64_t *const from[3], int64_t words) {
    if (rule->code)
        rule->loops[kind](to, from[0], from[1], from[2], 0, words / VEC_WORDS >> rule->turn_shift);
    else
        interpret(&rule->circuit, kind, to, from, words);
}

static void find_any_of_nine(int kind, uint64_t *to, const uint64_t *const from[3], int64_t words) {
    for (int64_t at = 0; at < words; at += VEC_WORDS) {
        vec any = vec_splat(0);
        for (int wire = 0; wire < 9; wire++) {
            lf_line_place place = lf_place_of_wire(kind, wire, VEC_WORDS);
            any |= vec_load(from[place.line] + at + place.word);
        }
        vec_store(to + at, any);
    }
}

/* `words` is a multiple of PIECE_WORDS and of 8 vectors. `to` may be `cells`. */
LF_INLINE void step_lines(const lf_compiled_rule *rule, int kind, const lines *near, uint64_t *to,
                          const uint64_t *cells, int64_t apart, int64_t words) {
    _Alignas(vec) uint64_t found[SIGNALS][MOST_LINE_WORDS];
    uint64_t *verdicts = rule->states.planes == 1 ? to : found[ALIVE];
    run_circuit(rule, kind, verdicts, near->of[ALIVE], words);
    if (rule->states.are_history) {
        find_any_of_nine(kind, found[BOUNDARY], near->of[BOUNDARY], words);
        record_history(to, cells, apart, verdicts, found[BOUNDARY], words);
    } else if (rule->states.planes > 1) {
        age_cells(&rule->states, to, cells, apart, verdicts, words);
    }
}

/* The lines are the rows above, here and below. */
static void step_panel_by_lines(uint64_t *rows, int64_t count, const lf_compiled_rule *rule,
                                const lf_panel_walls *walls) {
    _Alignas(vec) uint64_t ring[SIGNALS][3][PANEL_WORDS + 2 * VEC_WORDS];
    int64_t row_words = (int64_t)rule->states.planes * PANEL_WORDS;
    vec open_left = ~vec_load(walls->left.words);
    vec open_right = ~vec_load(walls->right.words);
    lines near = {0};
    for (int64_t row = 0, slot = 0; row < count + 2; row++, slot = slot == 2 ? 0 : slot + 1) {
        for (int signal = 0; signal < signals_of(rule); signal++) {
            uint64_t *cells = ring[signal][slot];
            find_signal(rule, signal, cells + VEC_WORDS, rows + row * row_words, PANEL_WORDS,
                        PANEL_WORDS);
            vec_store(cells, vec_lanes_up(vec_load(cells + PANEL_WORDS)) & open_left);
            vec_store(cells + VEC_WORDS + PANEL_WORDS,
                      vec_lanes_down(vec_load(cells + VEC_WORDS)) & open_right);
            near.of[signal][0] = near.of[signal][1];
            near.of[signal][1] = near.of[signal][2];
            near.of[signal][2] = cells;
        }
        if (row < 2) continue;
        uint64_t *to = rows + (row - 2) * row_words;
        step_lines(rule, LF_PANEL_LOOP, &near, to, to + row_words, PANEL_WORDS, PANEL_WORDS);
    }
    clear_column(rows, count * rule->states.planes, walls);
}

/* One signal of three tiles that lie one under the other: 64 rows, and one at either end. */
static void find_in_column(const lf_compiled_rule *rule, int signal, const lf_tile_view *tile,
                           int side, uint64_t *to) {
    uint64_t ends[LF_MOST_PLANES][LF_MAX_VECTOR_WORDS] = {{0}};
    for (ptrdiff_t plane = 0; plane < rule->states.planes; plane++) {
        ends[plane][0] = tile->near[side][plane * 64 + tile->above_last];
        ends[plane][1] = tile->near[6 + side][plane * 64];
    }
    uint64_t found[LF_MAX_VECTOR_WORDS];
    find_signal(rule, signal, found, ends[0], LF_MAX_VECTOR_WORDS, LF_MAX_VECTOR_WORDS);
    find_signal(rule, signal, to + 1, tile->near[3 + side], 64, 64);
    to[0] = found[0];
    to[1 + 64] = to[1 + tile->height] = found[1];
}

/* The lines are the rows moved right, as they are, and moved left. */
static lf_square_change step_tile_by_lines(const lf_tile_view *tile, uint64_t *next,
                                           const lf_compiled_rule *rule) {
    uint64_t columns[SIGNALS][3][64 + 2];
    lines near = {0};
    for (int signal = 0; signal < signals_of(rule); signal++) {
        uint64_t(*own)[64 + 2] = columns[signal];
        for (int side = 0; side < 3; side++) {
            find_in_column(rule, signal, tile, side, own[side]);
            near.of[signal][side] = own[side];
        }
        for (int y = 0; y < 64 + 2; y++) {
            own[0][y] = own[1][y] << 1 | own[0][y] >> tile->west_last;
            own[2][y] = own[1][y] >> 1 | (own[2][y] & 1) << tile->last;
        }
    }
    _Alignas(vec) uint64_t made[LF_MOST_PLANES][64];
    step_lines(rule, LF_SQUARE_LOOP, &near, made[0], tile->near[4], 64, 64);
    lf_square_change all = {0};
    for (ptrdiff_t plane = 0; plane < rule->states.planes; plane++) {
        lf_square_change change = replace_square(next + plane * 64, made[plane], tile->inside);
        all = (lf_square_change){all.columns | change.columns, all.first_row | change.first_row,
                                 all.last_row | change.last_row};
    }
    return all;
}

/* Rows [rim, 64 - rim) and a few more, in place. The lines are as for a tile. */
static void step_block_lines(block_rows *planes, int rim, const lf_compiled_rule *rule) {
    enum { UNIT = VEC_WORDS == 1 ? PIECE_WORDS : 8 * VEC_WORDS };
    enum { APART = sizeof(block_rows) / sizeof(uint64_t) };
    _Alignas(vec) uint64_t sides[SIGNALS][3][MOST_LINE_WORDS];
    int64_t words = lf_ceil_div((int64_t)(64 - 2 * rim) * VEC_WORDS, UNIT) * UNIT;
    int64_t line_words = words + 2 * (int64_t)VEC_WORDS;
    lines near = {0};
    for (int signal = 0; signal < signals_of(rule); signal++) {
        uint64_t(*own)[MOST_LINE_WORDS] = sides[signal];
        find_signal(rule, signal, own[1], planes->words[rim - 1], APART, line_words);
        for (int64_t at = 0; at < line_words; at += VEC_WORDS) {
            vec_store(own[0] + at, vec_load(own[1] + at) << 1);
            vec_store(own[2] + at, vec_load(own[1] + at) >> 1);
        }
        for (int side = 0; side < 3; side++)
            near.of[signal][side] = own[side];
    }
    step_lines(rule, LF_BLOCKS_LOOP, &near, planes->words[rim], planes->words[rim], APART, words);
}

static void step_middles_by_lines(const lf_quarters *blocks, int count, int generations,
                                  const lf_compiled_rule *rule, lf_leaf *middles) {
    block_rows rows[LF_MOST_PLANES];
    int planes = rule->states.planes;
    memset(rows, 0, (size_t)planes * sizeof *rows);
    for (int first = 0; first < count; first += VEC_WORDS) {
        int words = (int)lf_min(count - first, VEC_WORDS);
        for (int i = 0; i < words * planes; i++)
            load_block(&rows[i % planes], i / planes, &blocks[first + i / planes], i % planes);
        for (int rim = 17 - generations; rim <= 16; rim++)
            step_block_lines(rows, rim, rule);
        for (int i = 0; i < words * planes; i++)
            for (int y = 0; y < 32; y++)
                middles[first * planes + i].rows[y] =
                    (uint32_t)(rows[i % planes].words[16 + y][i / planes] >> 16);
    }
}

#endif
