/* Putting a pattern in a grid. */
#ifndef LF_LIFE_EDGES_H
#define LF_LIFE_EDGES_H

#include "life/world.h"

/* With (x, y) at the grid's top left. */
lf_status lf_world_bound(lf_world *world, int64_t x, int64_t y, lf_topology grid, lf_error *error);

/* In the grid's middle. */
lf_status lf_world_centre(lf_world *world, lf_topology grid, lf_error *error);

#endif
