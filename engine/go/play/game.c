/* The rules of play. */
#include "go/play/game.h"

#include <stdlib.h>

#include "core/settings.h"

enum { POINTS_BETWEEN_REPORTS = 1 << 22 };

const char *lf_verdict_name(lf_verdict verdict) {
    static const char *const names[] = {[LF_VERDICT_LEGAL] = "legal",
                                        [LF_VERDICT_OFF_BOARD] = "off board",
                                        [LF_VERDICT_OCCUPIED] = "occupied",
                                        [LF_VERDICT_SUICIDE] = "suicide",
                                        [LF_VERDICT_KO] = "ko",
                                        [LF_VERDICT_SUPERKO] = "superko"};
    return (size_t)verdict < LF_COUNT(names) ? names[verdict] : NULL;
}

void lf_game_init(lf_game *game, lf_job *job, bool superko) {
    *game = (lf_game){.job = job, .superko = superko, .goban.job = job};
}

void lf_game_release(lf_game *game) {
    lf_board_free(&game->board, &game->job->budget);
    lf_history_free(&game->history, &game->job->budget);
    lf_list_free(&game->turns, &game->job->budget);
    lf_goban_release(&game->goban);
}

lf_status lf_game_reset(lf_game *game, int64_t width, int64_t height, lf_error *error) {
    game->state = (lf_game_state){.turn = LF_POINT_BLACK};
    game->turns.count = 0;
    lf_history_rewind(&game->history, 0);
    return lf_board_reset(&game->board, width, height, &game->job->budget, error);
}

lf_game_mark lf_game_mark_now(const lf_game *game) {
    return (lf_game_mark){game->state, game->board.log.count, game->history.positions.count,
                          game->turns.count};
}

void lf_game_rewind(lf_game *game, const lf_game_mark *mark) {
    game->state = mark->state;
    game->turns.count = mark->turns;
    lf_board_rewind(&game->board, mark->changes);
    lf_history_rewind(&game->history, mark->positions);
}

lf_status lf_game_set_point(lf_game *game, int64_t x, int64_t y, lf_point point, lf_error *error) {
    lf_board *board = &game->board;
    LF_TRY(lf_check_point(board->width, board->height, x, y, point, error));
    uint32_t at = lf_board_index(board, x, y);
    if (lf_board_point(board, at) == point) return LF_OK;
    LF_TRY(lf_board_reserve(board, 1, &game->job->budget, error));
    lf_board_change(board, at, lf_board_point(board, at), point);
    game->state.ko = 0;
    return LF_OK;
}

/* Removes the group at `at` if it is of this colour and has no liberty, and adds to *removed. */
static inline lf_status remove_if_taken(lf_game *game, uint32_t at, lf_point colour,
                                        uint32_t *removed, lf_error *error) {
    lf_board *board = &game->board;
    if (board->cells[at] != colour << LF_STONE_SHIFT) return LF_OK;
    uint32_t count = lf_board_find_taken(board, at);
    if (count == 0) return LF_OK;
    LF_TRY(lf_board_reserve(board, count, &game->job->budget, error));
    for (uint32_t i = 0; i < count; i++)
        lf_board_change(board, board->found[i], colour, LF_POINT_EMPTY);
    game->state.captured[colour - LF_POINT_BLACK] += count;
    *removed += count;
    return LF_OK;
}

/* Whether the stone is alone, with one liberty. */
static bool is_lone_in_atari(const lf_board *board, uint32_t at, lf_point colour) {
    uint32_t stride = (uint32_t)board->stride;
    return (board->cells[at] & LF_EMPTIES) == 1 && lf_board_point(board, at - stride) != colour &&
           lf_board_point(board, at - 1) != colour && lf_board_point(board, at + 1) != colour &&
           lf_board_point(board, at + stride) != colour;
}

/* What follows from the stone just put at `at`. */
static lf_status resolve(lf_game *game, uint32_t at, bool on_ko_point, lf_verdict *verdict,
                         lf_error *error) {
    lf_board *board = &game->board;
    lf_point colour = lf_board_point(board, at);
    const uint32_t neighbours[4] = {at - (uint32_t)board->stride, at - 1, at + 1,
                                    at + (uint32_t)board->stride};
    unsigned suspects = 0;
    for (int i = 0; i < 4; i++)
        suspects |= (unsigned)(board->cells[neighbours[i]] == lf_opponent(colour) << LF_STONE_SHIFT)
                    << i;
    uint32_t captured = 0;
    uint32_t lost = 0;
    for (; suspects; suspects &= suspects - 1)
        LF_TRY(remove_if_taken(game, neighbours[__builtin_ctz(suspects)], lf_opponent(colour),
                               &captured, error));
    LF_TRY(remove_if_taken(game, at, colour, &lost, error));

    if (captured == 1 && is_lone_in_atari(board, at, colour))
        game->state.ko = LF_LIST_ITEMS(lf_change, &board->log)[board->log.count - 1].at;
    if (*verdict == LF_VERDICT_LEGAL && lost > 0) *verdict = LF_VERDICT_SUICIDE;
    if (on_ko_point && captured == 1) *verdict = LF_VERDICT_KO;
    return LF_OK;
}

static bool is_on_board(const lf_board *board, int64_t x, int64_t y) {
    return (uint64_t)x < (uint64_t)board->width && (uint64_t)y < (uint64_t)board->height;
}

static lf_status carry_out(lf_game *game, lf_move move, lf_verdict *verdict, lf_error *error) {
    lf_board *board = &game->board;
    lf_budget *budget = &game->job->budget;
    uint32_t barred = move.colour == game->state.turn ? game->state.ko : 0;
    game->state.turn = lf_opponent(move.colour);
    game->state.ko = 0;
    game->state.moves++;
    if (game->superko) LF_TRY(lf_history_add(&game->history, board, budget, error));
    if (!is_on_board(board, move.x, move.y)) {
        *verdict = move.x == LF_PASS && move.y == LF_PASS ? LF_VERDICT_LEGAL : LF_VERDICT_OFF_BOARD;
        return LF_OK;
    }

    uint32_t at = lf_board_index(board, move.x, move.y);
    lf_point before = lf_board_point(board, at);
    *verdict = before == LF_POINT_EMPTY ? LF_VERDICT_LEGAL : LF_VERDICT_OCCUPIED;
    LF_TRY(lf_board_reserve(board, 1, budget, error));
    lf_board_change(board, at, before, move.colour);
    LF_TRY(resolve(game, at, at == barred, verdict, error));
    if (game->superko && *verdict == LF_VERDICT_LEGAL && lf_history_holds(&game->history, board))
        *verdict = LF_VERDICT_SUPERKO;
    return LF_OK;
}

__attribute__((noinline)) static lf_status keep_turn(lf_game *game, lf_move move,
                                                     lf_verdict *verdict, lf_error *error) {
    lf_game_mark before = lf_game_mark_now(game);
    lf_list *turns = &game->turns;
    LF_TRY(lf_list_reserve(turns, 1, sizeof(lf_turn), &game->job->budget, "the game", error));
    LF_TRY(carry_out(game, move, verdict, error));
    LF_LIST_ITEMS(lf_turn, turns)
    [turns->count++] =
        (lf_turn){before, game->board.log.count, (int32_t)move.x, (int32_t)move.y, move.colour};
    return LF_OK;
}

lf_status lf_game_force(lf_game *game, lf_move move, lf_verdict *verdict, lf_error *error) {
    return (game->keeps_turns ? keep_turn : carry_out)(game, move, verdict, error);
}

size_t lf_game_play_quiet(lf_game *game, const lf_event *events, size_t count) {
    if (game->superko || game->keeps_turns) return 0;
    /* A copy, which stores to its cells cannot alias, stays in registers. */
    lf_board board = game->board;
    size_t room = board.log.block.size / sizeof(lf_change) - board.log.count;
    if (count > room) count = room;
    size_t played = 0;
    for (; played < count; played++) {
        lf_event move = events[played];
        if (move.kind != LF_MOVE_EVENT || !is_on_board(&board, move.x, move.y) ||
            !lf_board_place_quietly(&board, lf_board_index(&board, move.x, move.y), move.point))
            break;
    }
    if (played == 0) return 0;
    game->board.log.count = board.log.count;
    game->state.turn = lf_opponent(events[played - 1].point);
    game->state.ko = 0;
    game->state.moves += played;
    return played;
}

static lf_status check_mover(lf_point colour, lf_error *error) {
    if (colour == LF_POINT_BLACK || colour == LF_POINT_WHITE) return LF_OK;
    return LF_FAIL(error, LF_ERROR_ARGUMENT, "a move must be black's or white's");
}

lf_status lf_game_play(lf_game *game, lf_move move, lf_verdict *verdict, lf_error *error) {
    LF_TRY(check_mover(move.colour, error));
    lf_game_mark before = lf_game_mark_now(game);
    lf_status status = lf_game_force(game, move, verdict, error);
    if (status != LF_OK || *verdict != LF_VERDICT_LEGAL) lf_game_rewind(game, &before);
    return status;
}

bool lf_game_undo(lf_game *game) {
    if (game->turns.count == 0) return false;
    lf_game_rewind(game, &LF_LIST_ITEMS(lf_turn, &game->turns)[game->turns.count - 1].before);
    return true;
}

lf_point lf_game_point(const lf_game *game, int64_t x, int64_t y) {
    const lf_board *board = &game->board;
    return is_on_board(board, x, y) ? lf_board_point(board, lf_board_index(board, x, y))
                                    : LF_POINT_OUT;
}

static lf_status report_row(const lf_game *game, int32_t y, lf_error *error) {
    uint64_t width = (uint64_t)game->board.width;
    uint64_t done = (uint64_t)y * width;
    if (y == 0 || done % POINTS_BETWEEN_REPORTS >= width) return LF_OK;
    return lf_report_progress(&game->job->settings, LF_ACTIVITY_GO, done,
                              width * (uint64_t)game->board.height, error);
}

static lf_status try_move(lf_game *game, lf_move move, uint8_t *is_legal, lf_error *error) {
    uint8_t cell = game->board.cells[lf_board_index(&game->board, move.x, move.y)];
    bool is_empty = cell >> LF_STONE_SHIFT == LF_POINT_EMPTY;
    *is_legal = is_empty;
    if (!is_empty || (cell & LF_EMPTIES && !game->superko)) return LF_OK;
    lf_verdict verdict;
    LF_TRY(lf_game_play(game, move, &verdict, error));
    *is_legal = verdict == LF_VERDICT_LEGAL && lf_game_undo(game);
    return LF_OK;
}

lf_status lf_game_legal_moves(lf_game *game, lf_point colour, uint8_t *legal, lf_error *error) {
    LF_TRY(check_mover(colour, error));
    for (int32_t y = 0; y < game->board.height; y++) {
        LF_TRY(report_row(game, y, error));
        for (int32_t x = 0; x < game->board.width; x++)
            LF_TRY(try_move(game, (lf_move){colour, x, y}, legal++, error));
    }
    return LF_OK;
}

static lf_status copy_position(lf_game *game, const lf_goban *start, lf_error *error) {
    LF_TRY(lf_game_reset(game, lf_goban_width(start), lf_goban_height(start), error));
    lf_board *board = &game->board;
    for (int32_t y = 0; y < board->height; y++) {
        LF_TRY(report_row(game, y, error));
        for (int32_t x = 0; x < board->width; x++)
            lf_board_put(board, lf_board_index(board, x, y), LF_POINT_EMPTY,
                         lf_stone_at(start->planes, x, y));
    }
    return LF_OK;
}

lf_game *lf_game_new(const lf_job *job, bool superko) {
    lf_game *made = malloc(sizeof *made);
    if (!made) return NULL;
    lf_game_init(made, &made->own_job, superko);
    made->keeps_turns = true;
    made->own_job = *job;
    made->own_job.budget.used = 0;
    return made;
}

lf_status lf_game_keep_if_made(lf_game **game, lf_status status) {
    if (status != LF_OK) {
        lf_game_free(*game);
        *game = NULL;
    }
    return status;
}

lf_status lf_game_create(lf_game **game, const lf_goban *start, lf_ko_rule rule, lf_error *error) {
    *game = lf_game_new(start->job, rule == LF_KO_RULE_POSITIONAL);
    if (!*game) return LF_FAIL_NO_MEMORY(error);
    return lf_game_keep_if_made(game, copy_position(*game, start, error));
}

static lf_status copy_contents(lf_game *copy, const lf_game *game, lf_error *error) {
    const lf_board *board = &game->board;
    lf_budget *budget = &copy->job->budget;
    LF_TRY(lf_game_reset(copy, board->width, board->height, error));
    memcpy(copy->board.cells, board->cells, lf_board_index(board, 0, board->height + 1));
    copy->state = game->state;
    if (!game->superko && game->turns.count == 0) return LF_OK;
    LF_TRY(lf_list_copy(&copy->board.log, &board->log, sizeof(lf_change), budget, error));
    LF_TRY(lf_list_copy(&copy->turns, &game->turns, sizeof(lf_turn), budget, error));
    return lf_history_copy(&copy->history, &game->history, budget, error);
}

lf_status lf_game_copy(lf_game **copy, const lf_game *game, lf_error *error) {
    *copy = lf_game_new(game->job, game->superko);
    if (!*copy) return LF_FAIL_NO_MEMORY(error);
    return lf_game_keep_if_made(copy, copy_contents(*copy, game, error));
}

void lf_game_free(lf_game *game) {
    if (!game) return;
    lf_game_release(game);
    free(game);
}

lf_point lf_game_turn(const lf_game *game) {
    return game->state.turn;
}

uint64_t lf_game_captured(const lf_game *game, lf_point colour) {
    return colour == LF_POINT_BLACK || colour == LF_POINT_WHITE
               ? game->state.captured[colour - LF_POINT_BLACK]
               : 0;
}

bool lf_game_ko(const lf_game *game, lf_move *move) {
    int64_t at = game->state.ko;
    int64_t stride = game->board.stride;
    if (at) *move = (lf_move){game->state.turn, at % stride - 1, at / stride - 1};
    return at != 0;
}

lf_status lf_game_restore(lf_game *game, lf_move next, uint64_t captured_black,
                          uint64_t captured_white, lf_error *error) {
    bool has_ko = next.x != LF_PASS || next.y != LF_PASS;
    if ((next.colour != LF_POINT_BLACK && next.colour != LF_POINT_WHITE) ||
        (has_ko && !is_on_board(&game->board, next.x, next.y)))
        return LF_FAIL(error, LF_ERROR_ARGUMENT,
                       "the turn must be black's or white's, and a ko on the board");
    game->state.turn = next.colour;
    game->state.ko = has_ko ? lf_board_index(&game->board, next.x, next.y) : 0;
    game->state.captured[0] = captured_black;
    game->state.captured[1] = captured_white;
    return LF_OK;
}

lf_status lf_game_goban(lf_game *game, lf_goban **goban, lf_error *error) {
    const lf_board *board = &game->board;
    *goban = NULL;
    LF_TRY(lf_goban_reset(&game->goban, board->width, board->height, error));
    for (int32_t y = 0; y < board->height; y++) {
        LF_TRY(report_row(game, y, error));
        uint64_t *black = lf_plane_row(&game->goban.planes[0], y);
        uint64_t *white = lf_plane_row(&game->goban.planes[1], y);
        for (int32_t x = 0; x < board->width; x++) {
            uint64_t point = lf_board_point(board, lf_board_index(board, x, y));
            black[x / 64] |= (point & 1) << (x % 64);
            white[x / 64] |= (point >> 1) << (x % 64);
        }
    }
    *goban = &game->goban;
    return LF_OK;
}
