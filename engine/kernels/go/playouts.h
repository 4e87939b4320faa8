/* Random moves, playouts and areas, and the entry points of play.h. */
#ifndef LF_KERNELS_GO_PLAYOUTS_H
#define LF_KERNELS_GO_PLAYOUTS_H

#include "kernels/go/moves.h"

#define UNROLLED_CALL(function, layout, ...)                                                       \
    ((layout)->words == 2   ? function((geometry){2, (layout)->stride, layout}, __VA_ARGS__)       \
     : (layout)->words == 4 ? function((geometry){4, (layout)->stride, layout}, __VA_ARGS__)       \
     : (layout)->words == 7                                                                        \
         ? function((geometry){7, (layout)->stride, layout}, __VA_ARGS__)                          \
         : function((geometry){LF_MOST_GO_WORDS, (layout)->stride, layout}, __VA_ARGS__))

/* 32 random bits. */
LF_INLINE vec draw_bits(vec seeds, vec moves) {
    vec bits = seeds + moves;
    bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93;
    return (bits ^ bits >> 32) * 0x9e3779b97f4a7c15 >> 32;
}

/* The set bit that has `rank` others below it. */
LF_INLINE vec bit_of_rank(vec word, vec rank) {
    vec counts[6] = {word};
    LF_UNROLL
    for (int level = 0; level < 5; level++) {
        uint64_t low_halves = UINT64_MAX / ((UINT64_C(1) << (1 << level)) + 1);
        counts[level + 1] =
            (counts[level] & low_halves) + (counts[level] >> (1 << level) & low_halves);
    }
    vec place = {0};
    LF_UNROLL
    for (int level = 5; level >= 0; level--) {
        vec lower = counts[level] >> place & ((UINT64_C(1) << (1 << level)) - 1);
        vec is_higher = ~vec_below(rank, lower);
        rank -= lower & is_higher;
        place += is_higher & (1U << level);
    }
    return word & vec_splat(1) << place;
}

/* An eye has only the player's stones beside it, and at most one of the opponent's on its
 * diagonals, or none at the edge. */
LF_INLINE void find_candidates(geometry of, const position *now, vec *candidates) {
    bitboard others;
    EACH_WORD(i, of) others[i] = of.layout->inside[i] & ~now->own[i];
    EACH_WORD(i, of) {
        vec above = points_above(of, now->opposing, i);
        vec below = points_below(of, now->opposing, i);
        vec is_false = two_or_more(above << 1, above >> 1, below << 1, below >> 1) |
                       (((above | below) << 1 | (above | below) >> 1) & of.layout->edge[i]);
        candidates[i] = now->legal[i] & (beside(of, others, i) | is_false);
    }
}

/* Only the games that `is_on` marks get one. Returns its bit, in whichever word it lies. */
LF_INLINE vec draw_move(geometry of, const position *restrict now, vec bits, vec is_on,
                        vec *restrict move) {
    bitboard candidates;
    find_candidates(of, now, candidates);
    vec before[LF_MOST_GO_WORDS + 1];
    before[0] = (vec){0};
    EACH_WORD(i, of) before[i + 1] = before[i] + vec_count_bits(candidates[i]);
    vec rank = bits * before[of.words] >> 32;

    vec word = {0};
    vec skipped = {0};
    EACH_WORD(i, of) {
        move[i] = vec_below(rank, before[i + 1]) & ~vec_below(rank, before[i]);
        word |= candidates[i] & move[i];
        skipped |= before[i] & move[i];
    }
    vec bit = bit_of_rank(word, rank - skipped) & is_on;
    EACH_WORD(i, of) move[i] &= bit;
    return bit;
}

LF_INLINE void survey(geometry of, position *now) {
    bitboard stones;
    EACH_WORD(i, of) {
        stones[i] = now->own[i] | now->opposing[i];
        now->atari[i] = (vec){0};
    }
    find_ataris(of, now, stones);
    find_legal(of, now);
}

LF_INLINE void add_areas(geometry of, position *now) {
    bitboard empty;
    bitboard reached[2];
    find_empty(of, now, empty);
    for (int side = 0; side < 2; side++) {
        EACH_WORD(i, of)
        reached[side][i] = beside(of, side ? now->opposing : now->own, i) & empty[i];
        flood(of, reached[side], empty);
    }
    EACH_WORD(i, of) {
        now->own[i] |= reached[0][i] & ~reached[1][i];
        now->opposing[i] |= reached[1][i] & ~reached[0][i];
    }
}

__attribute__((noinline)) static void play_vector(const lf_go_layout *layout, position *now,
                                                  vec *move, vec *removed) {
    UNROLLED_CALL(make_move, layout, now, move, removed);
}

__attribute__((noinline)) static vec draw_vector(const lf_go_layout *layout, const position *now,
                                                 vec bits, vec is_on, vec *move) {
    return UNROLLED_CALL(draw_move, layout, now, bits, is_on, move);
}

LF_INLINE void load_stones(position *now, const lf_go_word *block, int words, int lane,
                           vec is_whites) {
    for (int i = 0; i < words; i++) {
        vec black = vec_load(&block[i][lane]);
        vec white = vec_load(&block[words + i][lane]);
        now->own[i] = vec_select(is_whites, white, black);
        now->opposing[i] = vec_select(is_whites, black, white);
    }
}

LF_INLINE void store_stones(lf_go_word *block, const position *now, int words, int lane,
                            vec is_whites) {
    for (int i = 0; i < words; i++) {
        vec_store(&block[i][lane], vec_select(is_whites, now->opposing[i], now->own[i]));
        vec_store(&block[words + i][lane], vec_select(is_whites, now->own[i], now->opposing[i]));
    }
}

static void load_position(position *now, const lf_go_word *block, int words, int lane,
                          vec is_whites) {
    load_stones(now, block, words, lane, is_whites);
    for (int i = 0; i < words; i++) {
        now->atari[i] = vec_load(&block[LF_IN_ATARI * words + i][lane]);
        now->ko[i] = vec_load(&block[LF_KO_POINT * words + i][lane]);
        now->legal[i] = vec_load(&block[LF_LEGAL_POINTS * words + i][lane]);
    }
}

static void store_position(lf_go_word *block, const position *now, int words, int lane,
                           vec is_whites) {
    store_stones(block, now, words, lane, is_whites);
    for (int i = 0; i < words; i++) {
        vec_store(&block[LF_IN_ATARI * words + i][lane], now->atari[i]);
        vec_store(&block[LF_KO_POINT * words + i][lane], now->ko[i]);
        vec_store(&block[LF_LEGAL_POINTS * words + i][lane], now->legal[i]);
    }
}

static void prepare_games(const lf_go_layout *layout, lf_go_word *block, const lf_go_turns *turns) {
    for (int lane = 0; lane < LF_GO_LANES; lane += VEC_WORDS) {
        position now;
        vec is_whites = vec_load(&turns->is_whites[lane]);
        load_position(&now, (const lf_go_word *)block, layout->words, lane, is_whites);
        UNROLLED_CALL(survey, layout, &now);
        store_position(block, &now, layout->words, lane, is_whites);
    }
}

static void play_games(const lf_go_layout *layout, lf_go_word *block, const lf_go_turns *turns,
                       const uint64_t *places, lf_go_word *removed) {
    for (int lane = 0; lane < LF_GO_LANES; lane += VEC_WORDS) {
        position now;
        bitboard move;
        bitboard gone;
        vec is_whites = vec_load(&turns->is_whites[lane]);
        vec place = vec_load(&places[lane]);
        load_position(&now, (const lf_go_word *)block, layout->words, lane, is_whites);
        for (int i = 0; i < layout->words; i++)
            move[i] = vec_splat(1) << (place & 63) & ~vec_where(place >> 6 ^ (uint64_t)i);
        play_vector(layout, &now, move, gone);
        store_position(block, &now, layout->words, lane, ~is_whites);
        for (int i = 0; i < layout->words; i++)
            vec_store(&removed[i][lane], gone[i]);
    }
}

static void choose_moves(const lf_go_layout *layout, const lf_go_word *block,
                         const lf_go_turns *turns, uint64_t *places) {
    for (int lane = 0; lane < LF_GO_LANES; lane += VEC_WORDS) {
        position now;
        bitboard move;
        load_position(&now, block, layout->words, lane, vec_load(&turns->is_whites[lane]));
        vec bit = draw_vector(
            layout, &now, draw_bits(vec_load(&turns->seeds[lane]), vec_load(&turns->moves[lane])),
            ~(vec){0}, move);
        vec start = {0};
        for (int i = 0; i < layout->words; i++)
            start |= vec_where(move[i]) & (uint64_t)i * 64;
        vec_store(&places[lane], vec_select(vec_where(bit), start + vec_count_bits(bit - 1),
                                            vec_splat(LF_NO_PLACE)));
    }
}

/* A game that has ended passes until the others have too. */
static void play_out(const lf_go_layout *layout, lf_go_word *block, lf_go_turns *turns) {
    for (int lane = 0; lane < LF_GO_LANES; lane += VEC_WORDS) {
        position now;
        vec is_whites = vec_load(&turns->is_whites[lane]);
        vec seeds = vec_load(&turns->seeds[lane]);
        vec moves = vec_load(&turns->moves[lane]);
        vec passes = vec_load(&turns->passes[lane]);
        load_position(&now, (const lf_go_word *)block, layout->words, lane, is_whites);
        /* This count goes on in every game, so that a draw need not wait for the move before. */
        for (vec clock = moves;; clock += 1, is_whites = ~is_whites) {
            vec is_on =
                vec_below(passes, vec_splat(2)) & vec_below(moves, vec_splat(layout->most_moves));
            if (!vec_has_bits(is_on)) break;
            bitboard move;
            bitboard removed;
            vec point = draw_vector(layout, &now, draw_bits(seeds, clock), is_on, move);
            play_vector(layout, &now, move, removed);
            passes = (passes + 1) & ~vec_where(point);
            moves -= is_on;
        }
        vec_store(&turns->moves[lane], moves);
        store_stones(block, &now, layout->words, lane, is_whites);
    }
}

static void claim_areas(const lf_go_layout *layout, lf_go_word *stones) {
    for (int lane = 0; lane < LF_GO_LANES; lane += VEC_WORDS) {
        position now;
        load_stones(&now, (const lf_go_word *)stones, layout->words, lane, (vec){0});
        UNROLLED_CALL(add_areas, layout, &now);
        store_stones(stones, &now, layout->words, lane, (vec){0});
    }
}

#endif
