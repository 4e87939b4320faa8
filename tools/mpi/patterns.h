/* Stores for a pattern that has been read before its place in a grid is known. The ranks hold it
 * meanwhile, since it may be too large for one. Each can only be filled, measured by its box or
 * checksum, and poured into a grid: its patches are single words, in long stretches of reading
 * order. */
#ifndef TOOLS_MPI_PATTERNS_H
#define TOOLS_MPI_PATTERNS_H

#include "life/store.h"

lf_store_maker word_store_create, quad_store_create;

static inline lf_patch word_patch(int64_t x, int64_t y, uint64_t *word) {
    return (lf_patch){{x, y, x + 63, y}, word, 1};
}

#endif
