/* Cuts a grid into quads from the top down, a row of squares at a time, in little memory. */
#ifndef LF_LIFE_GRID_QUADS_H
#define LF_LIFE_GRID_QUADS_H

#include "life/store.h"

lf_status lf_list_grid_quads(const lf_store *grid, lf_topology size, lf_quad_visitor *visit,
                             void *context, lf_budget *budget, lf_error *error);

#endif
