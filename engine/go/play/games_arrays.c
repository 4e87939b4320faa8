/* What a batch of games looks like from outside: bytes and numbers. */
#include "go/play/game.h"
#include "go/play/games.h"
#include "lifefast/records.h"

enum { BYTES_ROOM = LF_MOST_GAMES_POINTS + 8 };
static const uint64_t WHITE_TO_MOVE = 0x9e3779b97f4a7c15;

static inline void spread_rows(const lf_games_shape *shape, const lf_go_word *board, int lane,
                               int row_bytes, uint8_t *restrict bytes) {
    int width = shape->rules.width;
    int words = shape->layout.words;
    for (int y = 0, word = 0, shift = 0; y < shape->rules.height; y++, bytes += width) {
        uint64_t row = board[word][lane] >> shift;
        for (int i = 0; i < row_bytes; i++)
            memcpy(bytes + 8 * i, &shape->bytes_of_bits[row >> 8 * i & 0xff], 8);
        if (++word == words) word = 0, shift += shape->layout.stride;
    }
}

void lf_board_bytes(const lf_games_shape *shape, const lf_go_word *board, int lane,
                    uint8_t *bytes) {
    switch ((shape->rules.width + 7) / 8) {
    case 1: spread_rows(shape, board, lane, 1, bytes); break;
    case 2: spread_rows(shape, board, lane, 2, bytes); break;
    case 3: spread_rows(shape, board, lane, 3, bytes); break;
    default: spread_rows(shape, board, lane, 4, bytes);
    }
}

double lf_area_score(const lf_games_shape *shape, const lf_go_word *areas, int lane) {
    int words = shape->layout.words;
    int lead = 0;
    for (int i = 0; i < words; i++)
        lead += __builtin_popcountll(areas[i][lane]) - __builtin_popcountll(areas[words + i][lane]);
    return lead - shape->rules.komi;
}

/* `may_overrun` says that the next game's are written after these, and by the same thread. */
static void read_legal(const lf_seat *seat, uint8_t *legal, bool may_overrun) {
    size_t points = (size_t)seat->shape->points;
    const lf_go_word *board = lf_board_of(seat, LF_LEGAL_POINTS);
    uint8_t bytes[BYTES_ROOM];
    if (lf_seat_is_done(seat)) {
        memset(legal, 0, points);
    } else if (may_overrun) {
        lf_board_bytes(seat->shape, board, seat->lane, legal);
    } else {
        lf_board_bytes(seat->shape, board, seat->lane, bytes);
        memcpy(legal, bytes, points);
    }
    legal[points] = 1;
}

static void read_points(const lf_seat *seat, uint8_t *points) {
    uint8_t black[BYTES_ROOM];
    uint8_t white[BYTES_ROOM];
    lf_board_bytes(seat->shape, lf_board_of(seat, LF_BLACK_STONES), seat->lane, black);
    lf_board_bytes(seat->shape, lf_board_of(seat, LF_WHITE_STONES), seat->lane, white);
    for (int i = 0, count = seat->shape->points; i < count; i++)
        // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): all are written.
        points[i] = (uint8_t)(black[i] * LF_POINT_BLACK + white[i] * LF_POINT_WHITE);
}

static void read_block(lf_games *games, int64_t block, void *context) {
    const lf_games_arrays *to = context;
    const lf_games_shape *shape = &games->shape;
    lf_go_word areas[2 * LF_MOST_GO_WORDS];
    if (to->scores) {
        memcpy(areas, lf_block_at(games, block)->boards,
               2 * (size_t)shape->layout.words * sizeof *areas);
        games->job.kernels->games.claim_areas(&shape->layout, areas);
    }
    for (int lane = 0; lane < lf_games_in_block(games, block); lane++) {
        int64_t game = block * LF_GO_LANES + lane;
        lf_seat seat = lf_seat_of(games, game);
        const lf_go_turns *turns = &seat.block->turns;
        if (to->legal)
            read_legal(&seat, to->legal + game * (shape->points + 1),
                       lane + 1 < lf_games_in_block(games, block) && shape->points >= 8);
        if (to->points) read_points(&seat, to->points + game * shape->points);
        if (to->to_move) to->to_move[game] = (uint8_t)lf_seat_turn(&seat);
        if (to->done) to->done[game] = lf_seat_is_done(&seat);
        if (to->move_counts) to->move_counts[game] = (int64_t)turns->moves[lane];
        if (to->hashes)
            to->hashes[game] = seat.block->hashes[lane] ^ (turns->is_whites[lane] & WHITE_TO_MOVE);
        if (to->scores) to->scores[game] = lf_area_score(shape, (const lf_go_word *)areas, lane);
    }
}

lf_status lf_games_read(lf_games *games, const lf_games_arrays *arrays, lf_error *error) {
    for (size_t i = 0; i < LF_COUNT(arrays->reserved); i++)
        if (arrays->reserved[i])
            return LF_FAIL(error, LF_ERROR_ARGUMENT, "the arrays' reserved words must be zero");
    bool has_boards = arrays->legal || arrays->points || arrays->scores;
    lf_games_work(games, 0, lf_block_count(games), has_boards ? 50 : 3, read_block, (void *)arrays);
    return LF_OK;
}

typedef struct planes_call {
    int history;
    uint8_t *planes;
} planes_call;

static void write_stones(const uint8_t *restrict points, int count, lf_point mover,
                         uint8_t *restrict planes) {
    uint8_t other = (uint8_t)lf_opponent(mover);
    for (int i = 0; i < count; i++) {
        planes[i] = points[i] == (uint8_t)mover;
        planes[count + i] = points[i] == other;
    }
}

static void write_liberties(const lf_games *games, const uint8_t *points,
                            uint8_t *restrict planes) {
    const lf_games_shape *shape = &games->shape;
    uint16_t liberties[LF_MOST_GAMES_POINTS];
    lf_batch batch = {1, shape->rules.width, shape->rules.height, points, NULL, liberties};
    games->job.kernels->group_boards(&shape->flat, &batch, 0, 1);
    for (int i = 0, count = shape->points; i < count; i++) {
        planes[i] = liberties[i] == 1;
        planes[count + i] = liberties[i] == 2;
        planes[2 * count + i] = liberties[i] > 2;
    }
}

/* Takes moves back in `points`, which has room for a pass. */
static void write_history(const lf_seat *seat, uint8_t *points, int history, uint8_t *planes) {
    int count = seat->shape->points;
    const lf_log_entry *entry = seat->log + seat->block->log_lengths[seat->lane];
    for (; history > 0 && entry > seat->log; history--, planes += 2 * count) {
        for (entry--; entry->is_removal; entry--)
            points[entry->point] = entry->colour;
        points[entry->point] = LF_POINT_EMPTY;
        write_stones(points, count, lf_seat_turn(seat), planes);
    }
    memset(planes, 0, 2 * (size_t)history * (size_t)count);
}

static void write_planes(lf_games *games, int64_t block, void *context) {
    const planes_call *call = context;
    int count = games->shape.points;
    for (int lane = 0; lane < lf_games_in_block(games, block); lane++) {
        int64_t game = block * LF_GO_LANES + lane;
        uint8_t *planes = call->planes + game * (LF_TRAINING_PLANES + 2 * call->history) * count;
        lf_seat seat = lf_seat_of(games, game);
        uint8_t points[BYTES_ROOM];
        lf_board_bytes(seat.shape, lf_board_of(&seat, LF_KO_POINT), lane, points);
        memcpy(planes + (LF_TRAINING_PLANES - 1) * count, points, (size_t)count);
        read_points(&seat, points);
        write_stones(points, count, lf_seat_turn(&seat), planes);
        write_liberties(games, points, planes + 2 * count);
        write_history(&seat, points, call->history, planes + LF_TRAINING_PLANES * count);
    }
}

lf_status lf_games_planes(lf_games *games, int history, uint8_t *planes, lf_error *error) {
    if (history < 0 || history > LF_MAX_HISTORY)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "the history must be from 0 to %d",
                       LF_MAX_HISTORY);
    lf_games_work(games, 0, lf_block_count(games), 5.0 * games->shape.points, write_planes,
                  &(planes_call){history, planes});
    return LF_OK;
}
