/* Compares the Go kernels with the reference. Like life_trials.h, it uses no test framework. */
#ifndef TESTS_GO_TRIALS_H
#define TESTS_GO_TRIALS_H

#include "kernels/kernels.h"

/* Each is true if the kernels agree with the reference, and else says where they do not. */

/* One board, whose size, pattern, bands and threads follow from `seed`. */
bool go_trial(const lf_kernels *kernels, uint64_t seed, lf_error *failure);

/* One batch of small boards. */
bool go_batch_trial(const lf_kernels *kernels, uint64_t seed, lf_error *failure);

/* What is wrong with a goban's groups by the reference, or NULL. */
const char *go_find_fault(const lf_goban *goban, const lf_groups *groups);

#endif
