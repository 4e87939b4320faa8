/* Walks the files and folders of SGF that a command was given. */
#ifndef TOOLS_GOBAN_FILES_H
#define TOOLS_GOBAN_FILES_H

#include "options.h"

/* Gets each game with run->records at its start. `game` counts from 1. */
typedef lf_status game_visitor(session *run, const char *path, uint64_t game, void *context,
                               lf_error *error);

typedef struct walk {
    game_visitor *visit;
    void *context;
    bool quiet; /* about unreadable files */
    uint64_t files, unreadable;
    lf_record_totals totals;
} walk;

/* An unreadable file is reported, sets run->failed, and stops nothing. */
lf_status walk_games(session *run, walk *games, lf_error *error);

#endif
