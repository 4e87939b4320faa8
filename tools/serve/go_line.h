/* A Go position as a start and the moves played from it, so that they can be taken back. */
#ifndef TOOLS_SERVE_GO_LINE_H
#define TOOLS_SERVE_GO_LINE_H

#include "message.h"

/* Set `allowed`, and zero the rest. */
typedef struct go_line {
    quota *allowed;
    uint64_t memory_held;
    lf_goban *start;
    lf_point first_turn;
    uint64_t captured[2]; /* black and white stones, before the start */
    message *moves;       /* of lf_move */
    size_t fixed_moves;   /* that cannot be taken back */
    lf_game *game;
} go_line;

/* From a copy of `position`, or from an empty board of this size if that is NULL. After a failure
 * the line is as it was. */
lf_status go_line_begin(go_line *line, const lf_goban *position, int64_t width, int64_t height,
                        const lf_settings *settings, lf_error *error);
void go_line_free(go_line *line);

/* An illegal move is a failure that says why. */
lf_status go_line_play(go_line *line, lf_move move, lf_error *error);
lf_status go_line_undo(go_line *line, lf_error *error);

size_t go_line_length(const go_line *line);

/* False if there is none. */
bool go_line_last_move(const go_line *line, lf_move *move);
lf_point go_line_turn(const go_line *line);
uint64_t go_line_captured(const go_line *line, lf_point colour);

#endif
