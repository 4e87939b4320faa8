#ifndef TESTS_TEXT_TRIALS_H
#define TESTS_TEXT_TRIALS_H

#include "kernels/kernels.h"

/* Whether the kernels pack random text rightly, and refuse it with any one byte wrong. */
bool text_trial(const lf_kernels *kernels, uint64_t seed, lf_error *failure);

#endif
