/* The sum over live cells of 2^x * B^y, modulo the prime 2^64 - 59. It is the same whichever store
 * holds the cells, sums over parts of a grid, and takes a tree one node at a time. Checkpoints
 * record it, so it must never change. */
#ifndef LF_LIFE_CHECKSUM_H
#define LF_LIFE_CHECKSUM_H

#include "life/world.h"

lf_status lf_world_checksum(const lf_world *world, uint64_t *checksum, lf_error *error);

/* Of a plane whose first row is row `top` of a grid. */
uint64_t lf_plane_checksum(const lf_plane *plane, int64_t top);

uint64_t lf_checksum_add(uint64_t a, uint64_t b);

/* Of rows of words at (0, 0), and of the same cells after a move. */
uint64_t lf_checksum_rows(const uint64_t *words, int64_t row_words, int64_t height);
uint64_t lf_checksum_moved(uint64_t sum, int64_t dx, int64_t dy);

/* Starts with a factor of 1, and zeros. */
typedef struct lf_running_checksum {
    int64_t x, y;
    uint64_t factor; /* for that place */
    uint64_t sum;
} lf_running_checksum;

lf_word_visitor lf_checksum_word;

#endif
