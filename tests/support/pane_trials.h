#ifndef TESTS_PANE_TRIALS_H
#define TESTS_PANE_TRIALS_H

#include "kernels/kernels.h"

/* Steps one pane of a random pond under a random rule, and compares it with the reference. */
bool pane_trial(const lf_kernels *kernels, uint64_t seed, lf_error *failure);

#endif
