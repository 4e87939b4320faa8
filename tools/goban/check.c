#include <inttypes.h>
#include <stdio.h>

#include "common/program.h"
#include "files.h"

static lf_status report_move(session *run, const char *path, uint64_t game, lf_verdict verdict,
                             lf_error *error) {
    char name[4096];
    snprintf(name, sizeof name, "%s", program_input_name(path));
    lf_make_printable(name);
    program_begin_showing(run->output);
    LF_TRY(lf_output_printf(run->output, error, "%s: game %" PRIu64 ", move %" PRIu64 ": %s\n",
                            name, game, lf_records_move_number(run->records),
                            lf_verdict_name(verdict)));
    return program_end_showing(run->output, error);
}

static lf_status check_game(session *run, const char *path, uint64_t game, void *context,
                            lf_error *error) {
    uint64_t *illegal_games = context;
    bool illegal = false;
    for (lf_verdict verdict;
         (verdict = lf_records_play_until_illegal(run->records)) != LF_VERDICT_LEGAL;) {
        illegal = run->failed = true;
        if (!run->chosen->summary) LF_TRY(report_move(run, path, game, verdict, error));
    }
    *illegal_games += illegal;
    return LF_OK;
}

lf_status check_records(session *run, lf_error *error) {
    uint64_t illegal_games = 0;
    walk games = {.visit = check_game, .context = &illegal_games};
    LF_TRY(walk_games(run, &games, error));
    if (!run->chosen->summary) return LF_OK;
    program_begin_showing(run->output);
    return lf_output_printf(run->output, error,
                            "{\"files\":%" PRIu64 ",\"games\":%" PRIu64 ",\"moves\":%" PRIu64
                            ",\"captured\":%" PRIu64 ",\"illegal_games\":%" PRIu64
                            ",\"unreadable\":%" PRIu64 "}\n",
                            games.files, games.totals.games, games.totals.moves,
                            games.totals.captured, illegal_games, games.unreadable);
}
