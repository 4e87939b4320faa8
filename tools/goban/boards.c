#include "boards.h"

#include <inttypes.h>
#include <math.h>

#include "common/program.h"
#include "common/progress_bar.h"

static void play_with_warning(lf_records *records, const char *path, uint64_t game) {
    lf_verdict verdict = lf_records_play(records);
    if (verdict != LF_VERDICT_LEGAL)
        program_warn("%s: game %" PRIu64 ", move %" PRIu64 ": %s", program_input_name(path), game,
                     lf_records_move_number(records), lf_verdict_name(verdict));
}

static lf_status play_to_position(session *run, uint64_t board, lf_error *error) {
    const options *chosen = run->chosen;
    uint64_t played = 0;
    /* Move 0 is the position before the first move, with the stones set up for it. */
    for (lf_move move; (!chosen->has_move || played < chosen->move || played == 0) &&
                       lf_records_next_move(run->records, &move);
         played++) {
        if (chosen->has_move && chosen->move == 0) break;
        play_with_warning(run->records, chosen->paths[0], board + 1);
    }
    LF_TRY(lf_records_status(run->records, error));
    if (!chosen->has_move || played == chosen->move) return LF_OK;
    return LF_FAIL(error, LF_ERROR_INPUT,
                   "%s: there is no move %" PRIu64 ": board %" PRIu64 " has %" PRIu64,
                   program_input_name(chosen->paths[0]), chosen->move, board, played);
}

static lf_status visit_board(session *run, uint64_t board, board_visitor *visit, void *context,
                             lf_error *error) {
    lf_goban *goban = NULL;
    if (run->chosen->takes_komi && isnan(run->komi)) {
        lf_record_info info;
        LF_TRY(lf_records_info(run->records, &info, error));
        run->komi = info.komi;
    }
    LF_TRY(play_to_position(run, board, error));
    LF_TRY(lf_records_goban(run->records, &goban, error));
    return visit(run, goban, board, context, error);
}

lf_status visit_boards(session *run, bool all, board_visitor *visit, void *context,
                       lf_error *error) {
    const options *chosen = run->chosen;
    all = all && !chosen->has_board;
    LF_TRY(lf_records_open(run->records, chosen->paths[0], error));
    uint64_t board = 0;
    for (;; board++) {
        bool is_wanted = all || board == chosen->board;
        bool is_found = lf_records_next_game(run->records);
        lf_status status = is_found && is_wanted ? visit_board(run, board, visit, context, error)
                                                 : lf_records_status(run->records, error);
        if (!all && is_wanted && (is_found || status != LF_OK)) return status;
        if (status == LF_OK && !is_found) break;
        if (status != LF_OK && !lf_records_skip_damage(run->records)) return status;
        if (status == LF_OK || !all) continue;
        progress_bar_clear();
        program_say("%s\n", error->message);
        run->failed = true;
    }
    if (all) return LF_OK;
    return LF_FAIL(error, LF_ERROR_INPUT, "%s: there is no board %" PRIu64 ": the last is %" PRIu64,
                   program_input_name(chosen->paths[0]), chosen->board, board - 1);
}
