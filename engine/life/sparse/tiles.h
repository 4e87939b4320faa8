/* Sparse tiles of 64x64 cells, found by a hash of their place.
 *
 * A tile holds its last two generations. If neither it nor the rim around it differs from two
 * generations ago, the older one is also the next, and the tile is skipped. */
#ifndef LF_LIFE_SPARSE_TILES_H
#define LF_LIFE_SPARSE_TILES_H

#include "core/list.h"
#include "core/plane.h"
#include "kernels/job.h"
#include "life/cells.h"

typedef struct lf_sparse_tile {
    _Alignas(64) uint64_t rows[2][64];
    int64_t x, y;
    uint32_t near[9]; /* in reading order, with itself in the middle; 0 where there is none */
    uint16_t wakes;   /* bit i: its last step bears on near[i] */
    uint8_t width, height;
    bool is_listed;
} lf_sparse_tile;

/* All zero is an empty infinite plane. */
typedef struct lf_tiles {
    lf_list all; /* from index 1 on; tile 0 stays empty */
    lf_block slots;
    lf_list awake, next_awake; /* of indices */
    int now;                   /* which of `rows` */
    int steps_known;           /* since the last edit, up to 2 */
    bool is_bounded;
    size_t tidy_count;
    lf_box places; /* of all tiles */
} lf_tiles;

static inline lf_sparse_tile *lf_tile_at(const lf_tiles *tiles, size_t index) {
    return &LF_LIST_ITEMS(lf_sparse_tile, &tiles->all)[index];
}

void lf_tiles_free(lf_tiles *tiles, lf_budget *budget);

/* 0 if there is none. */
uint32_t lf_tiles_find(const lf_tiles *tiles, int64_t x, int64_t y);

/* Finds or makes a tile, which may move all the others. */
lf_status lf_tiles_get(lf_tiles *tiles, int64_t x, int64_t y, uint32_t *index, lf_budget *budget,
                       lf_error *error);

/* The same, for changing its rows. */
lf_status lf_tiles_edit(lf_tiles *tiles, int64_t x, int64_t y, uint64_t **rows, lf_budget *budget,
                        lf_error *error);

/* Visits those that are not empty, in no order. */
lf_status lf_tiles_visit(const lf_tiles *tiles, lf_block_visitor *visit, void *context);

typedef struct lf_tiles_target {
    lf_tiles *tiles;
    lf_budget *budget;
    lf_error *error;
} lf_tiles_target;

/* An lf_block_visitor whose context is an lf_tiles_target. */
lf_status lf_tiles_put(void *target, int64_t x, int64_t y, const uint64_t rows[64]);

/* For a plane with its top left at tile (x, y). The first makes the tiles that it needs, which for
 * a bounded map is all. The others copy the tiles that lie within it, in and out. */
lf_status lf_tiles_cover_plane(lf_tiles *tiles, const lf_plane *plane, int64_t x, int64_t y,
                               lf_budget *budget, lf_error *error);
void lf_tiles_take_plane(lf_tiles *tiles, const lf_plane *plane, int64_t x, int64_t y);
void lf_tiles_to_plane(const lf_tiles *tiles, lf_plane *plane, int64_t x, int64_t y);

/* Makes the map of a bounded grid, from one that is all zero. */
lf_status lf_tiles_of_grid(lf_tiles *tiles, const lf_plane *plane, bool wrap, lf_budget *budget,
                           lf_error *error);

lf_box lf_tiles_box(const lf_tiles *tiles);

/* Drops empty tiles once there may be many. Failing to is no loss. */
void lf_tiles_tidy(lf_tiles *tiles, lf_budget *budget);

/* Adds to *done as it goes, so that a failure leaves a whole generation. */
lf_status lf_tiles_step(lf_tiles *tiles, uint64_t generations, uint64_t *done,
                        const lf_rule_masks *rule, lf_job *job, lf_error *error);

/* How many tiles the next generation steps, or all of them if that is not known yet. */
static inline size_t lf_tiles_active(const lf_tiles *tiles) {
    return tiles->steps_known == 2 ? tiles->awake.count : tiles->all.count;
}

#endif
