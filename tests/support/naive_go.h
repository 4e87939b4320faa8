/* The rules of Go at their plainest, over the reference's groups and whole earlier boards. */
#ifndef TESTS_NAIVE_GO_H
#define TESTS_NAIVE_GO_H

#include "lifefast/game.h"

enum { NAIVE_POINTS = 625, NAIVE_BOARDS = 2 * NAIVE_POINTS + 2 };

/* Set the first five, with a count of 1. It is too large for a stack. */
typedef struct naive_game {
    int width, height;
    int count; /* of the boards so far */
    bool superko, allows_suicide;
    uint8_t boards[NAIVE_BOARDS][NAIVE_POINTS];
} naive_game;

static inline uint8_t *naive_now(naive_game *game) {
    return game->boards[game->count - 1];
}

/* An illegal move changes nothing. A legal one is taken back by count--. */
lf_verdict naive_play(naive_game *game, lf_move move);

bool naive_is_eye(naive_game *game, lf_move move);

/* Black's lead, and each point's owner as 1, -1 or 0. */
int naive_area(naive_game *game, int8_t *owners);

/* The training planes, without the ko's. */
void naive_planes(naive_game *game, lf_point mover, int history, uint8_t *planes);

#endif
