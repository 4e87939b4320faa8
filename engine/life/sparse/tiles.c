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
        const lf_tile *tile = lf_tile_at(tiles, slots[at & mask]);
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
    LF_TRY(lf_list_reserve(&tiles->all, more + 1, lf_tile_bytes(tiles), budget, PURPOSE, error));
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
    lf_tile *tile = lf_tile_at(tiles, *index);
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

lf_status lf_tiles_lay_grid(lf_tiles *tiles, int64_t width, int64_t height, bool wrap,
                            lf_budget *budget, lf_error *error) {
    int64_t across = lf_ceil_div(width, 64);
    int64_t down = lf_ceil_div(height, 64);
    tiles->is_bounded = true;
    LF_TRY(make_room(tiles, (size_t)(across * down), budget, error));
    for (int64_t i = 0; i < across * down; i++)
        LF_TRY(lf_tiles_get(tiles, i % across, i / across, &(uint32_t){0}, budget, error));
    for (size_t i = 1; i < tiles->all.count; i++) {
        lf_tile *tile = lf_tile_at(tiles, i);
        tile->width = (uint8_t)lf_min(64, width - tile->x * 64);
        tile->height = (uint8_t)lf_min(64, height - tile->y * 64);
        for (int n = 0; n < 9 && wrap; n++)
            if (!tile->near[n])
                tile->near[n] = lf_tiles_find(tiles, lf_modulo(tile->x + n % 3 - 1, across),
                                              lf_modulo(tile->y + n / 3 - 1, down));
    }
    return LF_OK;
}
