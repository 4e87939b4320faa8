#include "go_line.h"

#include <inttypes.h>
#include <string.h>

/* The game's board, the bulk pass and the gobans. */
enum { BYTES_A_POINT = 24, GAME_BYTES_A_POINT = 5 };

void go_line_free(go_line *line) {
    lf_game_free(line->game);
    lf_game_free(line->start);
    message_free(line->moves);
    quota_hold(line->allowed, &line->memory_held, 0, NULL);
    *line = (go_line){.allowed = line->allowed};
}

lf_status go_line_check_size(const go_line *line, int64_t width, int64_t height, lf_error *error) {
    LF_TRY(quota_check_cells(line->allowed, width, height, error));
    uint64_t held = 0;
    LF_TRY(quota_hold(line->allowed, &held, (double)width * (double)height * BYTES_A_POINT, error));
    return quota_hold(line->allowed, &held, 0, error);
}

lf_status go_line_begin(go_line *line, lf_game *start, double points, lf_error *error) {
    go_line made = {.allowed = line->allowed,
                    .start = start,
                    .moves = message_new(line->allowed),
                    .last_before = {LF_POINT_BLACK, LF_PASS, LF_PASS}};
    lf_status status = message_status(made.moves, error);
    if (status == LF_OK)
        status = quota_hold(made.allowed, &made.memory_held, points * BYTES_A_POINT, error);
    if (status == LF_OK) status = lf_game_copy(&made.game, start, error);
    go_line_free(status == LF_OK ? line : &made);
    if (status == LF_OK) *line = made;
    return status;
}

lf_status go_line_keep_start(go_line *kept, const go_line *line, lf_error *error) {
    go_line made = {.allowed = line->allowed};
    lf_status status =
        quota_hold(made.allowed, &made.memory_held,
                   (double)line->memory_held / BYTES_A_POINT * GAME_BYTES_A_POINT, error);
    if (status == LF_OK) status = lf_game_copy(&made.game, line->start, error);
    go_line_free(status == LF_OK ? kept : &made);
    if (status == LF_OK) *kept = made;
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

lf_status go_line_play(go_line *line, lf_move move, lf_verdict *verdict, lf_error *error) {
    static const char *const reasons[] = {
        [LF_VERDICT_OFF_BOARD] = "that point is not on the board",
        [LF_VERDICT_OCCUPIED] = "there is a stone there already",
        [LF_VERDICT_SUICIDE] = "the stone would have no liberty, and takes nothing",
        [LF_VERDICT_KO] = "a lone stone that has just taken one cannot be taken back at once",
        [LF_VERDICT_SUPERKO] = "the board would repeat"};
    if (message_append(line->moves, &move, sizeof move) != LF_OK)
        return message_status(line->moves, error);
    lf_status status = lf_game_play(line->game, move, verdict, error);
    if (status == LF_OK && *verdict != LF_VERDICT_LEGAL)
        status = LF_FAIL(error, LF_ERROR_INPUT, "(%" PRId64 ", %" PRId64 ") is illegal, %s: %s",
                         move.x, move.y, lf_verdict_name(*verdict), reasons[*verdict]);
    if (status != LF_OK) line->moves->size -= sizeof move;
    return status;
}

lf_status go_line_set(go_line *line, lf_move stone, lf_error *error) {
    lf_game *game = NULL;
    LF_TRY(lf_game_copy(&game, line->game, error));
    lf_status status = lf_game_set_point(game, stone.x, stone.y, stone.colour, error);
    if (status != LF_OK) lf_game_free(game);
    LF_TRY(status);
    return go_line_begin(line, game, (double)line->memory_held / BYTES_A_POINT, error);
}

lf_status go_line_undo(go_line *line, lf_error *error) {
    if (go_line_length(line) == 0)
        return LF_FAIL(error, LF_ERROR_INPUT, "there is no move to take back");
    lf_game *game = NULL;
    lf_status status = lf_game_copy(&game, line->start, error);
    lf_verdict verdict;
    for (size_t i = 0; status == LF_OK && i + 1 < go_line_length(line); i++)
        status = lf_game_play(game, move_at(line, i), &verdict, error);
    lf_game_free(status == LF_OK ? line->game : game);
    LF_TRY(status);
    line->game = game;
    line->moves->size -= sizeof(lf_move);
    return LF_OK;
}

lf_move go_line_last_move(const go_line *line) {
    return go_line_length(line) ? move_at(line, go_line_length(line) - 1) : line->last_before;
}
