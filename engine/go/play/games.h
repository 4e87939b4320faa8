/* Games lie in blocks of eight, in the layout of kernels/go/play.h. Each also has a log of its
 * moves and captures, from which its earlier positions and its record are made. */
#ifndef LF_GO_PLAY_GAMES_H
#define LF_GO_PLAY_GAMES_H

#include "core/bits.h"
#include "core/error.h"
#include "kernels/job.h"
#include "lifefast/games.h"

enum { LF_MOST_GAMES_POINTS = LF_MAX_GAMES_SIDE * LF_MAX_GAMES_SIDE };

typedef struct lf_games_block {
    lf_go_turns turns;
    lf_go_word hashes; /* of the stones alone */
    lf_go_word log_lengths;
    lf_go_word boards[LF_GO_BOARDS * LF_MOST_GO_WORDS]; /* a smaller board's block ends early */
} lf_games_block;

enum { LF_HEADER_WORDS = offsetof(lf_games_block, boards) / sizeof(lf_go_word) };

/* A game's words, whatever they mean. */
static inline lf_go_word *lf_words_of(lf_games_block *block) {
    return (lf_go_word *)block;
}

/* A move, or a stone that the move before it removed. A suicide's own stone is among those. */
typedef struct lf_log_entry {
    uint16_t point : 10;
    uint16_t colour : 2;
    uint16_t is_removal : 1;
} lf_log_entry;

/* What games of one kind share. */
typedef struct lf_games_shape {
    lf_games_rules rules;
    int points;
    lf_go_layout layout;
    lf_go_flat flat;
    uint16_t place_of[LF_MOST_GAMES_POINTS + 1], point_at[LF_NO_PLACE + 1];
    uint64_t bytes_of_bits[256];
    int block_words;
    size_t log_room, past_room; /* for each game; the second is 0 under simple ko */
    uint64_t start[LF_HEADER_WORDS + LF_GO_BOARDS * LF_MOST_GO_WORDS];
} lf_games_shape;

struct lf_games {
    lf_job job;
    lf_games_shape shape;
    int64_t count;
    lf_block blocks, logs, pasts;
};

/* One game, wherever it lies. */
typedef struct lf_seat {
    const lf_games_shape *shape;
    lf_games_block *block;
    int lane;
    lf_log_entry *log;
    uint64_t *past; /* see superko.c */
} lf_seat;

lf_status lf_games_shape_init(lf_games_shape *shape, const lf_games_rules *rules,
                              const lf_kernels *kernels, lf_error *error);

/* Calls `work` for each block of [first, end), on the threads that such work is worth. */
typedef void lf_block_work(lf_games *games, int64_t block, void *context);
void lf_games_work(lf_games *games, int64_t first, int64_t end, double nanoseconds_a_game,
                   lf_block_work *work, void *context);

/* Plays legal moves in the games of one block, by their places. A seat without a log keeps none. */
void lf_games_advance(const lf_kernels *kernels, const lf_seat seats[LF_GO_LANES], int count,
                      uint64_t places[LF_GO_LANES]);

/* Notes the position, and takes the moves that would repeat one out of the legal points. */
void lf_forbid_repeats(const lf_seat *seat);

bool lf_is_forbidden_suicide(const lf_seat *seat, int place);

/* A byte for each point. It may write 8 more. */
void lf_board_bytes(const lf_games_shape *shape, const lf_go_word *board, int lane, uint8_t *bytes);

/* Of the two boards that the kernel's claim_areas() has made. */
double lf_area_score(const lf_games_shape *shape, const lf_go_word *areas, int lane);

static inline int64_t lf_block_count(const lf_games *games) {
    return lf_ceil_div(games->count, LF_GO_LANES);
}

static inline int lf_games_in_block(const lf_games *games, int64_t block) {
    return (int)lf_min(games->count - block * LF_GO_LANES, LF_GO_LANES);
}

static inline lf_games_block *lf_block_at(const lf_games *games, int64_t block) {
    return (lf_games_block *)((lf_go_word *)games->blocks.data + block * games->shape.block_words);
}

static inline lf_seat lf_seat_of(const lf_games *games, int64_t game) {
    const lf_games_shape *shape = &games->shape;
    return (lf_seat){shape, lf_block_at(games, game / LF_GO_LANES), (int)(game % LF_GO_LANES),
                     (lf_log_entry *)games->logs.data + (size_t)game * shape->log_room,
                     shape->past_room ? (uint64_t *)games->pasts.data + game * shape->past_room
                                      : NULL};
}

static inline const lf_go_word *lf_board_of(const lf_seat *seat, int board) {
    return (const lf_go_word *)seat->block->boards + board * seat->shape->layout.words;
}

static inline bool lf_seat_has(const lf_seat *seat, int board, int place) {
    return lf_board_of(seat, board)[place / 64][seat->lane] >> place % 64 & 1;
}

static inline lf_point lf_seat_turn(const lf_seat *seat) {
    return seat->block->turns.is_whites[seat->lane] ? LF_POINT_WHITE : LF_POINT_BLACK;
}

static inline bool lf_seat_is_done(const lf_seat *seat) {
    const lf_go_turns *turns = &seat->block->turns;
    return turns->passes[seat->lane] >= 2 ||
           turns->moves[seat->lane] >= seat->shape->layout.most_moves;
}

static inline uint64_t lf_stone_key(int point, lf_point colour) {
    return lf_mix((uint64_t)point << 2 | colour);
}

#endif
