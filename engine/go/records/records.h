/* The reader of records, and how a game passes from one reader to another. */
#ifndef LF_GO_RECORDS_RECORDS_H
#define LF_GO_RECORDS_RECORDS_H

#include "go/play/game.h"
#include "go/records/sgf.h"
#include "lifefast/records.h"

/* A flag beside the public ones, for a reader that will not be asked for lf_records_info(). */
enum { LF_RECORDS_SKIP_INFO = 1 << 30 };

struct lf_records {
    lf_job job;
    unsigned flags;
    lf_reader reader;
    lf_error failure;
    bool is_sgf, in_game, warned_of_setup, had_damage, had_frame;
    lf_record_totals totals;

    lf_sgf sgf;
    size_t next_event;
    lf_list branches; /* an lf_game_mark for each open variation */
    lf_move move;
    bool move_is_pending, has_begun;
    lf_game game;
    lf_goban diagram;
    lf_source source;
    lf_block trainer;
    lf_list info_text;
};

lf_status lf_records_open_stream(lf_records *records, lf_stream stream, const char *name,
                                 lf_error *error);

/* Goes back to the start of an SGF game whose events are all at hand. False on a failure. */
bool lf_records_restart(lf_records *records);

static inline lf_move lf_move_of_event(const lf_sgf *sgf, lf_event event) {
    /* Where the board is too small for it to be a point, "tt" is a pass. */
    enum { OLD_PASS = 't' - 'a' };
    bool passes = event.x == OLD_PASS && event.y == OLD_PASS &&
                  (sgf->width <= OLD_PASS || sgf->height <= OLD_PASS);
    return (lf_move){event.point, passes ? LF_PASS : event.x, passes ? LF_PASS : event.y};
}

/* A game that has been parsed but not played, so that another thread can do that. Its events and
 * its properties follow it in memory. */
typedef struct lf_parsed_game {
    size_t size; /* with those */
    size_t events, property_bytes;
    uint64_t number; /* in its file, among the undamaged */
    int width, height;
    bool white_starts;
} lf_parsed_game;

/* Whether the game that was just found is short enough to have been parsed whole. */
static inline bool lf_records_has_whole_game(const lf_records *records) {
    return records->sgf.depth == 0;
}

/* As lf_records_next_game() for SGF, but it parses all of the game, and sets no board up for it. */
bool lf_records_parse_game(lf_records *records);

/* Appends such a game to a list of bytes. */
lf_status lf_records_hand_over(const lf_records *records, lf_list *to, lf_budget *budget,
                               lf_error *error);

/* Makes it the current game of a reader that has no file. `name` must last while it is played.
 * False on a failure, which stays in the reader. */
bool lf_records_take_over(lf_records *records, const lf_parsed_game *game, const char *name);

#endif
