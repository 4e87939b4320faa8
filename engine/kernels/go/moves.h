/* The rules of Go as flood fills, for a vector of games in the layout of play.h.
 *
 * A position keeps the board of the stones in atari. With that, legal moves and captures are a few
 * gates away, and a move need only look again at the groups that it touches. */
#ifndef LF_KERNELS_GO_MOVES_H
#define LF_KERNELS_GO_MOVES_H

#include "kernels/go/play.h"
#include "kernels/isa/vector.h"

typedef vec bitboard[LF_MOST_GO_WORDS];

/* As the player to move sees it. */
typedef struct position {
    bitboard own, opposing, atari, ko, legal;
} position;

/* `words` is a constant wherever this is used. */
typedef struct geometry {
    int words, stride;
    const lf_go_layout *layout;
} geometry;

// NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is declared here.
#define EACH_WORD(i, of) LF_UNROLL for (int i = 0; i < (of).words; i++)

LF_INLINE vec points_above(geometry of, const vec *board, int i) {
    return i > 0 ? board[i - 1] : board[of.words - 1] << of.stride;
}

LF_INLINE vec points_below(geometry of, const vec *board, int i) {
    return i + 1 < of.words ? board[i + 1] : board[0] >> of.stride;
}

/* The neighbours of a board's points, and some bits that are off the board. */
LF_INLINE vec beside(geometry of, const vec *board, int i) {
    return board[i] << 1 | board[i] >> 1 | points_below(of, board, i) | points_above(of, board, i);
}

LF_INLINE vec two_or_more(vec a, vec b, vec c, vec d) {
    return (a & b) | (c & d) | ((a | b) & (c | d));
}

LF_INLINE vec all_words(geometry of, const vec *board) {
    vec all = {0};
    EACH_WORD(i, of) all |= board[i];
    return all;
}

/* Tells whether a board has several points, from its words one by one. */
typedef struct point_count {
    vec once, twice;
} point_count;

LF_INLINE void count_points(point_count *count, vec word) {
    count->twice |= count->once & word;
    count->once |= word;
}

LF_INLINE vec has_several(point_count count) {
    return vec_where(count.twice | (count.once & (count.once - 1)));
}

/* Grows `group` down the rows, and then up them. Returns what the second sweep added, and counts
 * the `liberties` that it met: all of them, if it added nothing. */
LF_INLINE vec sweep(geometry of, vec *group, const vec *within, const vec *liberties,
                    point_count *count) {
    EACH_WORD(i, of) {
        group[i] |= beside(of, group, i) & within[i];
    }
    vec added = {0};
    EACH_WORD(j, of) {
        int i = of.words - 1 - j;
        vec near = beside(of, group, i);
        vec fresh = near & within[i] & ~group[i];
        group[i] |= fresh;
        added |= fresh;
        count_points(count, near & liberties[i]);
    }
    return added;
}

LF_INLINE void flood(geometry of, vec *group, const vec *within) {
    for (vec added = all_words(of, group); vec_has_bits(added);)
        added = sweep(of, group, within, within, &(point_count){0});
}

LF_INLINE void find_empty(geometry of, const position *now, vec *empty) {
    EACH_WORD(i, of) empty[i] = of.layout->inside[i] & ~(now->own[i] | now->opposing[i]);
}

/* Marks those groups of the `suspects` that are in atari, one in each game at a time. */
LF_INLINE void find_ataris(geometry of, position *now, vec *suspects) {
    bitboard empty;
    find_empty(of, now, empty);
    EACH_WORD(i, of)
    suspects[i] &= ~two_or_more(empty[i] << 1, empty[i] >> 1, points_above(of, empty, i),
                                points_below(of, empty, i));
    bitboard stones;
    EACH_WORD(i, of) stones[i] = now->own[i] | now->opposing[i];
    while (vec_has_bits(all_words(of, suspects))) {
        bitboard group;
        vec earlier = {0};
        vec own = {0};
        EACH_WORD(i, of) {
            group[i] = suspects[i] & -suspects[i] & ~vec_where(earlier);
            earlier |= suspects[i];
            own |= group[i] & now->own[i];
        }
        bitboard colour;
        EACH_WORD(i, of) colour[i] = now->opposing[i] ^ (vec_where(own) & stones[i]);
        vec is_safe;
        for (bool goes_on = true; goes_on;) {
            point_count liberties = {0};
            vec added = sweep(of, group, colour, empty, &liberties);
            is_safe = has_several(liberties);
            goes_on = vec_has_bits(added & ~is_safe);
        }
        EACH_WORD(i, of) {
            now->atari[i] |= group[i] & ~is_safe;
            suspects[i] &= ~group[i];
        }
    }
}

/* A stone lives beside an empty point, a friend with another liberty, or an enemy without one. */
LF_INLINE void find_supports(geometry of, const position *now, vec *supports) {
    find_empty(of, now, supports);
    EACH_WORD(i, of) supports[i] |= vec_select(now->atari[i], now->opposing[i], now->own[i]);
}

/* A lone stone may never kill itself. */
LF_INLINE void find_legal(geometry of, position *now) {
    bitboard supports;
    bitboard empty;
    find_supports(of, now, supports);
    find_empty(of, now, empty);
    if (of.layout->allows_suicide) EACH_WORD(i, of) supports[i] |= now->own[i];
    EACH_WORD(i, of) now->legal[i] = beside(of, supports, i) & empty[i] & ~now->ko[i];
}

/* The groups among `stones` that touch `points` are no longer known to be in atari. */
LF_INLINE void lift_ataris(geometry of, position *now, const vec *stones, const vec *points) {
    bitboard lifted;
    EACH_WORD(i, of) lifted[i] = beside(of, points, i) & stones[i] & now->atari[i];
    flood(of, lifted, stones);
    EACH_WORD(i, of) now->atari[i] &= ~lifted[i];
}

/* Removes the groups that their own moves would kill, and turns those moves into passes. */
LF_INLINE void commit_suicides(geometry of, position *now, vec *move, vec *removed) {
    bitboard supports;
    bitboard own;
    find_supports(of, now, supports);
    EACH_WORD(i, of) {
        removed[i] = move[i] & ~beside(of, supports, i);
        own[i] = now->own[i] | removed[i];
        move[i] &= ~removed[i];
    }
    flood(of, removed, own);
    bitboard freed;
    EACH_WORD(i, of) freed[i] = removed[i] & now->own[i];
    lift_ataris(of, now, now->opposing, freed);
    EACH_WORD(i, of) {
        now->own[i] &= ~removed[i];
        now->atari[i] &= ~removed[i];
    }
}

/* The move is legal, and an empty one is a pass. Afterwards it is the other player's turn. */
LF_INLINE void make_move(geometry of, position *restrict now, vec *restrict move,
                         vec *restrict removed) {
    EACH_WORD(i, of) removed[i] = (vec){0};
    if (of.layout->allows_suicide) commit_suicides(of, now, move, removed);
    bitboard taken;
    bitboard suspects;
    vec openings = {0};
    EACH_WORD(i, of) {
        vec near = beside(of, move, i) & of.layout->inside[i];
        taken[i] = near & now->opposing[i] & now->atari[i];
        suspects[i] = move[i] | (near & now->opposing[i] & ~now->atari[i]);
        openings |= near & ~now->opposing[i];
    }
    flood(of, taken, now->opposing);

    point_count count = {0};
    bitboard changed;
    EACH_WORD(i, of) {
        count_points(&count, taken[i]);
        changed[i] = move[i] | taken[i];
        removed[i] |= taken[i];
    }
    lift_ataris(of, now, now->own, changed);
    vec is_ko = ~(has_several(count) | vec_where(openings));
    EACH_WORD(i, of) {
        vec moved = now->own[i] | move[i];
        now->own[i] = now->opposing[i] & ~taken[i];
        now->opposing[i] = moved;
        now->atari[i] &= ~taken[i];
        now->ko[i] = taken[i] & is_ko;
    }
    find_ataris(of, now, suspects);
    find_legal(of, now);
}

#endif
