/* First guesses at what the engines take for a block of 64x64 cells. Runs correct them by the
 * clock.
 */
#ifndef LF_LIFE_CHOOSE_COSTS_H
#define LF_LIFE_CHOOSE_COSTS_H

#include "kernels/job.h"

/* To move it there and back. */
static const double LF_SECONDS_TO_MOVE = 1e-6;
static const double LF_SECONDS_TO_MAKE_TREE = 3e-6;

/* For one generation. */
static inline double lf_seconds_a_tile(const lf_job *job) {
    return 400e-9 / job->kernels->vector_words;
}

static inline double lf_seconds_a_dense_block(const lf_job *job) {
    return 100e-9 / job->kernels->vector_words;
}

#endif
