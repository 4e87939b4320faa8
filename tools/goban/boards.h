/* Walks the positions that --board and --move choose. */
#ifndef TOOLS_GOBAN_BOARDS_H
#define TOOLS_GOBAN_BOARDS_H

#include "options.h"

typedef lf_status board_visitor(session *run, lf_goban *goban, uint64_t number, void *context,
                                lf_error *error);

board_visitor draw_picture;

/* Without --board: every board if `all`, else board 0. */
lf_status visit_boards(session *run, bool all, board_visitor *visit, void *context,
                       lf_error *error);

/* Plays the pending move of the game with this number, and warns if it is illegal. */
void play_with_warning(lf_records *records, const char *path, uint64_t game);

#endif
