#ifndef TESTS_DIAGRAM_TRIALS_H
#define TESTS_DIAGRAM_TRIALS_H

#include "kernels/kernels.h"

/* Whether threads read a large diagram, with odd lines in it, just as one thread does: the same
 * boards, warnings and failure. It goes through the file at `path`, or memory if that is NULL. It
 * counts a diagram that has odd lines and is read to its end. */
bool diagram_trial(const lf_kernels *kernels, uint64_t seed, const char *path, int *odd_ones_read,
                   lf_error *failure);

#endif
