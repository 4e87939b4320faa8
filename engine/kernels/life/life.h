/* What the Life kernels work on. */
#ifndef LF_KERNELS_LIFE_LIFE_H
#define LF_KERNELS_LIFE_LIFE_H

#include <stdbool.h>
#include <stdint.h>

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

/* The loops that a rule may have of its own, which kernels/code/ makes. */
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

typedef void lf_loop(void *, const void *, const void *, const void *, const void *, int64_t turns);

typedef struct lf_compiled_rule {
    bool is_life;
    /* Masks of all zeros or all ones, by a cell's own state and the count in its 3x3. */
    uint64_t next[2][10];
    lf_loop *loops[LF_LOOP_KINDS]; /* NULL until they have been made */
    void *code;                    /* that holds them */
    double words_stepped;          /* without them */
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

/* The cells that differ. */
typedef struct lf_square_change {
    uint64_t columns, first_row, last_row;
} lf_square_change;

typedef struct lf_leaf {
    uint32_t rows[32];
} lf_leaf;

/* A block of 64x64 cells, as the rows of two leaves above two more. */
typedef struct lf_quarters {
    const uint32_t *rows[2][2];
} lf_quarters;

#endif
