/* Playing Go: turns, captures, passes, suicide, simple ko and positional superko. */
#ifndef LIFEFAST_GAME_H
#define LIFEFAST_GAME_H

#include "goban.h"
#include "output.h"

/* As x and y: no point. */
#define LF_PASS (-1)

/* Either way. */
#define LF_MAX_KOMI 1e9

typedef struct lf_game lf_game;

typedef enum lf_verdict {
    LF_VERDICT_LEGAL = 0,
    LF_VERDICT_OFF_BOARD,
    LF_VERDICT_OCCUPIED,
    LF_VERDICT_SUICIDE,
    LF_VERDICT_KO, /* the immediate recapture of a lone stone that has just taken a lone stone */
    LF_VERDICT_SUPERKO /* the board would be as it was before an earlier move */
} lf_verdict;

typedef enum lf_ko_rule { LF_KO_RULE_SIMPLE = 0, LF_KO_RULE_POSITIONAL } lf_ko_rule;

typedef struct lf_move {
    lf_point colour;
    int64_t x, y;
} lf_move;

/* "legal", "off board", "occupied", "suicide", "ko" or "superko"; NULL for anything else. */
LF_API const char *lf_verdict_name(lf_verdict verdict);

/* A game from a copy of the goban's position and settings, with black to play. The goban may have
 * up to 2^30 points. The caller frees *game with lf_game_free(). */
LF_API lf_status lf_game_create(lf_game **game, const lf_goban *start, lf_ko_rule rule,
                                lf_error *error);

/* The copy has the same settings and past, and a memory budget of its own. */
LF_API lf_status lf_game_copy(lf_game **copy, const lf_game *game, lf_error *error);

/* Accepts NULL. */
LF_API void lf_game_free(lf_game *game);

/* Plays the move if it is legal. An illegal one changes nothing, and is no failure of the call.
 * Colours need not alternate: to take turns, play lf_game_turn(). */
LF_API lf_status lf_game_play(lf_game *game, lf_move move, lf_verdict *verdict, lf_error *error);

/* Takes back the last move, and any stones set up since. False if there is no move. */
LF_API bool lf_game_undo(lf_game *game);

/* For each point, row after row: 1 if `colour` may play there, else 0. */
LF_API lf_status lf_game_legal_moves(lf_game *game, lf_point colour, uint8_t *legal,
                                     lf_error *error);

/* Black's stones and the empty points that reach only those, less the same for white, less komi.
 * Every stone counts as alive. */
LF_API double lf_game_score(lf_game *game, double komi);

/* Writes the start and the moves as SGF, whose boards have at most 52 points a side. A game that
 * has ended with two passes gets its score as the result. */
LF_API lf_status lf_game_write_sgf(lf_game *game, double komi, lf_output *output, lf_error *error);

LF_API lf_point lf_game_point(const lf_game *game, int64_t x, int64_t y);

/* Sets a stone up or clears a point, which captures nothing and lifts a ko. */
LF_API lf_status lf_game_set_point(lf_game *game, int64_t x, int64_t y, lf_point point,
                                   lf_error *error);

/* The colour that did not move last. */
LF_API lf_point lf_game_turn(const lf_game *game);

/* How many stones of this colour have been taken off the board. */
LF_API uint64_t lf_game_captured(const lf_game *game, lf_point colour);

/* The move that simple ko forbids now. False, with *move untouched, if there is none. */
LF_API bool lf_game_ko(const lf_game *game, lf_move *move);

/* Puts back what the three above gave, as when a game is stored. `next` has the colour to play, and
 * the point that ko forbids it or else LF_PASS. */
LF_API lf_status lf_game_restore(lf_game *game, lf_move next, uint64_t captured_black,
                                 uint64_t captured_white, lf_error *error);

/* The position now. The game owns *goban, and overwrites it at the next call. */
LF_API lf_status lf_game_goban(lf_game *game, lf_goban **goban, lf_error *error);

#endif
