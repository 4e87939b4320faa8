/* Plays SGF's events on a game, or hands over diagrams. */
#include "go/records/records.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/bits.h"
#include "go/records/diagram.h"
#include "go/records/training.h"

lf_status lf_records_create(lf_records **records, unsigned flags, const lf_settings *settings,
                            lf_error *error) {
    *records = NULL;
    if (flags & ~(unsigned)(LF_RECORDS_VARIATIONS | LF_RECORDS_SUPERKO | LF_RECORDS_SGF_ONLY |
                            LF_RECORDS_KEEP_MOVES | LF_RECORDS_SKIP_INFO))
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "unknown flags for reading records");
    lf_job job;
    LF_TRY(lf_job_init(&job, settings, error));
    lf_records *made = *records = calloc(1, sizeof *made);
    if (!made) return LF_FAIL_NO_MEMORY(error);
    made->job = job;
    made->flags = flags;
    made->diagram.job = &made->job;
    made->sgf = (lf_sgf){.reader = &made->reader,
                         .variations = flags & LF_RECORDS_VARIATIONS,
                         .skips_info = flags & LF_RECORDS_SKIP_INFO};
    lf_game_init(&made->game, &made->job, flags & LF_RECORDS_SUPERKO);
    made->game.keeps_turns = flags & LF_RECORDS_KEEP_MOVES;
    lf_source_from_memory(&made->source, NULL, 0, "no file", &made->job.settings);
    lf_reader_init(&made->reader, &made->source, &made->job.budget, &made->failure);
    return LF_OK;
}

static void close_file(lf_records *records) {
    lf_source_close(&records->source);
    lf_reader_free(&records->reader);
    lf_reader_init(&records->reader, &records->source, &records->job.budget, &records->failure);
    lf_goban_release(&records->diagram);
    records->sgf.depth = records->sgf.unclosed_until = 0;
    records->totals = (lf_record_totals){0};
    records->in_game = records->move_is_pending = records->had_damage = records->had_frame = false;
}

void lf_records_free(lf_records *records) {
    if (!records) return;
    close_file(records);
    lf_list_free(&records->sgf.events, &records->job.budget);
    lf_list_free(&records->branches, &records->job.budget);
    lf_list_free(&records->sgf.properties, &records->job.budget);
    lf_list_free(&records->info_text, &records->job.budget);
    lf_block_free(&records->trainer, &records->job.budget);
    lf_game_release(&records->game);
    free(records);
}

lf_status lf_records_status(const lf_records *records, lf_error *error) {
    if (records->reader.status != LF_OK && error) *error = records->failure;
    return records->reader.status;
}

static lf_status start_file(lf_records *records, lf_error *error) {
    lf_reader *reader = &records->reader;
    lf_reader_unify_newlines(reader);
    records->is_sgf = (records->flags & LF_RECORDS_SGF_ONLY) || !lf_holds_diagrams(reader);
    if (!records->is_sgf || lf_reader_peek(reader) != '(') lf_expect_text(reader);
    return lf_records_status(records, error);
}

lf_status lf_records_open(lf_records *records, const char *path, lf_error *error) {
    close_file(records);
    records->reader.status =
        lf_source_open(&records->source, path, &records->job.settings, &records->failure);
    return start_file(records, error);
}

lf_status lf_records_open_bytes(lf_records *records, const void *bytes, size_t size,
                                const char *name, lf_error *error) {
    close_file(records);
    lf_source_from_memory(&records->source, bytes, size, name, &records->job.settings);
    return start_file(records, error);
}

lf_status lf_records_open_stream(lf_records *records, lf_stream stream, const char *name,
                                 lf_error *error) {
    close_file(records);
    lf_source_from_memory(&records->source, NULL, 0, name, &records->job.settings);
    records->source.stream = stream;
    return start_file(records, error);
}

/* The game's calls describe their failures straight into `failure`, and this adds the file. */
static bool succeeds(lf_records *records, lf_status status) {
    return status == LF_OK || lf_reader_check(&records->reader, status, &records->failure) == LF_OK;
}

bool lf_records_restart(lf_records *records) {
    records->next_event = records->branches.count = 0;
    records->move_is_pending = records->has_begun = false;
    return succeeds(records, lf_game_reset(&records->game, records->sgf.width, records->sgf.height,
                                           &records->failure));
}

bool lf_records_next_game(lf_records *records) {
    records->move_is_pending = records->has_begun = records->warned_of_setup = false;
    records->in_game =
        records->is_sgf ? lf_sgf_next_game(&records->sgf) && lf_records_restart(records)
                        : lf_read_diagram(&records->reader, &records->diagram, &records->had_frame);
    records->totals.games += records->in_game;
    if (records->totals.games == 0 && !records->had_damage)
        lf_reader_fail(&records->reader, (lf_place){0}, "%s",
                       records->is_sgf ? "no SGF game: one starts with '(;'"
                                       : "no diagram: only comments and empty lines");
    return records->in_game;
}

bool lf_records_skip_damage(lf_records *records) {
    if (!records->is_sgf || records->sgf.depth == 0 || !lf_reader_recover(&records->reader))
        return false;
    records->in_game = records->move_is_pending = false;
    records->had_damage = true;
    lf_sgf_skip_damage(&records->sgf);
    return true;
}

static lf_status set_up(lf_records *records, lf_event setup) {
    const lf_sgf *sgf = &records->sgf;
    if ((setup.last_x >= sgf->width || setup.last_y >= sgf->height) && !records->warned_of_setup) {
        lf_reader_warn(&records->reader, (lf_place){0},
                       "game %" PRIu64 ": setup stones off the board are skipped",
                       records->totals.games);
        records->warned_of_setup = true;
    }
    for (int64_t y = (uint8_t)setup.y; y <= lf_min(setup.last_y, sgf->height - 1); y++)
        for (int64_t x = (uint8_t)setup.x; x <= lf_min(setup.last_x, sgf->width - 1); x++)
            LF_TRY(lf_game_set_point(&records->game, x, y, setup.point, &records->failure));
    return LF_OK;
}

static lf_status apply(lf_records *records, lf_event event) {
    lf_list *branches = &records->branches;
    if (event.kind == LF_SETUP_EVENT) return set_up(records, event);
    if (event.kind == LF_CLOSE_EVENT) {
        lf_game_rewind(&records->game, &LF_LIST_ITEMS(lf_game_mark, branches)[--branches->count]);
        return LF_OK;
    }
    LF_TRY(lf_list_reserve(branches, 1, sizeof(lf_game_mark), &records->job.budget,
                           "its variations", &records->failure));
    LF_LIST_ITEMS(lf_game_mark, branches)[branches->count++] = lf_game_mark_now(&records->game);
    return LF_OK;
}

/* Applies events until the next is a move. False if the game has no more. */
static bool reach_move(lf_records *records) {
    lf_sgf *sgf = &records->sgf;
    records->has_begun = true;
    if (records->move_is_pending) lf_records_play(records);
    while (records->in_game && records->is_sgf && records->reader.status == LF_OK) {
        if (records->next_event == sgf->events.count) {
            if (!lf_sgf_next_batch(sgf)) break;
            records->next_event = 0;
            continue;
        }
        lf_event event = LF_LIST_ITEMS(lf_event, &sgf->events)[records->next_event];
        if (event.kind == LF_MOVE_EVENT) return true;
        records->next_event++;
        succeeds(records, apply(records, event));
    }
    return false;
}

static lf_move take_move(lf_records *records) {
    const lf_sgf *sgf = &records->sgf;
    return lf_move_of_event(sgf, LF_LIST_ITEMS(lf_event, &sgf->events)[records->next_event++]);
}

bool lf_records_next_move(lf_records *records, lf_move *move) {
    if (!reach_move(records)) return false;
    *move = records->move = take_move(records);
    return records->move_is_pending = true;
}

static lf_verdict play(lf_records *records, lf_move move) {
    lf_verdict verdict = LF_VERDICT_LEGAL;
    const uint64_t *captured = records->game.state.captured;
    records->totals.captured -= captured[0] + captured[1];
    succeeds(records, lf_game_force(&records->game, move, &verdict, &records->failure));
    records->totals.captured += captured[0] + captured[1];
    records->totals.moves++;
    return verdict;
}

lf_verdict lf_records_play(lf_records *records) {
    if (!records->move_is_pending) return LF_VERDICT_LEGAL;
    records->move_is_pending = false;
    return play(records, records->move);
}

lf_verdict lf_records_play_until_illegal(lf_records *records) {
    const lf_list *events = &records->sgf.events;
    lf_verdict verdict = lf_records_play(records);
    while (verdict == LF_VERDICT_LEGAL && reach_move(records)) {
        const lf_event *next = LF_LIST_ITEMS(lf_event, events) + records->next_event;
        size_t left = events->count - records->next_event;
        size_t quiet = lf_game_play_quiet(&records->game, next, left);
        records->next_event += quiet;
        records->totals.moves += quiet;
        if (quiet < left && next[quiet].kind == LF_MOVE_EVENT)
            verdict = play(records, take_move(records));
    }
    return verdict;
}

uint64_t lf_records_move_number(const lf_records *records) {
    return records->is_sgf ? records->game.state.moves + records->move_is_pending : 0;
}

lf_record_totals lf_records_totals(const lf_records *records) {
    return records->totals;
}

int64_t lf_records_width(const lf_records *records) {
    return records->is_sgf ? records->sgf.width : lf_goban_width(&records->diagram);
}

int64_t lf_records_height(const lf_records *records) {
    return records->is_sgf ? records->sgf.height : lf_goban_height(&records->diagram);
}

lf_status lf_records_goban(lf_records *records, lf_goban **goban, lf_error *error) {
    *goban = NULL;
    LF_TRY(lf_records_status(records, error));
    if (!records->in_game) return LF_FAIL(error, LF_ERROR_ARGUMENT, "no game is being read");
    if (records->is_sgf) return lf_game_goban(&records->game, goban, error);
    *goban = &records->diagram;
    return LF_OK;
}

lf_status lf_records_copy_game(const lf_records *records, lf_game **game, lf_error *error) {
    *game = NULL;
    LF_TRY(lf_records_status(records, error));
    if (!records->in_game) return LF_FAIL(error, LF_ERROR_ARGUMENT, "no game is being read");
    if (!records->is_sgf)
        return lf_game_create(game, &records->diagram,
                              records->game.superko ? LF_KO_RULE_POSITIONAL : LF_KO_RULE_SIMPLE,
                              error);
    LF_TRY(lf_game_copy(game, &records->game, error));
    lf_game_state *state = &(*game)->state;
    if (state->moves == 0 && records->sgf.white_starts) state->turn = LF_POINT_WHITE;
    if (records->move_is_pending && records->move.colour != state->turn) {
        state->turn = records->move.colour;
        state->ko = 0;
    }
    return LF_OK;
}

static lf_status check_encoding(const lf_records *records, lf_move move,
                                const lf_encoding *encoding, lf_error *error) {
    if (!records->in_game || !records->is_sgf)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "no SGF game is being read");
    if (move.colour != LF_POINT_BLACK && move.colour != LF_POINT_WHITE)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "planes are black's or white's");
    if (move.x != LF_PASS && lf_game_point(&records->game, move.x, move.y) == LF_POINT_OUT)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "a move off the board has no number");
    if (encoding->history < 0 || encoding->history > LF_MAX_HISTORY)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "the history must be from 0 to %d",
                       LF_MAX_HISTORY);
    if (encoding->history > 0 && !records->game.keeps_turns)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "a history needs LF_RECORDS_KEEP_MOVES");
    int symmetries = records->sgf.width == records->sgf.height ? LF_SYMMETRIES : LF_SYMMETRIES / 2;
    if (encoding->symmetry < 0 || encoding->symmetry >= symmetries)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "this board's symmetries are 0 to %d",
                       symmetries - 1);
    if (encoding->reserved[0] | encoding->reserved[1])
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "an encoding's reserved words must be zero");
    return LF_OK;
}

lf_status lf_records_encode(lf_records *records, lf_move move, const lf_encoding *encoding,
                            uint8_t *planes, int *number, lf_error *error) {
    LF_TRY(check_encoding(records, move, encoding, error));
    lf_trainer *trainer = NULL;
    LF_TRY(lf_trainer_in(&records->trainer, &records->job.budget, &trainer, error));
    *number = lf_trainer_encode(trainer, &records->game, move, encoding, planes);
    return LF_OK;
}

/* The trainer is only a cache, so the reader stays the same to its caller. */
lf_status lf_records_planes(const lf_records *records, lf_point colour, uint8_t *planes,
                            lf_error *error) {
    return lf_records_encode((lf_records *)records, (lf_move){colour, LF_PASS, LF_PASS},
                             &(lf_encoding){0}, planes, &(int){0}, error);
}
