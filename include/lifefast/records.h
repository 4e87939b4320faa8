/* Reading Go files: SGF game records, and diagrams, which count as games without moves.
 *
 *     lf_records_open(records, "games.sgf", &error);
 *     while (lf_records_next_game(records))
 *         while (lf_records_next_move(records, &move))
 *             lf_records_play(records);
 *     status = lf_records_status(records, &error);
 *
 * It streams: memory depends on the longest game, and not on their number. */
#ifndef LIFEFAST_RECORDS_H
#define LIFEFAST_RECORDS_H

#include "game.h"

/* Own stones, opposing stones, stones with 1, 2, and 3 or more liberties, and the ko point. */
#define LF_TRAINING_PLANES 6

#define LF_MAX_HISTORY 64
#define LF_SYMMETRIES 8

typedef struct lf_records lf_records;

typedef struct lf_record_totals {
    uint64_t games, moves;
    uint64_t captured; /* stones taken off the board, by suicide too */
} lf_record_totals;

/* What lf_records_create() takes as `flags`, ORed together. */
enum {
    LF_RECORDS_VARIATIONS = 1, /* the moves of every branch, depth first; not just the main line */
    LF_RECORDS_SUPERKO = 2,
    LF_RECORDS_SGF_ONLY = 4,  /* a diagram is an error */
    LF_RECORDS_KEEP_MOVES = 8 /* for a history, and so that a copied game has them */
};

/* A reader for one file after another. `settings` is copied, and may be NULL.
 * The caller frees *records with lf_records_free(). */
LF_API lf_status lf_records_create(lf_records **records, unsigned flags,
                                   const lf_settings *settings, lf_error *error);

/* Accepts NULL. */
LF_API void lf_records_free(lf_records *records);

/* Both drop the file before, and its failure. "-" is standard input. `path`, `bytes` and `name`
 * must last while the file is read. */
LF_API lf_status lf_records_open(lf_records *records, const char *path, lf_error *error);
LF_API lf_status lf_records_open_bytes(lf_records *records, const void *bytes, size_t size,
                                       const char *name, lf_error *error);

/* The two below are false at the end, and after a failure; this tells which. */
LF_API lf_status lf_records_status(const lf_records *records, lf_error *error);

LF_API bool lf_records_next_game(lf_records *records);

/* After a failure: if that is damage within one SGF game, clears it and returns true. The next game
 * is then the one after the damaged one. */
LF_API bool lf_records_skip_damage(lf_records *records);

/* Goes on to just before the next move, with any setup stones placed. If the move before was not
 * played, it is now. */
LF_API bool lf_records_next_move(lf_records *records, lf_move *move);

/* Plays that move, legal or not, as SGF says: it replaces any stone there, captures, and then
 * goes with its group if that has no liberty. A move off the board changes no stone. */
LF_API lf_verdict lf_records_play(lf_records *records);

/* Plays on, much faster than move by move, and stops after an illegal move. LF_VERDICT_LEGAL at the
 * end. */
LF_API lf_verdict lf_records_play_until_illegal(lf_records *records);

/* Of the last move given or played, within its line: from 1, and with passes counted. */
LF_API uint64_t lf_records_move_number(const lf_records *records);

/* For what has been read and played of this file. */
LF_API lf_record_totals lf_records_totals(const lf_records *records);

/* The rest are for the current game. */
LF_API int64_t lf_records_width(const lf_records *records);
LF_API int64_t lf_records_height(const lf_records *records);

/* The texts are UTF-8 without control codes, and empty where the record has none. */
typedef struct lf_record_info {
    double komi; /* NAN if there is none, or it is no number */
    int handicap;
    lf_point winner;    /* LF_POINT_EMPTY for a draw or an unknown result */
    const char *result; /* such as "B+R", "W+3.5" or "0"; else as it is written */
    const char *black, *white, *black_rank, *white_rank, *date;
    uint64_t moves;
    uint64_t hash; /* of the moves */
    bool is_legal;
    uint64_t reserved[8];
} lf_record_info;

/* Reads the whole game into memory, and must come before its first move. The texts last until the
 * next game. */
LF_API lf_status lf_records_info(lf_records *records, lf_record_info *info, lf_error *error);

/* The position now. `records` owns *goban, which lasts until the next call that reads or plays. */
LF_API lf_status lf_records_goban(lf_records *records, lf_goban **goban, lf_error *error);

/* A game to play on from here, with its turn, ko and captures. Before a move, it is that move's
 * turn. The caller frees *game with lf_game_free(). */
LF_API lf_status lf_records_copy_game(const lf_records *records, lf_game **game, lf_error *error);

/* The position of an SGF game as `colour` sees it: LF_TRAINING_PLANES boards of 0s and 1s. */
LF_API lf_status lf_records_planes(const lf_records *records, lf_point colour, uint8_t *planes,
                                   lf_error *error);

typedef struct lf_encoding {
    /* Adds the mover's stones and the opponent's as they were one move ago, two moves ago, and so
     * on. Before the game's start both are empty. */
    int history;
    /* 4 swaps x and y, which needs a square board. Then 1 mirrors x, and 2 mirrors y. */
    int symmetry;
    bool packed;          /* each plane as whole bytes, with its first point in the highest bit */
    uint64_t reserved[2]; /* zero: room for later choices */
} lf_encoding;

/* Those planes and 2 * history more, for the position before a move. *number is the move under the
 * same symmetry: y * width + x, or width * height for a pass. */
LF_API lf_status lf_records_encode(lf_records *records, lf_move move, const lf_encoding *encoding,
                                   uint8_t *planes, int *number, lf_error *error);

#endif
