/* Walks the positions that --board and --move choose. */
#ifndef TOOLS_GOBAN_BOARDS_H
#define TOOLS_GOBAN_BOARDS_H

#include "options.h"

typedef lf_status board_visitor(session *run, lf_goban *goban, uint64_t number, void *context,
                                lf_error *error);

board_visitor draw_picture;

/* `ownership` may be NULL. Else it has a number for each point, from -1 for white to 1 for black.
 */
lf_status draw_board(const options *chosen, lf_goban *goban, const double *ownership,
                     lf_output *output, lf_error *error);

/* Without --board: every board if `all`, else board 0. */
lf_status visit_boards(session *run, bool all, board_visitor *visit, void *context,
                       lf_error *error);

#endif
