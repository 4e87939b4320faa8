/* The area score of one game. */
#include "core/error.h"
#include "go/play/game.h"

/* Marks the empty region at `at` as seen. Returns its size, and the colours that it reaches. */
static uint32_t fill_region(lf_board *board, uint32_t at, unsigned *colours) {
    const uint32_t steps[4] = {-(uint32_t)board->stride, UINT32_MAX, 1, (uint32_t)board->stride};
    uint32_t count = 0;
    board->found[count++] = at;
    board->cells[at] |= LF_SEEN;
    for (uint32_t done = 0; done < count; done++) {
        for (int i = 0; i < 4; i++) {
            uint32_t next = board->found[done] + steps[i];
            lf_point point = lf_board_point(board, next);
            if (point != LF_POINT_OUT) *colours |= point;
            if (point != LF_POINT_EMPTY || board->cells[next] & LF_SEEN) continue;
            board->cells[next] |= LF_SEEN;
            board->found[count++] = next;
        }
    }
    return count;
}

lf_status lf_check_komi(double komi, lf_error *error) {
    if (komi >= -LF_MAX_KOMI && komi <= LF_MAX_KOMI) return LF_OK;
    return LF_FAIL(error, LF_ERROR_ARGUMENT, "komi must be a number from -10^9 to 10^9");
}

double lf_game_score(lf_game *game, double komi) {
    lf_board *board = &game->board;
    uint32_t end = lf_board_index(board, 0, board->height);
    int64_t areas[4] = {0};
    for (uint32_t at = 0; at < end; at++) {
        unsigned colours = lf_board_point(board, at);
        if (board->cells[at] & LF_SEEN) continue;
        int64_t points = colours == LF_POINT_EMPTY ? fill_region(board, at, &colours) : 1;
        areas[colours] += points;
    }
    for (uint32_t at = 0; at < end; at++)
        board->cells[at] &= (uint8_t)~LF_SEEN;
    return (double)(areas[LF_POINT_BLACK] - areas[LF_POINT_WHITE]) - komi;
}
