/* Lays a size of board out in words, and sets up the position that games start from. */
#include "go/groups/batch.h"
#include "go/play/game.h"
#include "go/play/games.h"

enum { MOST_MOVES = 65535 };

static lf_status check_rules(const lf_games_rules *rules, lf_error *error) {
    if (lf_min(rules->width, rules->height) < 2 ||
        lf_max(rules->width, rules->height) > LF_MAX_GAMES_SIDE)
        return LF_FAIL(error, LF_ERROR_ARGUMENT,
                       "games take boards of 2 to %d points a side, not %dx%d", LF_MAX_GAMES_SIDE,
                       rules->width, rules->height);
    LF_TRY(lf_check_komi(rules->komi, error));
    if (rules->ko != LF_KO_RULE_SIMPLE && rules->ko != LF_KO_RULE_POSITIONAL)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "there is no such ko rule");
    if (rules->max_moves < 0 || rules->max_moves > MOST_MOVES)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "a game can have at most %d moves", MOST_MOVES);
    for (size_t i = 0; i < LF_COUNT(rules->reserved); i++)
        if (rules->reserved[i])
            return LF_FAIL(error, LF_ERROR_ARGUMENT, "the rules' reserved words must be zero");
    const lf_board *start = rules->start ? &rules->start->board : NULL;
    if (start && (start->width != rules->width || start->height != rules->height))
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "the start is %dx%d, and not %dx%d", start->width,
                       start->height, rules->width, rules->height);
    return LF_OK;
}

static void lay_out(lf_games_shape *shape) {
    int width = shape->rules.width;
    int height = shape->rules.height;
    lf_go_layout *layout = &shape->layout;
    layout->stride = width + 1;
    layout->words = lf_go_words_for((int)lf_ceil_div(height, 64 / layout->stride));
    for (int point = 0; point < shape->points; point++) {
        int x = point % width;
        int y = point / width;
        int word = y % layout->words;
        int bit = y / layout->words * layout->stride + x;
        shape->place_of[point] = (uint16_t)(word * 64 + bit);
        shape->point_at[word * 64 + bit] = (uint16_t)point;
        layout->inside[word] |= UINT64_C(1) << bit;
        bool is_edge = x == 0 || y == 0 || x == width - 1 || y == height - 1;
        layout->edge[word] |= (uint64_t)is_edge << bit;
    }
    shape->place_of[shape->points] = LF_NO_PLACE;
    shape->point_at[LF_NO_PLACE] = (uint16_t)shape->points;
    for (int bits = 0; bits < 256; bits++)
        for (int i = 0; i < 8; i++)
            ((uint8_t *)&shape->bytes_of_bits[bits])[i] = bits >> i & 1;
}

static void mark(const lf_games_shape *shape, lf_games_block *block, int board, int64_t point) {
    int place = shape->place_of[point];
    block->boards[board * shape->layout.words + place / 64][0] |= UINT64_C(1) << place % 64;
}

static void copy_start(const lf_games_shape *shape, const lf_game *start, lf_games_block *block) {
    int width = shape->rules.width;
    for (int point = 0; point < shape->points; point++) {
        lf_point colour = lf_game_point(start, point % width, point / width);
        if (colour == LF_POINT_EMPTY) continue;
        mark(shape, block, colour == LF_POINT_BLACK ? LF_BLACK_STONES : LF_WHITE_STONES, point);
        block->hashes[0] ^= lf_stone_key(point, colour);
    }
    block->turns.is_whites[0] = lf_game_turn(start) == LF_POINT_WHITE ? UINT64_MAX : 0;
    lf_move ko;
    if (lf_game_ko(start, &ko)) mark(shape, block, LF_KO_POINT, ko.y * width + ko.x);
}

static lf_status check_liberties(const lf_games_shape *shape, const lf_game *start,
                                 const lf_kernels *kernels, lf_error *error) {
    int width = shape->rules.width;
    uint8_t points[LF_MOST_GAMES_POINTS];
    uint16_t liberties[LF_MOST_GAMES_POINTS];
    for (int i = 0; i < shape->points; i++)
        points[i] = (uint8_t)lf_game_point(start, i % width, i / width);
    lf_batch batch = {1, width, shape->rules.height, points, NULL, liberties};
    kernels->group_boards(&shape->flat, &batch, 0, 1);
    for (int i = 0; i < shape->points; i++)
        if (points[i] != LF_POINT_EMPTY && liberties[i] == 0)
            return LF_FAIL(error, LF_ERROR_INPUT,
                           "no game can go on from here: the group at (%d, %d) has no liberty",
                           i % width, i / width);
    return LF_OK;
}

lf_status lf_games_shape_init(lf_games_shape *shape, const lf_games_rules *rules,
                              const lf_kernels *kernels, lf_error *error) {
    LF_TRY(check_rules(rules, error));
    *shape = (lf_games_shape){*rules, rules->width * rules->height};
    shape->rules.start = NULL;
    shape->layout.allows_suicide = rules->allows_suicide;
    size_t moves = (size_t)(rules->max_moves ? rules->max_moves : 2 * shape->points);
    shape->layout.most_moves = moves;
    lay_out(shape);
    lf_flat_shape(&shape->flat, rules->width, rules->height);
    shape->block_words = LF_HEADER_WORDS + LF_GO_BOARDS * shape->layout.words;
    /* Each stone is removed once at most. */
    shape->log_room = 2 * moves + (size_t)shape->points;
    if (rules->ko == LF_KO_RULE_POSITIONAL) shape->past_room = 2 * (moves + 1);

    lf_games_block block = {0};
    if (rules->start) {
        LF_TRY(check_liberties(shape, rules->start, kernels, error));
        copy_start(shape, rules->start, &block);
    }
    kernels->games.prepare(&shape->layout, block.boards, &block.turns);
    for (int i = 0; i < shape->block_words; i++)
        shape->start[i] = lf_words_of(&block)[i][0];
    return LF_OK;
}
