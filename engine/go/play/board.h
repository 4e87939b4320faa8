/* The board that moves are played on: a byte a point, inside a border, with every change logged
 * so that it can be taken back.
 *
 * A byte also counts the point's empty neighbours. A stone that has one is safe, so for most moves
 * four comparisons show that nothing is captured, and a search is needed only to find the nearest
 * stone of the group that has one. */
#ifndef LF_GO_PLAY_BOARD_H
#define LF_GO_PLAY_BOARD_H

#include "core/list.h"
#include "lifefast/goban.h"

/* bit   7 6   5 4        3      2 1 0
 *       -     lf_point   seen   empty neighbours */
enum { LF_EMPTIES = 7, LF_SEEN = 8, LF_STONE_SHIFT = 4 };

typedef struct lf_change {
    uint32_t at;
    uint8_t before, after; /* lf_point */
} lf_change;

/* All zero to begin with. */
typedef struct lf_board {
    int32_t width, height;
    int32_t stride; /* one border column serves both sides */
    uint8_t *cells;
    uint32_t *found;  /* the stones of the last search */
    lf_list log;      /* of lf_change */
    uint64_t rewinds; /* how often the log has been cut back */
    lf_block memory;
} lf_board;

lf_status lf_board_reset(lf_board *board, int64_t width, int64_t height, lf_budget *budget,
                         lf_error *error);
void lf_board_free(lf_board *board, lf_budget *budget);

/* Takes back changes until the log has this length. */
void lf_board_rewind(lf_board *board, size_t length);

/* Whether the board is as it was when the log had this length. */
bool lf_board_is_as_at(lf_board *board, size_t length);

/* If the group at `at` has no liberty, lists it in `found` and returns its size; else 0. */
uint32_t lf_board_find_taken(lf_board *board, uint32_t at);

static inline uint32_t lf_board_index(const lf_board *board, int64_t x, int64_t y) {
    return (uint32_t)((y + 1) * board->stride + x + 1);
}

static inline lf_point lf_board_point(const lf_board *board, uint32_t at) {
    return (lf_point)(board->cells[at] >> LF_STONE_SHIFT);
}

/* Changes a point without logging it. A border cell starts at 4, so its count stays in range. */
static inline void lf_board_put(lf_board *board, uint32_t at, lf_point before, lf_point after) {
    uint8_t *cell = board->cells + at;
    ptrdiff_t stride = board->stride;
    int emptied = (after == LF_POINT_EMPTY) - (before == LF_POINT_EMPTY);
    cell[0] = (uint8_t)(cell[0] + ((int)after - (int)before) * (1 << LF_STONE_SHIFT));
    cell[-stride] = (uint8_t)(cell[-stride] + emptied);
    cell[-1] = (uint8_t)(cell[-1] + emptied);
    cell[1] = (uint8_t)(cell[1] + emptied);
    cell[stride] = (uint8_t)(cell[stride] + emptied);
}

/* The log must have room. */
static inline void lf_board_change(lf_board *board, uint32_t at, lf_point before, lf_point after) {
    LF_LIST_ITEMS(lf_change, &board->log)
    [board->log.count++] = (lf_change){at, (uint8_t)before, (uint8_t)after};
    lf_board_put(board, at, before, after);
}

/* lf_board_change() for the usual move: on an empty point, after which the new stone and its
 * opposing neighbours each still have an empty neighbour. False, with nothing done, for others. The
 * log must have room. */
static inline bool lf_board_place_quietly(lf_board *board, uint32_t at, lf_point colour) {
    uint8_t *cell = board->cells + at;
    ptrdiff_t stride = board->stride;
    uint8_t at_risk = (uint8_t)((LF_POINT_BLACK + LF_POINT_WHITE - colour) << LF_STONE_SHIFT | 1);
    uint8_t near[4] = {cell[-stride], cell[-1], cell[1], cell[stride]};
    if ((uint8_t)(cell[0] - 1) >= LF_EMPTIES || near[0] == at_risk || near[1] == at_risk ||
        near[2] == at_risk || near[3] == at_risk)
        return false;
    cell[0] |= (uint8_t)(colour << LF_STONE_SHIFT);
    cell[-stride] = (uint8_t)(near[0] - 1);
    cell[-1] = (uint8_t)(near[1] - 1);
    cell[1] = (uint8_t)(near[2] - 1);
    cell[stride] = (uint8_t)(near[3] - 1);
    LF_LIST_ITEMS(lf_change, &board->log)
    [board->log.count++] = (lf_change){at, LF_POINT_EMPTY, (uint8_t)colour};
    return true;
}

static inline lf_status lf_board_reserve(lf_board *board, size_t changes, lf_budget *budget,
                                         lf_error *error) {
    return lf_list_reserve(&board->log, changes, sizeof(lf_change), budget, "the game", error);
}

#endif
