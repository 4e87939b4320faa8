/* Sparse tiles of 64x64 cells, found by a hash of their place.
 *
 * A tile holds its last two generations. If neither it nor the rim around it differs from two
 * generations ago, the older one is also the next, and the tile is skipped. */
#ifndef LF_LIFE_SPARSE_TILES_H
#define LF_LIFE_SPARSE_TILES_H

#include "core/list.h"
#include "kernels/job.h"
#include "life/box.h"
#include "life/rules/topology.h"

typedef struct lf_tile {
    int64_t x, y;
    uint32_t near[9]; /* in reading order, with itself in the middle; 0 where there is none */
    uint16_t wakes;   /* bit i: its last step bears on near[i] */
    uint8_t width, height;
    uint8_t west_last, above_last; /* the last column and row of the tiles before it */
    bool is_listed;
    _Alignas(64) uint64_t rows[]; /* two generations, each of 64 words for each plane */
} lf_tile;

/* Set the first two, and zero the rest. A tile that has not been made is empty. */
typedef struct lf_tiles {
    int planes;
    lf_topology topology;
    lf_list all; /* from index 1 on; tile 0 stays empty */
    lf_block slots;
    lf_list awake, next_awake; /* of indices */
    int now;                   /* which of `rows` */
    int steps_known;           /* since the last edit, up to 2 */
    lf_box places;             /* of all tiles */
} lf_tiles;

static inline size_t lf_tile_bytes(const lf_tiles *tiles) {
    return sizeof(lf_tile) + (size_t)tiles->planes * 2 * 64 * sizeof(uint64_t);
}

static inline lf_tile *lf_tile_at(const lf_tiles *tiles, size_t index) {
    return (lf_tile *)(LF_LIST_ITEMS(char, &tiles->all) + index * lf_tile_bytes(tiles));
}

static inline uint64_t *lf_tile_rows(const lf_tiles *tiles, lf_tile *tile, int generation) {
    return tile->rows + (ptrdiff_t)generation * tiles->planes * 64;
}

void lf_tiles_free(lf_tiles *tiles, lf_budget *budget);

/* 0 if there is none. */
uint32_t lf_tiles_find(const lf_tiles *tiles, int64_t x, int64_t y);

/* Finds or makes a tile, which may move all the others. Beyond a dead edge it gives 0. */
lf_status lf_tiles_get(lf_tiles *tiles, int64_t x, int64_t y, uint32_t *index, lf_budget *budget,
                       lf_error *error);

/* Sets aside memory for so many more, without touching it. */
lf_status lf_tiles_reserve(lf_tiles *tiles, size_t more, lf_budget *budget, lf_error *error);

/* Adds to *done as it goes, so that a failure leaves a whole generation. */
lf_status lf_tiles_step(lf_tiles *tiles, uint64_t generations, uint64_t *done,
                        lf_compiled_rule *rule, lf_job *job, lf_error *error);

#endif
