/* Compares every family of rules, topology and engine with the reference. */
#ifndef TESTS_AUTOMATON_TRIALS_H
#define TESTS_AUTOMATON_TRIALS_H

#include "kernels/kernels.h"

/* One trial, all of whose parameters follow from `seed`. False if it fails, and then it says where.
 */
bool automaton_trial(const lf_kernels *kernels, uint64_t seed, lf_error *failure);

#endif
