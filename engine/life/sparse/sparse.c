#include "life/sparse/sparse.h"

#include <assert.h>

#include "life/sparse/tiles.h"

enum { FEW_TILES = 64, TILES_A_LOOKUP = 4 };

typedef struct sparse_store {
    lf_store base;
    lf_tiles tiles;
    size_t tidy_count;
    int64_t differing; /* the place that is likeliest to differ in the next comparison */
} sparse_store;

static lf_tiles *tiles_of(const lf_store *store) {
    return &((sparse_store *)store)->tiles;
}

static int64_t dy_of(const lf_tiles *tiles) {
    return lf_is_grid(tiles->topology) ? 0 : LF_BLOCK_DY;
}

static lf_patch block_of(const lf_tiles *tiles, size_t index) {
    lf_tile *tile = lf_tile_at(tiles, index);
    return lf_block_at(tile->x, tile->y, dy_of(tiles), lf_tile_rows(tiles, tile, tiles->now),
                       tiles->planes);
}

static lf_box places_of_grid(const lf_tiles *tiles) {
    return lf_blocks_of(lf_extent_of(tiles->topology), 0);
}

/* Makes the tiles that the patch has live cells for, or without a patch, all at these places. */
static lf_status cover(lf_store *store, const lf_patch *patch, lf_box places, lf_error *error) {
    lf_tiles *tiles = tiles_of(store);
    for (int64_t y = places.ymin; y <= places.ymax; y++)
        for (int64_t x = places.xmin; x <= places.xmax; x++)
            if (!lf_tiles_find(tiles, x, y) &&
                (!patch ||
                 lf_patch_lives_in(patch, lf_cells_of((lf_box){x, y, x, y}, dy_of(tiles)))))
                LF_TRY(lf_tiles_get(tiles, x, y, &(uint32_t){0}, &store->job->budget, error));
    return LF_OK;
}

static lf_status step(lf_store *store, lf_run *run, uint64_t target, lf_error *error) {
    if (tiles_of(store)->steps_known == 0 && lf_has_b0(run->rule))
        LF_TRY(cover(store, NULL, places_of_grid(tiles_of(store)), error));
    return lf_tiles_step(tiles_of(store), target - run->generation, &run->generation, run->compiled,
                         store->job, error);
}

static lf_status visit_tile(const lf_tiles *tiles, size_t index, lf_patch_visitor *visit,
                            void *context, lf_error *error) {
    lf_patch block = block_of(tiles, index);
    return visit(context, &block, error);
}

static lf_status read_tiles(const lf_store *store, lf_box window, lf_patch_visitor *visit,
                            void *context, lf_error *error) {
    const lf_tiles *tiles = tiles_of(store);
    lf_box places = lf_blocks_of(window, dy_of(tiles));
    if (lf_box_area(places) * TILES_A_LOOKUP < (double)tiles->all.count) {
        for (int64_t y = places.ymin; y <= places.ymax; y++)
            for (int64_t x = places.xmin, index; x <= places.xmax; x++)
                if ((index = lf_tiles_find(tiles, x, y)))
                    LF_TRY(visit_tile(tiles, (size_t)index, visit, context, error));
        return LF_OK;
    }
    for (size_t i = 1; i < tiles->all.count; i++)
        if (lf_box_meets_square(places, lf_tile_at(tiles, i)->x, lf_tile_at(tiles, i)->y, 1))
            LF_TRY(visit_tile(tiles, i, visit, context, error));
    return LF_OK;
}

static lf_status write_patch(lf_store *store, const lf_patch *patch, lf_merge merge,
                             lf_error *error) {
    lf_tiles *tiles = tiles_of(store);
    lf_box places = lf_blocks_of(patch->box, dy_of(tiles));
    tiles->steps_known = 0;
    LF_TRY(cover(store, patch, places, error));
    for (int64_t y = places.ymin; y <= places.ymax; y++) {
        for (int64_t x = places.xmin; x <= places.xmax; x++) {
            uint32_t index = lf_tiles_find(tiles, x, y);
            if (!index) continue;
            lf_patch block = block_of(tiles, index);
            lf_patch_copy(&block, patch, merge);
        }
    }
    return LF_OK;
}

static lf_status copy(lf_store **made, const lf_store *store, lf_job *job, lf_error *error) {
    return lf_store_convert(made, store, lf_sparse_create, job, tiles_of(store)->topology,
                            (lf_pouring){0}, error);
}

static void release(lf_store *store) {
    lf_tiles_free(tiles_of(store), &store->job->budget);
}

static void forget_rule(lf_store *store) {
    tiles_of(store)->steps_known = 0;
}

static const lf_store_type sparse = {.engine = LF_ENGINE_TILES,
                                     .step = step,
                                     .read = read_tiles,
                                     .write = write_patch,
                                     .measure = lf_measure_by_reading,
                                     .copy = copy,
                                     .free = release,
                                     .forget_rule = forget_rule};

lf_status lf_sparse_create(lf_store **store, lf_job *job, lf_topology topology, lf_error *error) {
    LF_TRY(lf_store_new(store, sizeof(sparse_store), &sparse, job, error));
    lf_tiles *tiles = tiles_of(*store);
    *tiles = (lf_tiles){job->planes, topology};
    if (!lf_is_grid(topology)) return LF_OK;
    /* A grid whose tiles would not all fit is refused now, while another engine can take it. */
    return lf_tiles_reserve(tiles, (size_t)lf_box_area(places_of_grid(tiles)), &job->budget, error);
}

lf_sparse_survey lf_sparse_survey_of(const lf_store *store) {
    assert(store->type == &sparse);
    const lf_tiles *tiles = tiles_of(store);
    bool knows = tiles->steps_known == 2;
    return (lf_sparse_survey){
        tiles->all.count, knows, knows ? tiles->awake.count : tiles->all.count,
        tiles->all.count > 1 ? lf_cells_of(tiles->places, dy_of(tiles)) : LF_EMPTY_BOX};
}

void lf_sparse_tidy(lf_store **store) {
    sparse_store *own = (sparse_store *)*store;
    if (own->tidy_count == 0) own->tidy_count = own->tiles.all.count;
    if (own->tiles.all.count < 2 * own->tidy_count + FEW_TILES) return;
    own->tidy_count = own->tiles.all.count;
    if (lf_store_replace(store, lf_sparse_create, own->tiles.topology, (lf_pouring){0}, NULL) ==
        LF_OK)
        ((sparse_store *)*store)->tidy_count = tiles_of(*store)->all.count;
}

bool lf_sparse_equals(lf_store *store, const lf_patch *grid) {
    sparse_store *own = (sparse_store *)store;
    lf_box places = places_of_grid(&own->tiles);
    int64_t across = lf_box_width(places);
    int64_t count = across * lf_box_height(places);
    for (int64_t i = 0; i < count; i++, own->differing++) {
        int64_t x = own->differing % count % across;
        int64_t y = own->differing % count / across;
        uint64_t rows[LF_MOST_BLOCK_WORDS];
        size_t bytes = (size_t)store->planes * 64 * sizeof *rows;
        memset(rows, 0, bytes);
        lf_patch block = block_of(&own->tiles, lf_tiles_find(&own->tiles, x, y));
        block.box = lf_cells_of((lf_box){x, y, x, y}, 0);
        lf_patch_copy(&(lf_patch){block.box, rows, 1, block.upper_planes, 64}, grid,
                      LF_MERGE_REPLACE);
        if (memcmp(rows, block.words, bytes) != 0) return false;
    }
    return true;
}
