/* Rectangles of cells. */
#ifndef LF_LIFE_BOX_H
#define LF_LIFE_BOX_H

#include "core/bits.h"
#include "lifefast/world.h"

#define LF_EMPTY_BOX ((lf_box){INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN})
#define LF_EVERYWHERE ((lf_box){-INT64_MAX, -INT64_MAX, INT64_MAX, INT64_MAX})

static inline bool lf_box_is_empty(lf_box box) {
    return box.xmin > box.xmax || box.ymin > box.ymax;
}

static inline int64_t lf_box_width(lf_box box) {
    return box.xmax - box.xmin + 1;
}

static inline int64_t lf_box_height(lf_box box) {
    return box.ymax - box.ymin + 1;
}

static inline double lf_box_area(lf_box box) {
    return ((double)((uint64_t)box.xmax - (uint64_t)box.xmin) + 1) *
           ((double)((uint64_t)box.ymax - (uint64_t)box.ymin) + 1);
}

static inline lf_box lf_box_union(lf_box a, lf_box b) {
    return (lf_box){lf_min(a.xmin, b.xmin), lf_min(a.ymin, b.ymin), lf_max(a.xmax, b.xmax),
                    lf_max(a.ymax, b.ymax)};
}

static inline lf_box lf_box_overlap(lf_box a, lf_box b) {
    return (lf_box){lf_max(a.xmin, b.xmin), lf_max(a.ymin, b.ymin), lf_min(a.xmax, b.xmax),
                    lf_min(a.ymax, b.ymax)};
}

static inline bool lf_box_holds(lf_box outer, lf_box inner) {
    return inner.xmin >= outer.xmin && inner.ymin >= outer.ymin && inner.xmax <= outer.xmax &&
           inner.ymax <= outer.ymax;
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

/* Whether the box keeps this far inside the range of coordinates. An empty one does. */
static inline bool lf_box_is_in_range(lf_box box, int64_t margin) {
    int64_t most = LF_MAX_COORDINATE - margin;
    return lf_box_holds((lf_box){-most, -most, most, most}, box);
}

#endif
