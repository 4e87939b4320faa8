#include "naive_go.h"

#include <string.h>

#include "reference/go_groups.h"

typedef uint64_t group_memory[NAIVE_POINTS * LF_REFERENCE_POINT_BYTES / 8];

static int remove_taken(const naive_game *game, uint8_t *points, lf_point colour) {
    group_memory memory;
    lf_reference_board board = lf_reference_board_in(memory, points, game->width, game->height);
    lf_reference_groups(&board);
    int removed = 0;
    for (int i = 0; i < game->width * game->height; i++) {
        if (points[i] != colour || board.groups[board.group_at[i]].liberties > 0) continue;
        points[i] = LF_POINT_EMPTY;
        removed++;
    }
    return removed;
}

lf_verdict naive_play(naive_game *game, lf_move move) {
    size_t points = (size_t)game->width * (size_t)game->height;
    uint8_t *next = memcpy(game->boards[game->count], naive_now(game), points);
    if (move.x != LF_PASS) {
        uint8_t *point = &next[move.y * game->width + move.x];
        if (*point != LF_POINT_EMPTY) return LF_VERDICT_OCCUPIED;
        *point = (uint8_t)move.colour;
        int captured = remove_taken(game, next, (lf_point)(3 - move.colour));
        int lost = remove_taken(game, next, move.colour);
        if (lost == 1 || (lost > 1 && !game->allows_suicide)) return LF_VERDICT_SUICIDE;
        if (captured == 1 && game->count > 1 &&
            memcmp(next, game->boards[game->count - 2], points) == 0)
            return LF_VERDICT_KO;
        for (int i = 0; game->superko && i < game->count; i++)
            if (memcmp(next, game->boards[i], points) == 0) return LF_VERDICT_SUPERKO;
    }
    game->count++;
    return LF_VERDICT_LEGAL;
}

static lf_point point_at(naive_game *game, int64_t x, int64_t y) {
    bool is_inside = x >= 0 && y >= 0 && x < game->width && y < game->height;
    return is_inside ? naive_now(game)[y * game->width + x] : LF_POINT_OUT;
}

bool naive_is_eye(naive_game *game, lf_move move) {
    int faults = 0;
    bool is_at_edge = false;
    for (int i = 0; i < 9; i++) {
        lf_point near = point_at(game, move.x + i % 3 - 1, move.y + i / 3 - 1);
        is_at_edge |= near == LF_POINT_OUT;
        if (i % 2 == 0)
            faults += near == 3 - move.colour;
        else if (near != move.colour && near != LF_POINT_OUT)
            return false;
    }
    return faults + is_at_edge < 2;
}

int naive_area(naive_game *game, int8_t *owners) {
    int points = game->width * game->height;
    const uint8_t *stones = naive_now(game);
    uint8_t reaches[NAIVE_POINTS];
    memcpy(reaches, stones, sizeof reaches);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (int i = 0; i < points * 4; i++) {
            int x = i / 4 % game->width + (i % 4 == 0) - (i % 4 == 1);
            int y = i / 4 / game->width + (i % 4 == 2) - (i % 4 == 3);
            if (stones[i / 4] != LF_POINT_EMPTY || point_at(game, x, y) == LF_POINT_OUT) continue;
            has_grown |= reaches[y * game->width + x] & ~reaches[i / 4];
            reaches[i / 4] |= reaches[y * game->width + x];
        }
    }
    int lead = 0;
    for (int i = 0; i < points; i++) {
        owners[i] = (int8_t)((reaches[i] == LF_POINT_BLACK) - (reaches[i] == LF_POINT_WHITE));
        lead += owners[i];
    }
    return lead;
}

void naive_planes(naive_game *game, lf_point mover, int history, uint8_t *planes) {
    int points = game->width * game->height;
    group_memory memory;
    lf_reference_board board =
        lf_reference_board_in(memory, naive_now(game), game->width, game->height);
    lf_reference_groups(&board);
    for (int i = 0; i < points; i++) {
        uint64_t liberties = board.group_at[i] < 0 ? 0 : board.groups[board.group_at[i]].liberties;
        planes[2 * points + i] = liberties == 1;
        planes[3 * points + i] = liberties == 2;
        planes[4 * points + i] = liberties > 2;
        planes[5 * points + i] = 0;
        for (int back = 0; back <= history; back++) {
            int stone = back < game->count ? game->boards[game->count - 1 - back][i] : 0;
            int first = back ? 4 + 2 * back : 0;
            planes[first * points + i] = stone == (int)mover;
            planes[(first + 1) * points + i] = stone == 3 - (int)mover;
        }
    }
}
