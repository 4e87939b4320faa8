/* The sum over live cells of 2^x * B^y, modulo the prime 2^64 - 59. It is the same whichever store
 * holds the cells, sums over parts of a grid, and takes a tree one node at a time. Checkpoints
 * record it, so it must never change. Each higher bit plane counts a further constant times. */
#ifndef LF_LIFE_CHECKSUM_H
#define LF_LIFE_CHECKSUM_H

#include "life/patch.h"

uint64_t lf_patch_checksum(const lf_patch *patch);

/* `a` must be below the prime. */
uint64_t lf_checksum_add(uint64_t a, uint64_t b);
uint64_t lf_checksum_multiply(uint64_t a, uint64_t b);

/* Of the same cells after a move, which multiplies their sum by lf_checksum_moved(1, dx, dy). */
uint64_t lf_checksum_moved(uint64_t sum, int64_t dx, int64_t dy);

#endif
