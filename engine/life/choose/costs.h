/* First guesses at what the engines take for a block of 64x64 cells. Runs correct them by the
 * clock.
 */
#ifndef LF_LIFE_CHOOSE_COSTS_H
#define LF_LIFE_CHOOSE_COSTS_H

#include "life/store.h"

/* To move it there and back. */
static const double LF_SECONDS_TO_MOVE = 1e-6;
static const double LF_SECONDS_TO_MAKE_TREE = 3e-6;

/* Beside Life's. A rule that counts neighbours gets a smaller circuit than the one it starts with.
 */
static inline double lf_cost_of_rule(const lf_compiled_rule *rule) {
    if (!rule->goes_by_lines) return 1;
    return rule->states.planes + (rule->counts_neighbours ? 1 : rule->circuit.count / 15.0);
}

/* For one generation. */
static inline double lf_seconds_a_dense_block(const lf_store *store, const lf_run *run) {
    return 100e-9 * lf_cost_of_rule(run->compiled) / store->job->kernels->vector_words;
}

static inline double lf_seconds_a_tile(const lf_store *store, const lf_run *run) {
    return lf_seconds_a_dense_block(store, run) +
           300e-9 * store->planes / store->job->kernels->vector_words;
}

#endif
