/* Follows games of a batch to their end beside the naive rules. It uses no test framework. */
#ifndef TESTS_GAMES_TRIALS_H
#define TESTS_GAMES_TRIALS_H

#include "kernels/kernels.h"
#include "lifefast/games.h"

/* The rules, the height and the moves follow from `seed`. It adds to a count of each verdict, and
 * says where it fails. */
bool games_trial(const lf_kernels *kernels, int width, uint64_t seed, int *verdicts,
                 lf_error *failure);

#endif
