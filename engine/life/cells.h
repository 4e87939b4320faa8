/* How cells pass between the stores of a world: its plane, its tiles and its tree.
 *
 * Tiles and the tree have blocks of 64x64 cells, at multiples of 64 in their own coordinates. On
 * the infinite plane their y is the world's less LF_SPARSE_DY, since that is how macrocell files
 * lie. */
#ifndef LF_LIFE_CELLS_H
#define LF_LIFE_CELLS_H

#include "core/bits.h"
#include "lifefast/world.h"

enum { LF_SPARSE_DY = 1 };

#define LF_EMPTY_BOX ((lf_box){INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN})

/* `x` and `y` count blocks. */
typedef lf_status lf_block_visitor(void *context, int64_t x, int64_t y, const uint64_t rows[64]);

/* Gets each word that has a live cell, in reading order, with the place of its lowest bit. */
typedef void lf_word_visitor(void *context, int64_t x, int64_t y, uint64_t word);

typedef struct lf_count {
    uint64_t high, low;
} lf_count;

static inline lf_count lf_count_sum(lf_count a, lf_count b) {
    return (lf_count){a.high + b.high + (a.low + b.low < a.low), a.low + b.low};
}

static inline bool lf_is_in_range(int64_t x, int64_t y) {
    return lf_min(x, y) >= -LF_MAX_COORDINATE && lf_max(x, y) <= LF_MAX_COORDINATE;
}

static inline bool lf_box_is_empty(lf_box box) {
    return box.xmin > box.xmax;
}

static inline lf_box lf_box_union(lf_box a, lf_box b) {
    return (lf_box){lf_min(a.xmin, b.xmin), lf_min(a.ymin, b.ymin), lf_max(a.xmax, b.xmax),
                    lf_max(a.ymax, b.ymax)};
}

static inline bool lf_box_meets_square(lf_box box, int64_t x, int64_t y, int64_t side) {
    return x <= box.xmax && y <= box.ymax && x + side > box.xmin && y + side > box.ymin;
}

static inline lf_box lf_box_moved(lf_box box, int64_t dx, int64_t dy) {
    if (lf_box_is_empty(box)) return box;
    return (lf_box){box.xmin + dx, box.ymin + dy, box.xmax + dx, box.ymax + dy};
}

/* Of the live cells in `count` rows, from (0, 0). */
static inline lf_box lf_box_of_rows(const uint64_t *rows, int count) {
    uint64_t columns = 0;
    uint64_t used = 0;
    for (int y = 0; y < count; y++) {
        columns |= rows[y];
        used |= (uint64_t)(rows[y] != 0) << y;
    }
    if (!columns) return LF_EMPTY_BOX;
    return (lf_box){__builtin_ctzll(columns), __builtin_ctzll(used), 63 - __builtin_clzll(columns),
                    63 - __builtin_clzll(used)};
}

static inline bool lf_block_is_empty(const uint64_t rows[64]) {
    uint64_t columns = 0;
    for (int y = 0; y < 64; y++)
        columns |= rows[y];
    return columns == 0;
}

/* Whether a box in the stores' coordinates keeps this far inside the world's range. */
static inline bool lf_box_is_in_range(lf_box box, int64_t margin) {
    int64_t most = LF_MAX_COORDINATE - margin;
    return lf_box_is_empty(box) ||
           (box.xmin >= -most && box.xmax <= most && box.ymin >= -most - LF_SPARSE_DY &&
            box.ymax <= most - LF_SPARSE_DY);
}

#endif
