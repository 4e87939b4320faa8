/* The sparse store: tiles of 64x64 cells, of which it steps only those that change. */
#ifndef LF_LIFE_SPARSE_SPARSE_H
#define LF_LIFE_SPARSE_SPARSE_H

#include "life/store.h"

/* On the infinite plane, a write that fails leaves every cell as it was. */
lf_store_maker lf_sparse_create;

typedef struct lf_sparse_survey {
    size_t tiles;
    bool knows_awake; /* which takes two generations after an edit */
    size_t awake;     /* that the next generation steps; all, until that is known */
    lf_box reach;     /* of all the tiles' cells */
} lf_sparse_survey;

lf_sparse_survey lf_sparse_survey_of(const lf_store *store);

/* Drops empty tiles once there may be many. Failing to is no loss. */
void lf_sparse_tidy(lf_store **store);

/* For a grid, and a patch of its size. */
bool lf_sparse_equals(lf_store *store, const lf_patch *grid);

#endif
