/* The map of tiles. */
#include "life/sparse/tiles.h"

#include "core/error.h"

static const char PURPOSE[] = "the pattern";

void lf_tiles_free(lf_tiles *tiles, lf_budget *budget) {
    lf_list_free(&tiles->all, budget);
    lf_list_free(&tiles->awake, budget);
    lf_list_free(&tiles->next_awake, budget);
    lf_block_free(&tiles->slots, budget);
    *tiles = (lf_tiles){0};
}

static uint32_t *slot_for(const lf_tiles *tiles, int64_t x, int64_t y) {
    uint32_t *slots = tiles->slots.data;
    size_t mask = tiles->slots.size / sizeof *slots - 1;
    for (size_t at = lf_mix(lf_mix((uint64_t)x) + (uint64_t)y);; at++) {
        const lf_sparse_tile *tile = lf_tile_at(tiles, slots[at & mask]);
        if (slots[at & mask] == 0 || (tile->x == x && tile->y == y)) return &slots[at & mask];
    }
}

uint32_t lf_tiles_find(const lf_tiles *tiles, int64_t x, int64_t y) {
    return tiles->slots.size ? *slot_for(tiles, x, y) : 0;
}

static lf_status make_room(lf_tiles *tiles, size_t more, lf_budget *budget, lf_error *error) {
    size_t count = tiles->all.count + more + 1;
    if (count > UINT32_MAX)
        return LF_FAIL(error, LF_ERROR_MEMORY, "the pattern needs over 2^32 tiles");
    LF_TRY(lf_list_reserve(&tiles->all, more + 1, sizeof(lf_sparse_tile), budget, PURPOSE, error));
    if (tiles->all.count == 0) {
        lf_tile_at(tiles, tiles->all.count++)->height = 64;
        lf_tile_at(tiles, 0)->width = 64;
        tiles->places = LF_EMPTY_BOX;
    }
    if (tiles->slots.size >= 2 * count * sizeof(uint32_t)) return LF_OK;

    lf_block larger = {0};
    double slots = (double)(UINT64_C(4) << (63 - __builtin_clzll(count)));
    LF_TRY(lf_block_resize(&larger, 2 * slots * sizeof(uint32_t), budget, PURPOSE, error));
    lf_block_free(&tiles->slots, budget);
    tiles->slots = larger;
    for (uint32_t i = 1; i < tiles->all.count; i++)
        *slot_for(tiles, lf_tile_at(tiles, i)->x, lf_tile_at(tiles, i)->y) = i;
    return LF_OK;
}

lf_status lf_tiles_get(lf_tiles *tiles, int64_t x, int64_t y, uint32_t *index, lf_budget *budget,
                       lf_error *error) {
    *index = lf_tiles_find(tiles, x, y);
    if (*index) return LF_OK;
    LF_TRY(make_room(tiles, 1, budget, error));
    *index = *slot_for(tiles, x, y) = (uint32_t)tiles->all.count++;
    lf_sparse_tile *tile = lf_tile_at(tiles, *index);
    tile->x = x;
    tile->y = y;
    tile->width = tile->height = 64;
    tiles->places = lf_box_union(tiles->places, (lf_box){x, y, x, y});
    for (int i = 0; i < 9; i++) {
        tile->near[i] = lf_tiles_find(tiles, x + i % 3 - 1, y + i / 3 - 1);
        if (tile->near[i]) lf_tile_at(tiles, tile->near[i])->near[8 - i] = *index;
    }
    return LF_OK;
}

lf_status lf_tiles_edit(lf_tiles *tiles, int64_t x, int64_t y, uint64_t **rows, lf_budget *budget,
                        lf_error *error) {
    uint32_t index = 0;
    LF_TRY(lf_tiles_get(tiles, x, y, &index, budget, error));
    *rows = lf_tile_at(tiles, index)->rows[tiles->now];
    tiles->steps_known = 0;
    return LF_OK;
}

lf_status lf_tiles_visit(const lf_tiles *tiles, lf_block_visitor *visit, void *context) {
    for (size_t i = 1; i < tiles->all.count; i++) {
        const lf_sparse_tile *tile = lf_tile_at(tiles, i);
        if (!lf_block_is_empty(tile->rows[tiles->now]))
            LF_TRY(visit(context, tile->x, tile->y, tile->rows[tiles->now]));
    }
    return LF_OK;
}

lf_status lf_tiles_put(void *target, int64_t x, int64_t y, const uint64_t rows[64]) {
    const lf_tiles_target *to = target;
    uint32_t index = 0;
    LF_TRY(lf_tiles_get(to->tiles, x, y, &index, to->budget, to->error));
    memcpy(lf_tile_at(to->tiles, index)->rows[to->tiles->now], rows, 64 * sizeof *rows);
    to->tiles->steps_known = 0;
    return LF_OK;
}

lf_status lf_tiles_cover_plane(lf_tiles *tiles, const lf_plane *plane, int64_t x, int64_t y,
                               lf_budget *budget, lf_error *error) {
    for (int64_t top = 0; top < plane->height; top += 64) {
        for (int64_t word = 0; word < plane->row_words; word++) {
            bool needed = tiles->is_bounded;
            for (int64_t row = top; !needed && row < lf_min(top + 64, plane->height); row++)
                needed = lf_plane_row(plane, row)[word] != 0;
            uint32_t index = 0;
            if (needed) LF_TRY(lf_tiles_get(tiles, x + word, y + top / 64, &index, budget, error));
        }
    }
    return LF_OK;
}

static bool lies_in(const lf_sparse_tile *tile, const lf_plane *plane, int64_t x, int64_t y) {
    return tile->x >= x && tile->x - x < plane->row_words && tile->y >= y &&
           tile->y - y < lf_ceil_div(plane->height, 64);
}

void lf_tiles_take_plane(lf_tiles *tiles, const lf_plane *plane, int64_t x, int64_t y) {
    for (size_t i = 1; i < tiles->all.count; i++) {
        lf_sparse_tile *tile = lf_tile_at(tiles, i);
        if (lies_in(tile, plane, x, y))
            lf_plane_block(plane, tile->x - x, (tile->y - y) * 64, tile->rows[tiles->now]);
    }
    tiles->steps_known = 0;
}

void lf_tiles_to_plane(const lf_tiles *tiles, lf_plane *plane, int64_t x, int64_t y) {
    for (size_t i = 1; i < tiles->all.count; i++) {
        const lf_sparse_tile *tile = lf_tile_at(tiles, i);
        if (!lies_in(tile, plane, x, y)) continue;
        int64_t top = (tile->y - y) * 64;
        for (int64_t row = 0; row < lf_min(64, plane->height - top); row++)
            lf_plane_row(plane, top + row)[tile->x - x] = tile->rows[tiles->now][row];
    }
}

lf_status lf_tiles_of_grid(lf_tiles *tiles, const lf_plane *plane, bool wrap, lf_budget *budget,
                           lf_error *error) {
    int64_t across = plane->row_words;
    int64_t down = lf_ceil_div(plane->height, 64);
    tiles->is_bounded = true;
    LF_TRY(make_room(tiles, (size_t)(across * down), budget, error));
    LF_TRY(lf_tiles_cover_plane(tiles, plane, 0, 0, budget, error));
    lf_tiles_take_plane(tiles, plane, 0, 0);
    for (size_t i = 1; i < tiles->all.count; i++) {
        lf_sparse_tile *tile = lf_tile_at(tiles, i);
        tile->width = (uint8_t)lf_min(64, plane->width - tile->x * 64);
        tile->height = (uint8_t)lf_min(64, plane->height - tile->y * 64);
        for (int n = 0; n < 9 && wrap; n++)
            if (!tile->near[n])
                tile->near[n] = lf_tiles_find(tiles, lf_modulo(tile->x + n % 3 - 1, across),
                                              lf_modulo(tile->y + n / 3 - 1, down));
    }
    return LF_OK;
}

lf_box lf_tiles_box(const lf_tiles *tiles) {
    lf_box box = LF_EMPTY_BOX;
    for (size_t i = 1; i < tiles->all.count; i++) {
        const lf_sparse_tile *tile = lf_tile_at(tiles, i);
        int64_t x = tile->x * 64;
        int64_t y = tile->y * 64;
        if (x < box.xmin || y < box.ymin || x + 63 > box.xmax || y + 63 > box.ymax)
            box = lf_box_union(box, lf_box_moved(lf_box_of_rows(tile->rows[tiles->now], 64), x, y));
    }
    return box;
}

void lf_tiles_tidy(lf_tiles *tiles, lf_budget *budget) {
    enum { FEW_TILES = 64 };
    if (tiles->tidy_count == 0) tiles->tidy_count = tiles->all.count;
    if (tiles->all.count < 2 * tiles->tidy_count + FEW_TILES) return;
    lf_tiles tidy = {0};
    if (lf_tiles_visit(tiles, lf_tiles_put, &(lf_tiles_target){&tidy, budget, NULL}) == LF_OK) {
        lf_tiles_free(tiles, budget);
        *tiles = tidy;
    } else {
        lf_tiles_free(&tidy, budget);
    }
    tiles->tidy_count = tiles->all.count;
}
