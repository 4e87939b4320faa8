/* Takes a command through every game of its files, folders and archives, on all cores. */
#ifndef TOOLS_GOBAN_WALK_H
#define TOOLS_GOBAN_WALK_H

#include "core/error.h"
#include "core/list.h"
#include "options.h"

typedef struct walk walk;

/* One game's turn. It may be on any thread, and may be thrown away and done again. */
typedef struct visit {
    const options *chosen;
    walk *games;         /* to be changed only while `goes_in_order` */
    lf_records *records; /* at the game's start */
    const char *path;
    uint64_t number;    /* in its file, from 1 */
    uint64_t serial;    /* among all the games, from 0 */
    uint64_t counts[2]; /* to add to */

    struct hand *hand; /* NULL if it writes straight to the output */
    lf_list *buffer;
    lf_output *output;
} visit;

typedef lf_status game_visitor(visit *game, lf_error *error);

/* Both come out in the order of the games. */
lf_status visit_write(visit *game, const void *bytes, size_t size, lf_error *error);
LF_PRINTF(2, 3) void visit_warn(visit *game, const char *format, ...);

struct walk {
    game_visitor *visit;
    void *context;
    bool quiet;          /* about unreadable files */
    bool goes_in_order;  /* one game at a time, until the visitor clears it */
    bool is_light;       /* it writes little and ignores `serial`, so a thread can do whole files */
    size_t bytes_a_move; /* of output, roughly */

    uint64_t files, unreadable;
    uint64_t counts[2]; /* the sums of the visits' */
    lf_record_totals totals;
};

/* An unreadable file is reported, sets run->failed, and stops nothing. */
lf_status walk_games(session *run, walk *games, lf_error *error);

#endif
