/* What one thread of a crew works with. */
#ifndef TOOLS_GOBAN_HAND_H
#define TOOLS_GOBAN_HAND_H

#include "crew.h"
#include "go/records/records.h"

typedef struct hand {
    _Alignas(64) lf_records *records;
    lf_budget budget;
    lf_list of_files; /* their parsed games, or what their visits wrote */
    lf_list of_games; /* what their visits wrote */
    bool has_warned;
} hand;

/* `settings` has its defaults worked out. Free it after a failure too. */
lf_status hand_init(hand *own, unsigned record_flags, lf_settings settings, uint64_t memory,
                    lf_error *error);
void hand_free(hand *own);

/* Each is false, with nothing added to its list, for what is not plain. */
bool hand_parse_file(hand *own, const input *file);
bool hand_visit_file(hand *own, const input *file, visit *games);
bool hand_visit_game(hand *own, const lf_parsed_game *parsed, visit *game);

/* A failure stays in `records`. `room` must last while the file is read. */
void open_input(lf_records *records, const input *file, char room[SMALL_FILE_BYTES]);

#endif
