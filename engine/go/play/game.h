#ifndef LF_GO_PLAY_GAME_H
#define LF_GO_PLAY_GAME_H

#include "go/groups/goban.h"
#include "go/play/event.h"
#include "go/play/history.h"
#include "lifefast/game.h"

typedef struct lf_game_state {
    lf_point turn;
    uint32_t ko; /* the point that `turn` may not retake; 0 for none */
    uint64_t moves;
    uint64_t captured[2]; /* black stones, then white */
} lf_game_state;

/* A moment that a game can go back to. */
typedef struct lf_game_mark {
    lf_game_state state;
    size_t changes, positions, turns;
} lf_game_mark;

/* A move that was played, and how to take it back. */
typedef struct lf_turn {
    lf_game_mark before;
    size_t changes_after;
    int32_t x, y;
    lf_point colour;
} lf_turn;

struct lf_game {
    lf_job *job; /* its own, or that of the reader that holds it */
    bool superko, keeps_turns;
    lf_game_state state;
    lf_board board;
    lf_history history;
    lf_list turns;
    lf_goban goban;
    lf_job own_job;
};

/* For a game inside something else. It has no board until lf_game_reset(). */
void lf_game_init(lf_game *game, lf_job *job, bool superko);
void lf_game_release(lf_game *game);

/* One with a copy of the job for its own, and no board yet; or NULL. */
lf_game *lf_game_new(const lf_job *job, bool superko);

/* Frees it if `status` is a failure. */
lf_status lf_game_keep_if_made(lf_game **game, lf_status status);

lf_status lf_game_reset(lf_game *game, int64_t width, int64_t height, lf_error *error);

/* Plays a move whatever the verdict, as lf_records_play() describes. A failure leaves it half done.
 */
lf_status lf_game_force(lf_game *game, lf_move move, lf_verdict *verdict, lf_error *error);

/* Plays events for as long as they are moves that plainly capture nothing and are legal, which
 * most are. Returns how many. */
size_t lf_game_play_quiet(lf_game *game, const lf_event *events, size_t count);

lf_status lf_check_komi(double komi, lf_error *error);

lf_game_mark lf_game_mark_now(const lf_game *game);
void lf_game_rewind(lf_game *game, const lf_game_mark *mark);

static inline lf_point lf_opponent(lf_point colour) {
    return (lf_point)(LF_POINT_BLACK + LF_POINT_WHITE - colour);
}

#endif
