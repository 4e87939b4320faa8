/* The dense store: every cell of a grid, as one bit plane. */
#ifndef LF_LIFE_DENSE_DENSE_H
#define LF_LIFE_DENSE_DENSE_H

#include "life/store.h"

lf_store_maker lf_dense_create;

/* All of its cells, in place. */
lf_patch lf_dense_patch(const lf_store *store);

#endif
