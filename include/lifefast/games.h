/* Many games of Go on one size of board, which are played together on all cores.
 *
 * Each array holds game after game. A move is y * width + x, or width * height for a pass. A game
 * ends with two passes in a row, or after `max_moves`. */
#ifndef LIFEFAST_GAMES_H
#define LIFEFAST_GAMES_H

#include "game.h"

#define LF_MAX_GAMES_SIDE 25

typedef struct lf_games lf_games;

typedef struct lf_games_rules {
    int width, height; /* from 2 to LF_MAX_GAMES_SIDE */
    double komi;
    lf_ko_rule ko;
    bool allows_suicide; /* of two stones or more */
    int max_moves;       /* up to 65535; 0 for twice the points */
    /* The stones, turn and ko to start from, on a board of that size. NULL for an empty one. */
    const lf_game *start;
    uint64_t reserved[4]; /* zero: room for later rules */
} lf_games_rules;

/* `rules` and `settings` are copied, and the latter may be NULL. The caller frees *games with
 * lf_games_free(). */
LF_API lf_status lf_games_create(lf_games **games, int64_t count, const lf_games_rules *rules,
                                 const lf_settings *settings, lf_error *error);

/* Copies of some games, with their pasts. An index may come more than once. */
LF_API lf_status lf_games_take(lf_games **taken, const lf_games *games, const int64_t *indices,
                               int64_t count, lf_error *error);

/* Accepts NULL. */
LF_API void lf_games_free(lf_games *games);

/* Puts the games whose byte in `mask` is not 0 back at the start; all, if it is NULL. */
LF_API void lf_games_reset(lf_games *games, const uint8_t *mask);

/* Plays a move in each game that has not ended. If any is illegal, no game changes, and the call
 * fails with the first such game in *culprit and the reason in *verdict. Those two may be NULL. */
LF_API lf_status lf_games_play(lf_games *games, const int64_t *moves, int64_t *culprit,
                               lf_verdict *verdict, lf_error *error);

/* Any of these may be NULL. */
typedef struct lf_games_arrays {
    uint8_t *legal;   /* 0 or 1 for each move. A game that has ended may only pass. */
    uint8_t *points;  /* an lf_point for each */
    uint8_t *to_move; /* LF_POINT_BLACK or LF_POINT_WHITE */
    uint8_t *done;
    int64_t *move_counts;
    uint64_t *hashes;     /* of the stones and the colour to move */
    double *scores;       /* as lf_game_score() */
    uint64_t reserved[4]; /* zero: room for later arrays */
} lf_games_arrays;

LF_API lf_status lf_games_read(lf_games *games, const lf_games_arrays *arrays, lf_error *error);

/* LF_TRAINING_PLANES + 2 * history boards a game, as lf_records_encode() lays them out. */
LF_API lf_status lf_games_planes(lf_games *games, int history, uint8_t *planes, lf_error *error);

/* For each game a move that is drawn evenly from the legal ones that fill none of the player's
 * eyes, or else a pass. It depends on the seed, the game's index and its move count. */
LF_API void lf_games_random_moves(lf_games *games, uint64_t seed, int64_t *moves);

/* Plays those moves to the end in a copy of each game. It gives the score, the moves that were
 * added, and each point's owner: 1 for black, -1 for white, or 0. Any of the three may be NULL. */
LF_API lf_status lf_games_playouts(lf_games *games, uint64_t seed, double *scores, int64_t *lengths,
                                   int8_t *owners, lf_error *error);

/* One game by itself, with its moves. The caller frees *game with lf_game_free(). */
LF_API lf_status lf_games_copy_game(const lf_games *games, int64_t index, lf_game **game,
                                    lf_error *error);

#endif
