#ifndef BENCH_GO_SGF_TEXT_H
#define BENCH_GO_SGF_TEXT_H

#include "inputs.h"
#include "io/output.h"

enum { MOST_GAME_MOVES = 2000 };

/* Prints a random game on an empty square board of up to 26, with a header as servers write one. */
lf_status print_random_game(lf_output *file, const lf_goban *empty, uint64_t seed, int count,
                            lf_error *error);

#endif
