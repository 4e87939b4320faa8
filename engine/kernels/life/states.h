/* Cells of more than two states, in bit planes that lie `apart` words from each other. Counts of
 * words are whole vectors. */
#ifndef LF_KERNELS_LIFE_STATES_H
#define LF_KERNELS_LIFE_STATES_H

#include "kernels/isa/vector.h"
#include "kernels/life/life.h"

/* Calls a function with the number of planes as a constant first argument. */
#define WITH_PLANES(planes, function, ...)                                                         \
    switch (planes) {                                                                              \
    case 1: function(1, __VA_ARGS__); break;                                                       \
    case 2: function(2, __VA_ARGS__); break;                                                       \
    case 3: function(3, __VA_ARGS__); break;                                                       \
    case 4: function(4, __VA_ARGS__); break;                                                       \
    case 5: function(5, __VA_ARGS__); break;                                                       \
    case 6: function(6, __VA_ARGS__); break;                                                       \
    case 7: function(7, __VA_ARGS__); break;                                                       \
    default: function(LF_MOST_PLANES, __VA_ARGS__);                                                \
    }

LF_INLINE vec any_upper_bit(int planes, const uint64_t *cells, int64_t apart) {
    vec any = vec_splat(0);
    LF_UNROLL
    for (int plane = 1; plane < planes; plane++)
        any |= vec_load(cells + plane * apart);
    return any;
}

LF_INLINE void find_ones(int planes, uint64_t *alive, const uint64_t *cells, int64_t apart,
                         int64_t words) {
#pragma GCC unroll 8
    for (int64_t at = 0; at < words; at += VEC_WORDS)
        vec_store(alive + at, vec_load(cells + at) & ~any_upper_bit(planes, cells + at, apart));
}

static inline void find_alive(const lf_states *states, uint64_t *alive, const uint64_t *cells,
                              int64_t apart, int64_t words){
    WITH_PLANES(states->are_history ? 1 : states->planes, find_ones, alive, cells, apart, words)}

LF_INLINE void find_boundary(uint64_t *found, const uint64_t *cells, int64_t apart, int64_t words) {
    for (int64_t at = 0; at < words; at += VEC_WORDS)
        vec_store(found + at, vec_load(cells + apart + at) & vec_load(cells + 2 * apart + at));
}

LF_INLINE void count_up(int planes, int last_state, uint64_t *to, const uint64_t *cells,
                        int64_t apart, const uint64_t *verdicts, int64_t words) {
    /* No state is higher than the last, so having all of its ones is enough to tell that. */
    vec ignored[LF_MOST_PLANES];
    LF_UNROLL
    for (int plane = 0; plane < planes; plane++)
        ignored[plane] = vec_splat((uint64_t)(last_state >> plane & 1) - 1);
#pragma GCC unroll 4
    for (int64_t at = 0; at < words; at += VEC_WORDS) {
        vec bits[LF_MOST_PLANES];
        vec is_last = vec_load(cells + (planes - 1) * apart + at);
        LF_UNROLL
        for (int plane = 0; plane < planes; plane++) {
            bits[plane] = vec_load(cells + plane * apart + at);
            if (plane < planes - 1) is_last &= bits[plane] | ignored[plane];
        }
        vec is_dying = any_upper_bit(planes, cells + at, apart);
        vec lives = vec_load(verdicts + at) & ~is_dying;
        vec stops = lives | is_last;
        vec carry = bits[0];
        vec_store(to + at, lives | (is_dying & ~(bits[0] | is_last)));
        LF_UNROLL
        for (int plane = 1; plane < planes; plane++) {
            vec_store(to + plane * apart + at, (bits[plane] ^ carry) & ~stops);
            carry &= bits[plane];
        }
    }
}

/* `verdicts` is what the rule makes of the live cells. `to` may be `cells`. */
static void age_cells(const lf_states *states, uint64_t *to, const uint64_t *cells, int64_t apart,
                      const uint64_t *verdicts, int64_t words) {
    WITH_PLANES(states->planes, count_up, states->count - 1, to, cells, apart, verdicts, words)
}

/* Dying leaves state 2. The marked states 3 and 5 leave 4, which comes to life as 3. */
static void record_history(uint64_t *to, const uint64_t *cells, int64_t apart,
                           const uint64_t *verdicts, const uint64_t *near_boundary, int64_t words) {
    for (int64_t at = 0; at < words; at += VEC_WORDS) {
        vec one = vec_load(cells + at);
        vec two = vec_load(cells + apart + at);
        vec four = vec_load(cells + 2 * apart + at);
        vec is_boundary = four & two;
        vec is_marked = four | (two & one);
        vec lives = vec_load(verdicts + at) & ~(is_boundary | (one & vec_load(near_boundary + at)));
        vec_store(to + at, lives);
        vec_store(to + apart + at, is_boundary | (lives & is_marked & ~(four & one)) |
                                       (~(lives | is_marked) & (one | two)));
        vec_store(to + 2 * apart + at, (is_marked & ~lives) | (four & one));
    }
}

#endif
