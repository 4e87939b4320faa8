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

lf_status lf_tiles_reserve(lf_tiles *tiles, size_t more, lf_budget *budget, lf_error *error) {
    size_t count = tiles->all.count + more + 1;
    if (count > UINT32_MAX)
        return LF_FAIL(error, LF_ERROR_MEMORY, "the pattern needs over 2^32 tiles");
    LF_TRY(lf_list_reserve(&tiles->all, more + 1, lf_tile_bytes(tiles), budget, PURPOSE, error));
    if (tiles->all.count == 0) {
        tiles->all.count = 1;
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

/* Of the tile at this place, along a side of so many cells, or of 0 if it has no end. */
static uint8_t cells_along(int64_t side, int64_t place) {
    if (side == 0) return 64;
    return (uint8_t)lf_min(64, side - lf_modulo(place, lf_ceil_div(side, 64)) * 64);
}

/* Brings a place onto a grid that wraps. False if it is beyond a dead edge. */
static bool settle(const lf_tiles *tiles, int64_t *x, int64_t *y) {
    if (!lf_is_grid(tiles->topology)) return true;
    int64_t across = lf_ceil_div(tiles->topology.width, 64);
    int64_t down = lf_ceil_div(tiles->topology.height, 64);
    if (*x >= 0 && *x < across && *y >= 0 && *y < down) return true;
    *x = lf_modulo(*x, across);
    *y = lf_modulo(*y, down);
    return tiles->topology.edges == LF_EDGES_WRAP;
}

lf_status lf_tiles_get(lf_tiles *tiles, int64_t x, int64_t y, uint32_t *index, lf_budget *budget,
                       lf_error *error) {
    *index = 0;
    if (!settle(tiles, &x, &y) || (*index = lf_tiles_find(tiles, x, y))) return LF_OK;
    LF_TRY(lf_tiles_reserve(tiles, 1, budget, error));
    *index = *slot_for(tiles, x, y) = (uint32_t)tiles->all.count++;
    lf_tile *tile = lf_tile_at(tiles, *index);
    tile->x = x;
    tile->y = y;
    tile->width = cells_along(tiles->topology.width, x);
    tile->height = cells_along(tiles->topology.height, y);
    tile->west_last = cells_along(tiles->topology.width, x - 1) - 1;
    tile->above_last = cells_along(tiles->topology.height, y - 1) - 1;
    tiles->places = lf_box_union(tiles->places, (lf_box){x, y, x, y});
    for (int i = 0; i < 9; i++) {
        int64_t near_x = x + i % 3 - 1;
        int64_t near_y = y + i / 3 - 1;
        tile->near[i] = settle(tiles, &near_x, &near_y) ? lf_tiles_find(tiles, near_x, near_y) : 0;
        if (tile->near[i]) lf_tile_at(tiles, tile->near[i])->near[8 - i] = *index;
    }
    return LF_OK;
}
