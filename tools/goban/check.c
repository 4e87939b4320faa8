#include <inttypes.h>
#include <stdio.h>

#include "common/program.h"
#include "files.h"

typedef struct check_sums {
    uint64_t games, moves, illegal_games;
} check_sums;

static lf_status report_move(session *run, const char *path, uint64_t game, lf_verdict verdict,
                             lf_error *error) {
    char name[4096];
    snprintf(name, sizeof name, "%s", program_input_name(path));
    lf_make_printable(name);
    program_begin_showing(run->output);
    TRY(program_print(run->output, error, "%s: game %" PRIu64 ", move %" PRIu64 ": %s\n", name,
                      game, lf_records_move_number(run->records), lf_verdict_name(verdict)));
    return program_end_showing(run->output, error);
}

static lf_status check_game(session *run, const char *path, uint64_t game, void *context,
                            lf_error *error) {
    check_sums *sums = context;
    bool illegal = false;
    for (lf_move move; lf_records_next_move(run->records, &move); sums->moves++) {
        lf_verdict verdict = lf_records_play(run->records);
        if (verdict == LF_LEGAL) continue;
        illegal = run->failed = true;
        if (!run->chosen->summary) TRY(report_move(run, path, game, verdict, error));
    }
    sums->games++;
    sums->illegal_games += illegal;
    return LF_OK;
}

lf_status check_records(session *run, lf_error *error) {
    check_sums sums = {0};
    walk games = {.visit = check_game, .context = &sums};
    TRY(walk_games(run, &games, error));
    if (!run->chosen->summary) return LF_OK;
    program_begin_showing(run->output);
    return program_print(
        run->output, error,
        "{\"files\":%" PRIu64 ",\"games\":%" PRIu64 ",\"moves\":%" PRIu64 ",\"captured\":%" PRIu64
        ",\"illegal_games\":%" PRIu64 ",\"unreadable\":%" PRIu64 "}\n",
        games.files, sums.games, sums.moves, games.captured, sums.illegal_games, games.unreadable);
}
