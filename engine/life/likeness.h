/* Tells whether one world is another that has moved. */
#ifndef LF_LIFE_LIKENESS_H
#define LF_LIFE_LIKENESS_H

#include "life/world.h"

/* It does not change when the cells move in a way that the world's edges allow. */
lf_status lf_hash_of_shape(const lf_world *world, uint64_t *hash, lf_error *error);

/* For two generations of one world. Gives a period of 0 if they differ, and else the shortest move.
 */
lf_status lf_find_move(const lf_world *earlier, const lf_world *later, lf_period *found,
                       lf_error *error);

#endif
