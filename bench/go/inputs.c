#include "inputs.h"

const char *shape_name(int shape) {
    static const char *const names[] = {"random", "spiral", "comb", "checkerboard", "giant", NULL};
    return names[shape];
}

static uint64_t mix(uint64_t seed, uint64_t index) {
    uint64_t z = (seed * 0xd1342543de82ef95 + index + 1) * 0x9e3779b97f4a7c15;
    z = (z ^ z >> 32) * 0xd6e8feb86659fd93;
    z = (z ^ z >> 32) * 0xd6e8feb86659fd93;
    return z ^ z >> 32;
}

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

/* Rings of alternating colours, each cut just below its top left corner and led into the next. */
static lf_point spiral_point(int64_t width, int64_t height, int64_t x, int64_t y) {
    int64_t ring = least(least(x, y), least(width - 1 - x, height - 1 - y));
    bool at_cut = x == ring && y == ring + 1;
    return (ring % 2 == 0) != at_cut ? LF_POINT_BLACK : LF_POINT_WHITE;
}

lf_point shape_point(board_shape shape, int64_t width, int64_t height, uint64_t seed, int64_t x,
                     int64_t y) {
    uint64_t chance = mix(seed, (uint64_t)(y * width + x));
    switch (shape) {
    case SPIRAL: return spiral_point(width, height, x, y);
    case COMB:
        return y == height - 1 || (y > 0 && x % 2 == 0) ? LF_POINT_BLACK
               : x % 4 == 1 || y == 0                   ? LF_POINT_WHITE
                                                        : LF_POINT_EMPTY;
    case CHECKERBOARD: return (x + y) % 2 ? LF_POINT_WHITE : LF_POINT_BLACK;
    case GIANT: return x % 2 && y % 2 && chance % 2 ? LF_POINT_EMPTY : LF_POINT_BLACK;
    default: return (lf_point)(chance % 3);
    }
}

static lf_move propose(const lf_goban *start, lf_move last, uint64_t chance) {
    int64_t reach = chance % 8 < 6 && last.x != LF_PASS ? 1 + (int64_t)(chance % 8) / 3 : 0;
    int64_t across = (int64_t)(chance >> 8 & 0xffffff);
    int64_t down = (int64_t)(chance >> 32);
    if (reach == 0)
        return (lf_move){last.colour, across % lf_goban_width(start),
                         down % lf_goban_height(start)};
    return (lf_move){last.colour, last.x - reach + across % (2 * reach + 1),
                     last.y - reach + down % (2 * reach + 1)};
}

static lf_status play_one(lf_game *game, const lf_goban *start, uint64_t seed, lf_move *move,
                          lf_error *error) {
    enum { TRIES = 40 };
    lf_move last = {lf_game_turn(game), move->x, move->y};
    lf_verdict verdict = LF_VERDICT_OCCUPIED;
    lf_status status = LF_OK;
    for (uint64_t i = 0; status == LF_OK && verdict != LF_VERDICT_LEGAL; i++) {
        *move = i < TRIES ? propose(start, last, mix(seed, i))
                          : (lf_move){last.colour, LF_PASS, LF_PASS};
        if (i >= TRIES || move->x >= 0) status = lf_game_play(game, *move, &verdict, error);
    }
    return status;
}

lf_status play_random_game(const lf_goban *start, uint64_t seed, int count, lf_move *moves,
                           uint8_t *points, lf_error *error) {
    lf_game *game = NULL;
    lf_status status = lf_game_create(&game, start, LF_KO_RULE_SIMPLE, error);
    lf_move move = {LF_POINT_BLACK, LF_PASS, LF_PASS};
    for (int i = 0; i < count && status == LF_OK; i++) {
        status = play_one(game, start, mix(seed, (uint64_t)i), &move, error);
        if (moves) moves[i] = move;
    }
    lf_goban *goban = NULL;
    if (status == LF_OK && points) status = lf_game_goban(game, &goban, error);
    if (goban) lf_goban_read_points(goban, points);
    lf_game_free(game);
    return status;
}
