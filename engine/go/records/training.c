#include "go/records/training.h"

#include "core/bits.h"
#include "go/records/sgf.h"

enum { MOST_POINTS = LF_MOST_SGF_SIDE * LF_MOST_SGF_SIDE, MOST_WORDS = MOST_POINTS / 64 + 1 };
enum { MOST_CELLS = (LF_MOST_SGF_SIDE + 2) * (LF_MOST_SGF_SIDE + 1) + 1 };
enum { ENOUGH_LIBERTIES = 3 };

/* A bit a point, as numpy.packbits() orders them. */
typedef union plane {
    uint8_t bytes[MOST_WORDS * 8];
    uint64_t words[MOST_WORDS];
} plane;

struct lf_trainer {
    int width, height, points;
    uint64_t rewinds; /* of the board, */
    size_t changes;   /* and the length of its log, when the planes were last right */
    plane stones[2];
    plane short_of_liberties[2]; /* with one, and with two; in both with none */
    uint16_t point_of[MOST_CELLS];
    uint8_t places[MOST_POINTS][2]; /* x and y */

    uint64_t search, met_in[MOST_CELLS];
    uint16_t found[MOST_POINTS + 1];
};

lf_status lf_trainer_in(lf_block *memory, lf_budget *budget, lf_trainer **trainer,
                        lf_error *error) {
    lf_status status = lf_block_reserve(memory, sizeof **trainer, budget, "training planes", error);
    *trainer = memory->data;
    return status;
}

static void put(plane *bits, unsigned point, bool is_set) {
    unsigned mask = 0x80U >> point % 8;
    bits->bytes[point / 8] = (uint8_t)((bits->bytes[point / 8] & ~mask) | (is_set ? mask : 0));
}

static void put_stone(plane stones[2], unsigned point, lf_point stone) {
    put(&stones[0], point, stone == LF_POINT_BLACK);
    put(&stones[1], point, stone == LF_POINT_WHITE);
}

static void put_liberties(lf_trainer *trainer, uint32_t at, int liberties) {
    put(&trainer->short_of_liberties[0], trainer->point_of[at], liberties <= 1);
    put(&trainer->short_of_liberties[1], trainer->point_of[at], liberties == 2 || liberties == 0);
}

static bool is_marked(const lf_trainer *trainer, uint32_t at) {
    unsigned point = trainer->point_of[at];
    const plane *marks = trainer->short_of_liberties;
    return (marks[0].bytes[point / 8] | marks[1].bytes[point / 8]) << point % 8 & 0x80;
}

/* Stops at enough liberties. With fewer, `found` holds the whole group. */
static int count_liberties(lf_trainer *trainer, const lf_board *board, uint32_t at,
                           uint32_t *stones) {
    const uint32_t steps[4] = {-(uint32_t)board->stride, UINT32_MAX, 1, (uint32_t)board->stride};
    lf_point colour = lf_board_point(board, at);
    uint64_t search = trainer->met_in[at] = ++trainer->search;
    int liberties = 0;
    uint32_t count = 0;
    trainer->found[count++] = (uint16_t)at;
    for (uint32_t done = 0; done < count && liberties < ENOUGH_LIBERTIES; done++) {
        uint32_t stone = trainer->found[done];
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            uint32_t next = stone + steps[i];
            bool is_new = trainer->met_in[next] != search;
            trainer->met_in[next] = search;
            trainer->found[count] = (uint16_t)next;
            count += is_new & (lf_board_point(board, next) == colour);
            liberties += is_new & (lf_board_point(board, next) == LF_POINT_EMPTY);
        }
    }
    *stones = count;
    return liberties;
}

static void clear_marks(lf_trainer *trainer, const lf_board *board, uint32_t at) {
    const uint32_t steps[4] = {-(uint32_t)board->stride, UINT32_MAX, 1, (uint32_t)board->stride};
    uint32_t count = 0;
    put_liberties(trainer, trainer->found[count++] = (uint16_t)at, ENOUGH_LIBERTIES);
    for (uint32_t done = 0; done < count; done++) {
        for (int i = 0; i < 4; i++) {
            uint32_t next = trainer->found[done] + steps[i];
            if (lf_board_point(board, next) == lf_board_point(board, at) &&
                is_marked(trainer, next))
                put_liberties(trainer, trainer->found[count++] = (uint16_t)next, ENOUGH_LIBERTIES);
        }
    }
}

static void look_at_group(lf_trainer *trainer, const lf_board *board, uint32_t at) {
    lf_point colour = lf_board_point(board, at);
    if (colour == LF_POINT_EMPTY || colour == LF_POINT_OUT) return;
    int liberties = board->cells[at] & LF_EMPTIES;
    uint32_t stones = 0;
    if (liberties < ENOUGH_LIBERTIES) liberties = count_liberties(trainer, board, at, &stones);
    if (liberties < ENOUGH_LIBERTIES)
        for (uint32_t i = 0; i < stones; i++)
            put_liberties(trainer, trainer->found[i], liberties);
    else if (is_marked(trainer, at))
        clear_marks(trainer, board, at);
}

static void fit_to(lf_trainer *trainer, const lf_board *board) {
    int width = trainer->width = board->width;
    trainer->height = board->height;
    trainer->points = width * board->height;
    for (int point = 0; point < trainer->points; point++) {
        trainer->point_of[lf_board_index(board, point % width, point / width)] = (uint16_t)point;
        trainer->places[point][0] = (uint8_t)(point % width);
        trainer->places[point][1] = (uint8_t)(point / width);
    }
}

static unsigned image_of(const lf_trainer *trainer, int64_t point, int symmetry) {
    int x = trainer->places[point][symmetry / 4];
    int y = trainer->places[point][1 - symmetry / 4];
    return (unsigned)((symmetry & 2 ? trainer->height - 1 - y : y) * trainer->width +
                      (symmetry & 1 ? trainer->width - 1 - x : x));
}

static void start_afresh(lf_trainer *trainer, const lf_board *board) {
    if (trainer->width != board->width || trainer->height != board->height) fit_to(trainer, board);
    memset(trainer->stones, 0, sizeof trainer->stones);
    memset(trainer->short_of_liberties, 0, sizeof trainer->short_of_liberties);
    trainer->rewinds = board->rewinds;
    trainer->changes = board->log.count;
    for (uint32_t at = 0; at < lf_board_index(board, 0, board->height); at++) {
        lf_point stone = lf_board_point(board, at);
        if (stone == LF_POINT_EMPTY || stone == LF_POINT_OUT) continue;
        put_stone(trainer->stones, trainer->point_of[at], stone);
        if (!is_marked(trainer, at)) look_at_group(trainer, board, at);
    }
}

/* Every group whose liberties have changed has a stone at or beside a point that has. */
static void catch_up(lf_trainer *trainer, const lf_board *board) {
    if (trainer->rewinds != board->rewinds) start_afresh(trainer, board);
    const lf_change *log = LF_LIST_ITEMS(lf_change, &board->log);
    for (size_t i = trainer->changes; i < board->log.count; i++) {
        put_stone(trainer->stones, trainer->point_of[log[i].at], log[i].after);
        put_liberties(trainer, log[i].at, ENOUGH_LIBERTIES);
    }
    const uint32_t steps[5] = {0, -(uint32_t)board->stride, UINT32_MAX, 1, (uint32_t)board->stride};
    for (; trainer->changes < board->log.count; trainer->changes++)
        for (int i = 0; i < 5; i++)
            look_at_group(trainer, board, log[trainer->changes].at + steps[i]);
}

static const plane *turned(const lf_trainer *trainer, const plane *bits, int symmetry,
                           plane *room) {
    int words = trainer->points / 64 + 1;
    memset(room, 0, (size_t)words * 8);
    for (int i = 0; i < words; i++) {
        for (uint64_t left = lf_little_endian(bits->words[i]); left; left &= left - 1) {
            unsigned point = image_of(trainer, i * 64 + (__builtin_ctzll(left) ^ 7), symmetry);
            room->bytes[point / 8] |= (uint8_t)(0x80U >> point % 8);
        }
    }
    return room;
}

/* Returns the end of what it wrote. */
static uint8_t *write_plane(const lf_trainer *trainer, const plane *bits,
                            const lf_encoding *encoding, uint8_t *to) {
    plane room;
    if (encoding->symmetry) bits = turned(trainer, bits, encoding->symmetry, &room);
    size_t points = (size_t)trainer->points;
    if (encoding->packed) return (uint8_t *)memcpy(to, bits, (points + 7) / 8) + (points + 7) / 8;
    for (size_t i = 0; i < points / 8; i++) {
        uint64_t eight = bits->bytes[i] * UINT64_C(0x8040201008040201) >> 7 & UINT64_MAX / 0xff;
        memcpy(to + i * 8, &(uint64_t){lf_little_endian(eight)}, 8);
    }
    for (size_t i = points / 8 * 8; i < points; i++)
        to[i] = bits->bytes[i / 8] >> (7 - i % 8) & 1;
    return to + points;
}

static void write_history(const lf_trainer *trainer, const lf_game *game, bool is_white,
                          const lf_encoding *encoding, uint8_t *to) {
    plane stones[2] = {trainer->stones[0], trainer->stones[1]};
    const lf_change *log = LF_LIST_ITEMS(lf_change, &game->board.log);
    size_t changes = game->board.log.count;
    for (size_t back = 1; back <= (size_t)encoding->history; back++) {
        if (back == game->turns.count + 1) memset(stones, 0, sizeof stones);
        if (back <= game->turns.count)
            for (size_t then =
                     LF_LIST_ITEMS(lf_turn, &game->turns)[game->turns.count - back].before.changes;
                 changes > then; changes--)
                put_stone(stones, trainer->point_of[log[changes - 1].at], log[changes - 1].before);
        to = write_plane(trainer, &stones[is_white], encoding, to);
        to = write_plane(trainer, &stones[!is_white], encoding, to);
    }
}

int lf_trainer_encode(lf_trainer *trainer, const lf_game *game, lf_move move,
                      const lf_encoding *encoding, uint8_t *planes) {
    catch_up(trainer, &game->board);
    bool is_white = move.colour == LF_POINT_WHITE;
    const plane *marks = trainer->short_of_liberties;
    plane made[4];
    for (int i = 0; i <= trainer->points / 64; i++) {
        made[0].words[i] = marks[0].words[i] & ~marks[1].words[i];
        made[1].words[i] = marks[1].words[i] & ~marks[0].words[i];
        made[2].words[i] = (trainer->stones[0].words[i] | trainer->stones[1].words[i]) &
                           ~(marks[0].words[i] | marks[1].words[i]);
        made[3].words[i] = 0;
    }
    if (game->state.ko && game->state.turn == move.colour)
        put(&made[3], trainer->point_of[game->state.ko], true);
    planes = write_plane(trainer, &trainer->stones[is_white], encoding, planes);
    planes = write_plane(trainer, &trainer->stones[!is_white], encoding, planes);
    for (int i = 0; i < 4; i++)
        planes = write_plane(trainer, &made[i], encoding, planes);
    if (encoding->history > 0) write_history(trainer, game, is_white, encoding, planes);
    if (move.x == LF_PASS) return trainer->points;
    return (int)image_of(trainer, move.y * trainer->width + move.x, encoding->symmetry);
}
