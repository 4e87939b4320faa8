/* A Go position as a start and the moves played from it, so that they can be taken back. */
#ifndef TOOLS_SERVE_GO_LINE_H
#define TOOLS_SERVE_GO_LINE_H

#include "message.h"

/* Set `allowed`, and zero the rest. */
typedef struct go_line {
    quota *allowed;
    uint64_t memory_held;
    lf_game *start;
    message *moves;      /* of lf_move */
    lf_move last_before; /* the move that led to the start; a pass if none did */
    lf_game *game;
} go_line;

/* Fails if a board of this size is over a limit. */
lf_status go_line_check_size(const go_line *line, int64_t width, int64_t height, lf_error *error);

/* Takes the game, which has this many points, even if it fails. The line is then as it was. */
lf_status go_line_begin(go_line *line, lf_game *start, double points, lf_error *error);
void go_line_free(go_line *line);

/* Makes kept->game a copy of the line's start. Nothing else of `kept` is of use. */
lf_status go_line_keep_start(go_line *kept, const go_line *line, lf_error *error);

/* An illegal move is a failure that says why. */
lf_status go_line_play(go_line *line, lf_move move, lf_verdict *verdict, lf_error *error);
/* Sets a stone up, after which no move can be taken back. */
lf_status go_line_set(go_line *line, lf_move stone, lf_error *error);
lf_status go_line_undo(go_line *line, lf_error *error);

size_t go_line_length(const go_line *line);

lf_move go_line_last_move(const go_line *line);

#endif
