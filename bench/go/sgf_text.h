#ifndef BENCH_GO_SGF_TEXT_H
#define BENCH_GO_SGF_TEXT_H

#include <stdio.h>

#include "inputs.h"

enum { MOST_GAME_MOVES = 2000 };

/* Prints a random game on an empty square board of up to 26, with a header as servers write one. */
lf_status print_random_game(FILE *file, const lf_goban *empty, uint64_t seed, int count,
                            lf_error *error);

#endif
