#include "reference/go_groups.h"

lf_reference_board lf_reference_board_in(void *memory, const uint8_t *points, int64_t width,
                                         int64_t height) {
    int64_t count = width * height;
    int64_t *numbers = (int64_t *)((lf_group *)memory + count);
    return (lf_reference_board){
        width, height, points, numbers, memory, numbers + count, numbers + 2 * count};
}

static lf_group flood(const lf_reference_board *board, int64_t first, int64_t number) {
    static const int steps[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    lf_group group = {board->points[first], first % board->width, first / board->width, 0, 0};
    int64_t waiting = 0;
    board->waiting[waiting++] = first;
    board->seen_by[first] = number;

    while (waiting > 0) {
        int64_t stone = board->waiting[--waiting];
        board->group_at[stone] = number;
        group.stones++;
        for (int i = 0; i < 4; i++) {
            int64_t x = stone % board->width + steps[i][0];
            int64_t y = stone / board->width + steps[i][1];
            if (x < 0 || x >= board->width || y < 0 || y >= board->height) continue;
            int64_t next = y * board->width + x;
            if (board->seen_by[next] == number) continue;
            board->seen_by[next] = number;
            if (board->points[next] == LF_POINT_EMPTY) group.liberties++;
            if (board->points[next] == group.colour) board->waiting[waiting++] = next;
        }
    }
    return group;
}

int64_t lf_reference_groups(const lf_reference_board *board) {
    int64_t points = board->width * board->height;
    for (int64_t i = 0; i < points; i++)
        board->group_at[i] = board->seen_by[i] = -1;

    int64_t count = 0;
    for (int64_t i = 0; i < points; i++) {
        if (board->points[i] == LF_POINT_EMPTY || board->group_at[i] >= 0) continue;
        board->groups[count] = flood(board, i, count);
        count++;
    }
    return count;
}
