/* Seeded boards and games, for benchmarks and tests. */
#ifndef BENCH_GO_INPUTS_H
#define BENCH_GO_INPUTS_H

#include <lifefast/lifefast.h>

/* Equal odds; a black spiral in white; two interlocked combs; no two neighbours alike; and one
 * black group with scattered holes. */
typedef enum board_shape { RANDOM, SPIRAL, COMB, CHECKERBOARD, GIANT, SHAPE_COUNT } board_shape;

enum { MID_GAME_MOVES = 150 };

/* NULL past the last. */
const char *shape_name(int shape);

lf_point shape_point(board_shape shape, int64_t width, int64_t height, uint64_t seed, int64_t x,
                     int64_t y);

/* Plays legal moves in turn, mostly near the last one as people do, and passes when it finds none.
 * Lists them in `moves` and the last position in `points`; either may be NULL. */
lf_status play_random_game(const lf_goban *start, uint64_t seed, int count, lf_move *moves,
                           uint8_t *points, lf_error *error);

#endif
