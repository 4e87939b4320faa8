/* A world as a list of the places of its cells. */
#include <inttypes.h>

#include "life/cells.h"

/* Cells that follow one another in one block are written together. */
static lf_status add_cells(lf_store *store, const lf_cell *cells, size_t count, lf_error *error) {
    for (size_t i = 0; i < count;) {
        uint64_t rows[64] = {0};
        lf_patch block = lf_block_at(cells[i].x >> 6, cells[i].y >> 6, 0, rows, 1);
        int64_t first = 63;
        int64_t last = 0;
        for (; i < count && lf_box_meets_square(block.box, cells[i].x, cells[i].y, 1); i++) {
            rows[cells[i].y & 63] |= UINT64_C(1) << (cells[i].x & 63);
            first = lf_min(first, cells[i].y & 63);
            last = lf_max(last, cells[i].y & 63);
        }
        block =
            lf_patch_rows_in(&block, lf_box_moved((lf_box){0, first, 0, last}, 0, block.box.ymin));
        LF_TRY(store->type->write(store, &block, LF_MERGE_ADD, error));
    }
    return LF_OK;
}

static lf_status replace_cells(lf_store *store, const lf_cell *cells, size_t count,
                               lf_error *error) {
    for (const lf_cell *cell = cells; cell < cells + count; cell++) {
        lf_patch one = {{cell->x, cell->y, cell->x, cell->y}, &(uint64_t){1}, 1};
        LF_TRY(store->type->write(store, &one, LF_MERGE_REPLACE, error));
    }
    return LF_OK;
}

lf_status lf_world_set_cells(lf_world *world, const lf_cell *cells, size_t count, lf_error *error) {
    lf_box extent = lf_extent_of(lf_world_topology(world));
    for (size_t i = 0; i < count; i++)
        if (!lf_box_holds(extent, (lf_box){cells[i].x, cells[i].y, cells[i].x, cells[i].y}))
            return LF_FAIL(error, LF_ERROR_ARGUMENT,
                           "cell %zu: (%" PRId64 ", %" PRId64 ") is outside the world", i,
                           cells[i].x, cells[i].y);
    if (count == 0) return LF_OK;
    lf_store *store = lf_world_store(world);
    return lf_store_finish(
        store, (store->planes == 1 ? add_cells : replace_cells)(store, cells, count, error), error);
}

static void list_word(void *context, int64_t x, int64_t y, uint64_t word, const uint64_t *planes) {
    (void)planes;
    lf_cell **next = context;
    for (; word; word &= word - 1)
        *(*next)++ = (lf_cell){x + __builtin_ctzll(word), y};
}

lf_status lf_world_list_cells(const lf_world *world, lf_cell *cells, size_t room, lf_error *error) {
    char population[LF_POPULATION_TEXT_SIZE];
    if (lf_world_population(world) > room)
        return LF_FAIL(error, LF_ERROR_ARGUMENT,
                       "there is room for %zu cells, but the world has %s", room,
                       lf_world_population_text(world, population));
    return lf_world_visit_words(world, list_word, &cells, lf_world_job(world)->budget, error);
}
