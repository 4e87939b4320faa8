/* A pattern that has been read for a remote grid, before its place in that grid is known. Other
 * processes hold it meanwhile, since it may be too large for this one. */
#ifndef LF_LIFE_WAITING_H
#define LF_LIFE_WAITING_H

#include "core/remote.h"
#include "life/cells.h"

/* How each kind of such a store starts. */
typedef struct lf_waiting {
    lf_box box;
    /* In long stretches of reading order. */
    lf_status (*visit)(struct lf_waiting *cells, lf_word_visitor *visit, void *context,
                       lf_error *error);
    /* For checkpoints, which give each cell once: one that was given twice counts twice. */
    lf_status (*checksum)(struct lf_waiting *cells, uint64_t *checksum, lf_error *error);
    void (*free)(struct lf_waiting *cells);
} lf_waiting;

/* Adds to a plain list of words, which it makes if *cells is NULL. */
lf_status lf_waiting_add_word(lf_waiting **cells, const lf_remote_calls *remote, int64_t x,
                              int64_t y, uint64_t word, lf_error *error);

#endif
