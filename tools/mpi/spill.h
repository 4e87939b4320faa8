/* What is read before its place in the grid is known, and so before its band is. Chunks of it
 * are dealt to the ranks in turn. */
#ifndef TOOLS_MPI_SPILL_H
#define TOOLS_MPI_SPILL_H

#include "core/list.h"

/* Set the first two, and zero the rest. */
typedef struct spill {
    int64_t row_words;
    lf_budget budget;
    lf_block words;
} spill;

/* Between a whole chunk, of `rows` from `top` on, and rank 0's `words`. Every rank calls it. */
lf_status spill_move(spill *own, int64_t top, int64_t rows, uint64_t *words, bool into_spill,
                     lf_error *error);
void spill_free(spill *own);

#endif
