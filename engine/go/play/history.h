/* The positions that a game has been in, for superko. A hash finds a candidate, and the board's log
 * confirms it. */
#ifndef LF_GO_PLAY_HISTORY_H
#define LF_GO_PLAY_HISTORY_H

#include "go/play/board.h"

/* All zero to begin with. */
typedef struct lf_history {
    lf_list positions;
    lf_block buckets;
} lf_history;

/* Notes the board's position now. */
lf_status lf_history_add(lf_history *history, const lf_board *board, lf_budget *budget,
                         lf_error *error);

/* Whether the board's position now is one that was noted. At least one was. */
bool lf_history_holds(const lf_history *history, lf_board *board);

/* Forgets all but the first `count`. */
void lf_history_rewind(lf_history *history, size_t count);

/* Overwrites *copy without freeing it. */
lf_status lf_history_copy(lf_history *copy, const lf_history *history, lf_budget *budget,
                          lf_error *error);

void lf_history_free(lf_history *history, lf_budget *budget);

#endif
