#ifndef TESTS_ENGINE_TRIALS_H
#define TESTS_ENGINE_TRIALS_H

#include "kernels/kernels.h"
#include "lifefast/world.h"

/* Whether a seeded soup on the infinite plane ends as the set-of-cells reference has it, when its
 * generations are split at random among the engines. */
bool engine_trial(const lf_kernels *kernels, uint64_t seed, lf_error *failure);

/* Whether two worlds have the same cells at the same places. */
bool have_same_cells(const lf_world *first, const lf_world *second);

#endif
