/* What the kernels that play Go work on: eight games at once, a bit a point.
 *
 * A board is a few words, and its rows are dealt out to them in turn, with a gap after each. So
 * the points above and below a point are the same bit of the words before and after.
 *
 *     word 0    row 0 : row 2 : row 4
 *     word 1    row 1 : row 3 :
 *
 * Each word lies beside that of the other seven games, and so a vector holds one word of several
 * games, and never moves anything between its lanes. */
#ifndef LF_KERNELS_GO_PLAY_H
#define LF_KERNELS_GO_PLAY_H

#include <stdbool.h>
#include <stdint.h>

enum { LF_GO_LANES = 8, LF_MOST_GO_WORDS = 13 };

/* The kernels are unrolled for these numbers of words. */
static inline int lf_go_words_for(int needed) {
    return needed <= 2 ? 2 : needed <= 4 ? 4 : needed <= 7 ? 7 : LF_MOST_GO_WORDS;
}

typedef struct lf_go_layout {
    int words, stride;
    bool allows_suicide;
    uint64_t most_moves;
    uint64_t inside[LF_MOST_GO_WORDS], edge[LF_MOST_GO_WORDS];
} lf_go_layout;

/* One word of a board, in each game. */
typedef uint64_t lf_go_word[LF_GO_LANES];

/* The boards of a block of games, in order. The ko and the legal points are for the player to
 * move. The last has the points that have ever lost a stone, and the kernels leave it alone. */
enum {
    LF_BLACK_STONES,
    LF_WHITE_STONES,
    LF_IN_ATARI,
    LF_KO_POINT,
    LF_LEGAL_POINTS,
    LF_VACATED,
    LF_GO_BOARDS
};

/* A place is 64 times a point's word, plus its bit. This one is a pass. */
enum { LF_NO_PLACE = 64 * LF_MOST_GO_WORDS };

/* Where the games of a block stand. Only the seed and the move count decide a random move. */
typedef struct lf_go_turns {
    lf_go_word is_whites; /* all ones, or zero */
    lf_go_word seeds, moves, passes;
} lf_go_turns;

typedef struct lf_go_play_kernels {
    /* Works out the ataris and the legal points from the stones and the ko. */
    void (*prepare)(const lf_go_layout *layout, lf_go_word *block, const lf_go_turns *turns);
    /* Plays legal moves, and gives the board of the stones that they removed. */
    void (*play)(const lf_go_layout *layout, lf_go_word *block, const lf_go_turns *turns,
                 const uint64_t *places, lf_go_word *removed);
    /* Draws a legal move that fills no eye, or else a pass. */
    void (*choose)(const lf_go_layout *layout, const lf_go_word *block, const lf_go_turns *turns,
                   uint64_t *places);
    /* Plays such moves to the end. Only the stones and the move counts are then right. */
    void (*play_out)(const lf_go_layout *layout, lf_go_word *block, lf_go_turns *turns);
    /* Adds to each of the two boards of stones the empty points that reach only its colour. */
    void (*claim_areas)(const lf_go_layout *layout, lf_go_word *stones);
} lf_go_play_kernels;

#endif
