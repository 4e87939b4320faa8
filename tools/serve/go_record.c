#include "go_record.h"

#include <inttypes.h>

static lf_status open_game(lf_records *records, const go_record *record, int64_t game,
                           lf_error *error) {
    TRY(lf_records_open_bytes(records, record->file->bytes, record->file->size, record->name,
                              error));
    for (int64_t i = 0; i <= game; i++) {
        if (lf_records_next_game(records)) continue;
        TRY(lf_records_status(records, error));
        return program_fail(error, LF_ERROR_INPUT, "%s: there is no game %" PRId64, record->name,
                            game);
    }
    return LF_OK;
}

static lf_status count_all(lf_records *records, go_record *record, lf_error *error) {
    TRY(open_game(records, record, record->game, error));
    record->moves = 0;
    for (lf_move move; lf_records_next_move(records, &move);)
        record->moves++;
    if (record->games == 0)
        for (record->games = record->game + 1; lf_records_next_game(records);)
            record->games++;
    return lf_records_status(records, error);
}

static lf_status begin_here(lf_records *records, go_line *line, const uint64_t captured[2],
                            const lf_settings *settings, lf_error *error) {
    lf_goban *position = NULL;
    TRY(lf_records_goban(records, &position, error));
    TRY(go_line_begin(line, position, 0, 0, settings, error));
    line->captured[0] = captured[0];
    line->captured[1] = captured[1];
    return LF_OK;
}

/* The line plays the last move itself where that is legal, so that it knows of a ko. */
static lf_status replay(lf_records *records, go_record *record, go_line *line,
                        const lf_settings *settings, lf_error *error) {
    TRY(open_game(records, record, record->game, error));
    uint64_t captured[2] = {0, 0};
    lf_move move = {LF_BLACK, LF_PASS, LF_PASS};
    record->verdict = LF_LEGAL;
    if (record->move == 0) lf_records_next_move(records, &move);
    for (int64_t played = 1; played <= record->move && lf_records_next_move(records, &move);
         played++) {
        if (played == record->move) TRY(begin_here(records, line, captured, settings, error));
        uint64_t before = lf_records_totals(records).captured;
        record->verdict = lf_records_play(records);
        bool takes_white = (move.colour == LF_BLACK) != (record->verdict == LF_SUICIDE);
        captured[takes_white] += lf_records_totals(records).captured - before;
    }
    if (record->move > 0 && record->verdict == LF_LEGAL) {
        line->fixed_moves = 1;
        return go_line_play(line, move, error);
    }
    TRY(begin_here(records, line, captured, settings, error));
    line->first_turn = (move.colour == LF_BLACK) == (record->move == 0) ? LF_BLACK : LF_WHITE;
    return LF_OK;
}

lf_status go_record_seek(go_record *record, int64_t game, int64_t move, go_line *line,
                         const lf_settings *settings, lf_error *error) {
    lf_records *records = NULL;
    TRY(lf_records_create(&records, 0, settings, error));
    go_record moved = *record;
    moved.game = game;
    lf_status status = count_all(records, &moved, error);
    moved.move = move < moved.moves ? move : moved.moves;
    if (status == LF_OK) status = replay(records, &moved, line, settings, error);
    lf_records_free(records);
    if (status == LF_OK) *record = moved;
    return status;
}
