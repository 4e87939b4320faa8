/* What the Life kernels work on. */
#ifndef LF_KERNELS_LIFE_LIFE_H
#define LF_KERNELS_LIFE_LIFE_H

#include "kernels/life/automaton.h"

/* A panel row is V vectors, here 16. Each bit position is a lane of V neighbouring columns, one in
 * each vector, so a cell's left and right neighbours are the same bit of the vectors beside it:
 *
 *                  lane 0   lane 1   lane 2  ...
 *     vector 0     x = 0    x = 16   x = 32
 *     vector 1     x = 1    x = 17   x = 33
 *       ...
 *     vector 15    x = 15   x = 31   x = 47
 *
 * Only the two end vectors need a shift to meet their neighbours. A vector of E elements of V bits
 * has lane n at bit n / E of element n % E, which is where a VxV bit transposition leaves it. */
enum { LF_MAX_VECTOR_WORDS = 8, LF_MAX_PANEL_WORDS = 128 };

/* A set of lanes. */
typedef struct lf_lanes {
    _Alignas(64) uint64_t words[LF_MAX_VECTOR_WORDS];
} lf_lanes;

/* The loops that a rule may have of its own, which kernels/code/ makes. For a rule that goes by
 * lines, each takes (next, line, line, line) instead: see lf_place_of_wire(). */
enum {
    /* (rows, ends): step_panel(), a row a turn. `ends` has two vectors for each row: the cells
     * before its first vector, and those after its last. */
    LF_PANEL_LOOP,
    /* (next, west, own, east, outer): one turn steps a whole square of 64x64. `outer` is the three
     * words above and then the three below. */
    LF_SQUARE_LOOP,
    /* (rows): moves the next generation of LF_BLOCK_ROWS_A_TURN rows up a row and down a bit. */
    LF_BLOCKS_LOOP,
    LF_LOOP_KINDS
};
enum { LF_LOOP_POINTERS = 5, LF_BLOCK_ROWS_A_TURN = 8 };

#ifdef __x86_64__
__attribute__((sysv_abi)) /* the one convention that kernels/code writes */
#endif
typedef void
lf_loop(void *, const void *, const void *, const void *, const void *, int64_t turns);

typedef struct lf_line_place {
    int line, word;
} lf_line_place;

/* Where a loop by lines finds a cell of the 3x3. A panel's lines are rows, and the others' columns.
 */
static inline lf_line_place lf_place_of_wire(int kind, int wire, int vector_words) {
    if (kind == LF_PANEL_LOOP) return (lf_line_place){wire % 3, wire / 3 * vector_words};
    return (lf_line_place){wire / 3, wire % 3 * (kind == LF_SQUARE_LOOP ? 1 : vector_words)};
}

typedef struct lf_compiled_rule {
    bool is_life;
    bool goes_by_lines; /* as every rule of the 3x3 does but a two-state birth/survival one */
    bool counts_neighbours;
    lf_states states;
    lf_range range;
    /* Masks of all zeros or all ones, by a cell's own state and the count in its 3x3. */
    uint64_t next[2][10];
    lf_loop *loops[LF_LOOP_KINDS]; /* NULL until they have been made */
    void *code;                    /* that holds them */
    double words_stepped;          /* without them */
    /* By lines: a loop's turn is 2^turn_shift vectors, and without loops the circuit is run. */
    int turn_shift;
    lf_table table;
    lf_circuit circuit;
} lf_compiled_rule;

/* Where dead edges cross a panel. Beyond both of its ends, cells are dead anyway. */
typedef struct lf_panel_walls {
    lf_lanes left, right; /* lanes with no neighbour on that side */
    lf_lanes column;      /* lanes whose cell in vector `column_vector` stays dead */
    bool between_lanes;   /* whether `left` or `right` holds any lane */
    int column_vector;    /* 0 for none */
} lf_panel_walls;

/* Consecutive rows of a plane, to be stepped in place. */
typedef struct lf_band {
    uint64_t *rows;
    int64_t height, width, row_words;
    const uint64_t *above, *below; /* copies of the rows beside the band */
    bool wrap;                     /* whether each row's two ends meet */
    uint64_t *scratch;             /* aligned; 4 rows, each rounded up to whole vectors */
} lf_band;

/* A square of up to 64x64 cells with a word to each row, and what lies around it. Each array of
 * three is west, its own and east. */
typedef struct lf_square {
    const uint64_t *rows[3];
    uint64_t outer[2][3];   /* the rows above and below */
    const uint64_t *inside; /* the cells that it has */
    int last, west_last;    /* the last column's bit */
} lf_square;

/* The same for a rule that goes by lines. Each tile has its planes 64 words apart. */
typedef struct lf_tile_view {
    const uint64_t *near[9]; /* in reading order, with itself in the middle */
    const uint64_t *inside;
    int last, west_last, height, above_last;
} lf_tile_view;

/* The cells that differ. */
typedef struct lf_square_change {
    uint64_t columns, first_row, last_row;
} lf_square_change;

/* With more planes than one, a leaf is as many of these in a row. */
typedef struct lf_leaf {
    uint32_t rows[32];
} lf_leaf;

/* A block of 64x64 cells, as the rows of two leaves above two more. */
typedef struct lf_quarters {
    const uint32_t *rows[2][2];
} lf_quarters;

/* A pond is strips of 64 columns, with one to spare. A strip has its rows sorted by y mod 8, so a
 * vector that is loaded from it holds every eighth row. */
enum { LF_POND_PLOTS = 64, LF_POND_PITCH = LF_POND_PLOTS + 8 };
enum { LF_POND_STRIP_WORDS = 8 * LF_POND_PITCH, LF_POND_WORDS = 9 * LF_POND_STRIP_WORDS };

/* Any 64x64 cells of a pond that start at multiples of 8. After up to 8 generations, all but a rim
 * of 8 is right. */
typedef struct lf_pane {
    _Alignas(64) uint64_t rows[8][8]; /* by y mod 8, and then y / 8 */
    /* A bit for each 8x8: whether it has a cell, and whether it differs from 2 generations before.
     */
    uint64_t live, restless;
} lf_pane;

/* For a world in each bit of a vector, each with a birth/survival rule of its own, the rules are so
 * many vectors. See lf_lane_terms(). */
enum { LF_LANE_TERMS = 20, LF_LANE_STEP_UNIT = 16, LF_LANE_PIECE = 1024, LF_LANE_DIGITS = 17 };

/* Bit 4i + j is a term of a polynomial for the next state. With t as half the count of the 3x3,
 * rounded down, i stands for 1, t odd, t = 2, t >= 3 and t = 3; and j for 1, count odd, cell alive
 * and both. */
static inline uint32_t lf_lane_terms(unsigned birth, unsigned survival) {
    uint32_t by_half[5];
    for (int t = 0; t < 5; t++) {
        uint32_t values = (birth >> 2 * t & 3) | (survival << 1 >> 2 * t & 3) << 2;
        values ^= values << 1 & 0xa;
        by_half[t] = values ^ (values << 2 & 0xc);
    }
    uint32_t odd = by_half[1] ^ by_half[0];
    return by_half[0] | odd << 4 | (by_half[2] ^ by_half[0]) << 8 |
           (by_half[4] ^ by_half[0]) << 12 | (by_half[3] ^ by_half[4] ^ odd) << 16;
}

/* Lengths and distances are in words, or in bytes among bytes. */
typedef struct lf_lane_kernels {
    /* Steps a run of cells, which is a multiple of LF_LANE_STEP_UNIT. `corner` is the north-west
     * neighbour of the first. Unless it is Life, the rule goes by lines or by `terms`. */
    void (*step)(uint64_t *to, const uint64_t *corner, int64_t pitch, int64_t words,
                 const lf_compiled_rule *rule, const uint64_t *terms);
    /* Clears them if `from` is NULL. */
    void (*copy_vectors)(uint64_t *to, const uint64_t *from, int64_t count, int64_t apart);
    /* Between `count` cells of up to 64 worlds, and a word for each cell. False for a state over 1.
     */
    bool (*pack)(uint64_t words[LF_LANE_PIECE], const uint8_t *cells, int64_t apart, int worlds,
                 int64_t count);
    void (*unpack)(uint8_t *cells, int64_t apart, int worlds, int64_t count,
                   uint64_t words[LF_LANE_PIECE]);
    /* The LF_LANE_DIGITS binary digits of each world's population. */
    void (*count)(uint64_t digits[][LF_MAX_VECTOR_WORDS], const uint64_t *cells, int64_t width,
                  int64_t height, int64_t pitch);
    void (*find_differences)(lf_lanes *differing, const uint64_t *first, const uint64_t *second,
                             int64_t words);
    void (*copy_lanes)(uint64_t *to, const uint64_t *from, const lf_lanes *lanes, int64_t words);
} lf_lane_kernels;

/* Larger than Life, for one size of count. Lengths are in words of 64 cells. */
typedef struct lf_range_kernels {
    /* For each cell, how many are alive up to it and with it. */
    void (*sum_row)(void *sums, const uint64_t *alive, int64_t words);
    /* Adds the first and third of these rows of sums, and takes away the others. */
    void (*add_spans)(void *counts, const void *const ends[4], int64_t words);
    /* Replaces the live cells by those that the counts leave alive. */
    void (*judge_counts)(uint64_t *alive, const void *counts, const lf_range *range, int64_t words);
} lf_range_kernels;

#endif
