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

#endif
