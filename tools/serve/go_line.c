#include "go_line.h"

#include <inttypes.h>
#include <string.h>

/* The game's board, the bulk pass and the gobans. */
enum { BYTES_A_POINT = 24 };

void go_line_free(go_line *line) {
    lf_game_free(line->game);
    lf_goban_free(line->start);
    message_free(line->moves);
    quota_hold(line->allowed, &line->memory_held, 0, NULL);
    *line = (go_line){.allowed = line->allowed};
}

static lf_status fill(go_line *made, const lf_goban *position, int64_t width, int64_t height,
                      const lf_settings *settings, lf_error *error) {
    TRY(quota_check_cells(made->allowed, width, height, error));
    TRY(quota_hold(made->allowed, &made->memory_held,
                   (double)width * (double)height * BYTES_A_POINT, error));
    made->moves = message_new(made->allowed);
    TRY(message_status(made->moves, error));
    TRY(lf_goban_create(&made->start, width, height, settings, error));
    for (int64_t y = 0; position && y < height; y++)
        for (int64_t x = 0; x < width; x++)
            TRY(lf_goban_set(made->start, x, y, lf_goban_get_status(position, x, y), error));
    return lf_game_create(&made->game, made->start, LF_SIMPLE_KO, error);
}

lf_status go_line_begin(go_line *line, const lf_goban *position, int64_t width, int64_t height,
                        const lf_settings *settings, lf_error *error) {
    go_line made = {.allowed = line->allowed, .first_turn = LF_BLACK};
    lf_status status = fill(&made, position, position ? lf_goban_width(position) : width,
                            position ? lf_goban_height(position) : height, settings, error);
    go_line_free(status == LF_OK ? line : &made);
    if (status == LF_OK) *line = made;
    return status;
}

size_t go_line_length(const go_line *line) {
    return line->moves->size / sizeof(lf_move);
}

static lf_move move_at(const go_line *line, size_t index) {
    lf_move move;
    memcpy(&move, line->moves->bytes + index * sizeof move, sizeof move);
    return move;
}

lf_status go_line_play(go_line *line, lf_move move, lf_error *error) {
    static const char *const reasons[] = {
        [LF_OFF_BOARD] = "that point is not on the board",
        [LF_OCCUPIED] = "there is a stone there already",
        [LF_SUICIDE] = "the stone would have no liberty, and takes nothing",
        [LF_KO] = "a lone stone that has just taken one cannot be taken back at once",
        [LF_SUPERKO] = "the board would repeat"};
    if (!message_append(line->moves, &move, sizeof move)) return message_status(line->moves, error);
    lf_verdict verdict = LF_LEGAL;
    lf_status status = lf_game_play(line->game, move, &verdict, error);
    if (status == LF_OK && verdict != LF_LEGAL)
        status =
            program_fail(error, LF_ERROR_INPUT, "(%" PRId64 ", %" PRId64 ") is illegal, %s: %s",
                         move.x, move.y, lf_verdict_name(verdict), reasons[verdict]);
    if (status != LF_OK) line->moves->size -= sizeof move;
    return status;
}

lf_status go_line_undo(go_line *line, lf_error *error) {
    if (go_line_length(line) == line->fixed_moves)
        return program_fail(error, LF_ERROR_INPUT, "there is no move to take back");
    lf_game *game = NULL;
    lf_status status = lf_game_create(&game, line->start, LF_SIMPLE_KO, error);
    lf_verdict verdict;
    for (size_t i = 0; status == LF_OK && i + 1 < go_line_length(line); i++)
        status = lf_game_play(game, move_at(line, i), &verdict, error);
    lf_game_free(status == LF_OK ? line->game : game);
    TRY(status);
    line->game = game;
    line->moves->size -= sizeof(lf_move);
    return LF_OK;
}

bool go_line_last_move(const go_line *line, lf_move *move) {
    if (go_line_length(line) == 0) return false;
    *move = move_at(line, go_line_length(line) - 1);
    return true;
}

lf_point go_line_turn(const go_line *line) {
    return go_line_length(line) > 0 ? lf_game_turn(line->game) : line->first_turn;
}

uint64_t go_line_captured(const go_line *line, lf_point colour) {
    return line->captured[colour == LF_WHITE] + lf_game_captured(line->game, colour);
}
