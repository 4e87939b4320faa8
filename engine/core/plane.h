/* The bit plane: rows of 64-bit words, back to back.
 *
 *            word 0                 word 1 (of a plane 70 wide)
 *     bit    0  1  2  ...  63       0   1  ...  5   6 ... 63
 *     x      0  1  2  ...  63       64  65 ...  69  spare
 *
 * Spare bits are always zero, so whole words can be counted and compared. */
#ifndef LF_CORE_PLANE_H
#define LF_CORE_PLANE_H

#include "core/bits.h"
#include "core/memory.h"

typedef struct lf_plane {
    lf_block block;
    int64_t width, height;
    int64_t row_words;
    int upper_planes; /* for cells of more than one bit: each row is followed by so many more */
} lf_plane;

/* From one row to the next. */
static inline int64_t lf_plane_pitch(const lf_plane *plane) {
    return plane->row_words * (1 + plane->upper_planes);
}

/* All cells are zero. With a height of 0, rows come from lf_plane_add_row(). A failure leaves it
 * without a size. */
lf_status lf_plane_init(lf_plane *plane, int64_t width, int64_t height, lf_budget *budget,
                        lf_error *error);
lf_status lf_plane_init_deep(lf_plane *plane, int64_t width, int64_t height, int bits,
                             lf_budget *budget, lf_error *error);
void lf_plane_free(lf_plane *plane, lf_budget *budget);

/* Appends a row of zeros. `expected_height`, 0 if unknown, is a guess that saves regrowing. */
lf_status lf_plane_add_row(lf_plane *plane, int64_t expected_height, lf_budget *budget,
                           lf_error *error);

/* How many more it has room for. What is written there is still there when they are added. */
static inline int64_t lf_plane_spare_rows(const lf_plane *plane) {
    return (int64_t)(plane->block.size / sizeof(uint64_t)) / lf_plane_pitch(plane) - plane->height;
}

/* After the last row: gives back the room that was taken ahead. */
void lf_plane_settle(lf_plane *plane, lf_budget *budget);

static inline uint64_t *lf_plane_row(const lf_plane *plane, int64_t y) {
    return (uint64_t *)plane->block.data + y * lf_plane_pitch(plane);
}

/* 64 cells of a row that repeats for ever, from any x on. */
uint64_t lf_wrapped_word(const uint64_t *row, int64_t width, int64_t x);

/* The bits of a row's last word that are cells. */
static inline uint64_t lf_plane_last_mask(const lf_plane *plane) {
    return lf_low_bits((plane->width - 1) % 64 + 1);
}

static inline bool lf_plane_contains(const lf_plane *plane, int64_t x, int64_t y) {
    return x >= 0 && y >= 0 && x < plane->width && y < plane->height;
}

static inline bool lf_plane_get(const lf_plane *plane, int64_t x, int64_t y) {
    return lf_plane_row(plane, y)[x / 64] >> (x % 64) & 1;
}

static inline void lf_plane_set(lf_plane *plane, int64_t x, int64_t y, bool value) {
    uint64_t *word = &lf_plane_row(plane, y)[x / 64];
    *word = (*word & ~(UINT64_C(1) << (x % 64))) | (uint64_t)value << (x % 64);
}

#endif
