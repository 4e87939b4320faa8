/* For rank 0: a store whose grid is spread over the ranks. */
#ifndef TOOLS_MPI_GRID_H
#define TOOLS_MPI_GRID_H

#include "life/store.h"

struct order;

/* Call once, before any is made. A `halo` of 0 leaves it to be chosen. */
void grid_start(const lf_settings *settings, int halo);

lf_store_maker grid_create;

/* For an order on the whole grid. */
lf_status grid_give(lf_store *store, struct order *given, lf_error *error);

/* A grid with a height of 0 can serve as plain storage: this sends or fetches one row. */
lf_status grid_move_page(lf_store *store, int64_t y, uint64_t *words, bool puts, lf_error *error);

#endif
