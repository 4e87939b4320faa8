/* The harness that compares kernels with the reference. It uses no test framework, so that it
 * also runs under emulators and ThreadSanitizer. */
#ifndef TESTS_LIFE_TRIALS_H
#define TESTS_LIFE_TRIALS_H

#include "kernels/kernels.h"
#include "lifefast/rule.h"

/* Each is true if the kernels agree with the reference, and else says where they do not. */

/* One trial, all of whose parameters follow from `seed`. */
bool life_trial(const lf_kernels *kernels, uint64_t seed, lf_error *failure);

/* One generation of all 512 neighbourhoods, in every place of a pair and by both kinds of pass. */
bool life_neighbourhoods(const lf_kernels *kernels, lf_rule rule, lf_error *failure);

#endif
