#include "go/play/board.h"

#include <inttypes.h>
#include <string.h>

#include "core/error.h"

static const int64_t MOST_POINTS = INT64_C(1) << 30;

static void fill_row(const lf_board *board, int32_t y) {
    uint8_t *row = board->cells + lf_board_index(board, 0, y);
    memset(row, 2 + (y > 0) + (y + 1 < board->height), (size_t)board->width);
    row[0]--;
    row[board->width - 1]--;
}

lf_status lf_board_reset(lf_board *board, int64_t width, int64_t height, lf_budget *budget,
                         lf_error *error) {
    if (height > MOST_POINTS / width)
        return LF_FAIL(error, LF_ERROR_ARGUMENT,
                       "a game takes at most 2^30 points, not %" PRId64 "x%" PRId64, width, height);
    size_t points = (size_t)(width * height);
    size_t cells = (size_t)((height + 2) * (width + 1) + 1);
    /* A search writes one entry past those that it keeps. */
    size_t found_bytes = (points + 1) * sizeof(uint32_t);
    LF_TRY(
        lf_block_reserve(&board->memory, (double)(found_bytes + cells), budget, "the game", error));

    board->width = (int32_t)width;
    board->height = (int32_t)height;
    board->stride = board->width + 1;
    board->found = board->memory.data;
    board->cells = (uint8_t *)board->memory.data + found_bytes;
    board->log.count = 0;
    board->rewinds++;
    memset(board->cells, LF_POINT_OUT << LF_STONE_SHIFT | 4, cells);
    for (int32_t y = 0; y < board->height; y++)
        fill_row(board, y);
    return LF_OK;
}

void lf_board_free(lf_board *board, lf_budget *budget) {
    lf_list_free(&board->log, budget);
    lf_block_free(&board->memory, budget);
}

void lf_board_rewind(lf_board *board, size_t length) {
    board->rewinds++;
    while (board->log.count > length) {
        lf_change change = LF_LIST_ITEMS(lf_change, &board->log)[--board->log.count];
        lf_board_put(board, change.at, change.after, change.before);
    }
}

bool lf_board_is_as_at(lf_board *board, size_t length) {
    const lf_change *log = LF_LIST_ITEMS(lf_change, &board->log);
    bool same = true;
    /* A point's first change since then tells what it was. */
    for (size_t i = length; i < board->log.count; i++) {
        uint8_t *cell = &board->cells[log[i].at];
        if (!(*cell & LF_SEEN)) same = same && *cell >> LF_STONE_SHIFT == log[i].before;
        *cell |= LF_SEEN;
    }
    for (size_t i = length; i < board->log.count; i++)
        board->cells[log[i].at] &= (uint8_t)~LF_SEEN;
    return same;
}

uint32_t lf_board_find_taken(lf_board *board, uint32_t at) {
    uint8_t *cells = board->cells;
    uint32_t *found = board->found;
    const uint32_t steps[4] = {-(uint32_t)board->stride, UINT32_MAX, 1, (uint32_t)board->stride};
    uint8_t smothered = cells[at] & (uint8_t)~LF_EMPTIES;
    bool breathes = cells[at] != smothered;
    uint32_t count = 0;
    found[count++] = at;
    cells[at] |= LF_SEEN;

    for (uint32_t done = 0; done < count && !breathes; done++) {
        uint32_t stone = found[done];
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            /* Without branches, which here would be a coin toss. */
            uint32_t next = stone + steps[i];
            uint8_t cell = cells[next];
            bool joins = cell == smothered;
            breathes |= (uint8_t)(cell - smothered - 1) < 4;
            found[count] = next;
            cells[next] = (uint8_t)(cell | joins * LF_SEEN);
            count += joins;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        cells[found[i]] &= (uint8_t)~LF_SEEN;
    return breathes ? 0 : count;
}
