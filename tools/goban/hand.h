/* What one thread of a crew works with. */
#ifndef TOOLS_GOBAN_HAND_H
#define TOOLS_GOBAN_HAND_H

#include "crew.h"
#include "go/records/records.h"

typedef struct hand {
    _Alignas(64) lf_records *records;
    lf_budget budget;
    lf_list parsed;  /* lf_parsed_game after lf_parsed_game */
    lf_list written; /* by its visits */
    bool has_warned;
} hand;

/* `settings` has its defaults worked out. Free it after a failure too. */
lf_status hand_init(hand *own, unsigned record_flags, lf_settings settings, uint64_t memory,
                    lf_error *error);
void hand_free(hand *own);

/* Adds all of a file's games to `parsed`. False, with nothing added, if it is not plain. */
bool hand_parse(hand *own, const input *file);

/* Plays a game into `written`. False, with nothing added, if it is not plain. */
bool hand_visit(hand *own, const lf_parsed_game *parsed, visit *game);

/* A failure stays in `records`. `room` must last while the file is read. */
void open_input(lf_records *records, const input *file, char room[SMALL_FILE_BYTES]);

#endif
