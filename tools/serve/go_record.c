#include "go_record.h"

#include <inttypes.h>

lf_status go_record_check_open(const go_record *record, lf_error *error) {
    return record->file ? LF_OK : LF_FAIL(error, LF_ERROR_INPUT, "no record is open");
}

lf_status go_record_open_game(const go_record *record, lf_records *records, int64_t game,
                              lf_error *error) {
    LF_TRY(lf_records_open_bytes(records, record->file->bytes, record->file->size, record->name,
                                 error));
    for (int64_t i = 0; i <= game; i++) {
        if (lf_records_next_game(records) || (i < game && lf_records_skip_damage(records)))
            continue;
        LF_TRY(lf_records_status(records, error));
        return LF_FAIL(error, LF_ERROR_INPUT, "%s: there is no game %" PRId64, record->name, game);
    }
    return LF_OK;
}

static lf_status count_all(lf_records *records, go_record *record, lf_error *error) {
    LF_TRY(go_record_open_game(record, records, record->game, error));
    record->moves = 0;
    for (lf_move move; lf_records_next_move(records, &move);)
        record->moves++;
    LF_TRY(lf_records_status(records, error));
    if (record->games == 0)
        for (record->games = record->game + 1;
             lf_records_next_game(records) || lf_records_skip_damage(records);)
            record->games++;
    return lf_records_status(records, error);
}

static lf_status replay(lf_records *records, go_record *record, go_line *line, lf_error *error) {
    LF_TRY(go_record_open_game(record, records, record->game, error));
    int64_t width = lf_records_width(records);
    int64_t height = lf_records_height(records);
    LF_TRY(go_line_check_size(line, width, height, error));
    lf_move move = {LF_POINT_BLACK, LF_PASS, LF_PASS};
    record->verdict = LF_VERDICT_LEGAL;
    /* Move 0 has the stones that are set up for move 1. */
    if (record->move == 0) lf_records_next_move(records, &(lf_move){0});
    for (int64_t played = 0; played < record->move && lf_records_next_move(records, &move);
         played++)
        record->verdict = lf_records_play(records);
    if (record->move == record->moves) lf_records_next_move(records, &(lf_move){0});
    lf_game *game = NULL;
    LF_TRY(lf_records_copy_game(records, &game, error));
    LF_TRY(go_line_begin(line, game, (double)width * (double)height, error));
    line->last_before = move;
    return LF_OK;
}

lf_status go_record_seek(go_record *record, int64_t game, int64_t move, go_line *line,
                         const lf_settings *settings, lf_error *error) {
    lf_records *records = NULL;
    LF_TRY(lf_records_create(&records, 0, settings, error));
    go_record moved = *record;
    moved.game = game;
    lf_status status = count_all(records, &moved, error);
    moved.move = move < moved.moves ? move : moved.moves;
    if (status == LF_OK) status = replay(records, &moved, line, error);
    lf_records_free(records);
    if (status == LF_OK) *record = moved;
    return status;
}
