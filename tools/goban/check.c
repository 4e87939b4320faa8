#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/program.h"
#include "walk.h"

enum { ILLEGAL_GAMES };

static lf_status report_move(visit *game, lf_verdict verdict, lf_error *error) {
    char line[4200];
    snprintf(line, sizeof line - 1, "%.4095s: game %" PRIu64 ", move %" PRIu64 ": %s",
             program_input_name(game->path), game->number, lf_records_move_number(game->records),
             lf_verdict_name(verdict));
    lf_make_printable(line);
    size_t length = strlen(line);
    line[length] = '\n';
    return visit_write(game, line, length + 1, error);
}

static lf_status check_game(visit *game, lf_error *error) {
    bool is_illegal = false;
    for (lf_verdict verdict;
         (verdict = lf_records_play_until_illegal(game->records)) != LF_VERDICT_LEGAL;) {
        is_illegal = true;
        if (!game->chosen->summary) LF_TRY(report_move(game, verdict, error));
    }
    game->counts[ILLEGAL_GAMES] += is_illegal;
    return LF_OK;
}

lf_status check_records(session *run, lf_error *error) {
    walk games = {.visit = check_game, .is_light = true};
    LF_TRY(walk_games(run, &games, error));
    run->failed |= games.counts[ILLEGAL_GAMES] > 0;
    if (!run->chosen->summary) return LF_OK;
    program_begin_showing(run->output);
    return lf_output_printf(run->output, error,
                            "{\"files\":%" PRIu64 ",\"games\":%" PRIu64 ",\"moves\":%" PRIu64
                            ",\"captured\":%" PRIu64 ",\"illegal_games\":%" PRIu64
                            ",\"unreadable\":%" PRIu64 "}\n",
                            games.files, games.totals.games, games.totals.moves,
                            games.totals.captured, games.counts[ILLEGAL_GAMES], games.unreadable);
}
