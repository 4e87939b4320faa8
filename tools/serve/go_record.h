/* An open SGF or diagram file, and the place in it. */
#ifndef TOOLS_SERVE_GO_RECORD_H
#define TOOLS_SERVE_GO_RECORD_H

#include "go_line.h"

typedef struct go_record {
    message *file; /* NULL if none is open */
    char name[256];
    int64_t games, game; /* `game` counts from 0 */
    int64_t moves, move; /* of that game's main line; `move` is how many are played */
    lf_verdict verdict;  /* of the last of those */
} go_record;

lf_status go_record_check_open(const go_record *record, lf_error *error);

/* Takes the reader to the start of that game. */
lf_status go_record_open_game(const go_record *record, lf_records *records, int64_t game,
                              lf_error *error);

/* Starts `line` at that move, or at the last if there are fewer. `games` is counted if it is 0. */
lf_status go_record_seek(go_record *record, int64_t game, int64_t move, go_line *line,
                         const lf_settings *settings, lf_error *error);

#endif
