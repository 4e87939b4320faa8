#include "life/cells.h"

#include <stdlib.h>

#include "life/grid_quads.h"

const uint64_t *lf_world_row(const lf_world *grid, int64_t y) {
    const lf_store *store = lf_world_store(grid);
    return store->type->grid->row(store, y, false);
}

uint64_t *lf_world_edit_row(lf_world *grid, int64_t y) {
    const lf_store *store = lf_world_store(grid);
    return store->type->grid->row(store, y, true);
}

lf_status lf_world_add(lf_world *world, const lf_patch *patch, lf_error *error) {
    lf_store *store = lf_world_store(world);
    return store->type->write(store, patch, LF_MERGE_ADD, error);
}

lf_status lf_world_add_quad(lf_world *world, const lf_quad *quad, lf_error *error) {
    lf_store *store = lf_world_store(world);
    return store->type->tree->add_quad(store, quad, error);
}

int64_t lf_world_quad_level(lf_world *world, uint64_t number) {
    lf_store *store = lf_world_store(world);
    return store->type->tree->quad_level(store, number);
}

lf_status lf_world_finish(lf_world *world, lf_error *error) {
    return lf_store_finish(lf_world_store(world), LF_OK, error);
}

lf_status lf_world_randomize(lf_world *world, double density, uint64_t seed, lf_error *error) {
    if (!(density >= 0 && density <= 1))
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "density must be from 0 to 1, not %g", density);
    lf_store *store = lf_world_store(world);
    if (!store->type->grid)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "only a grid can be filled at random");
    return store->type->grid->randomize(store, density, seed, error);
}

int lf_world_state_at(const lf_world *world, int64_t x, int64_t y) {
    lf_topology topology = lf_world_topology(world);
    if (!lf_box_holds(lf_extent_of(topology), (lf_box){x, y, x, y})) return 0;
    const lf_store *store = lf_world_store(world);
    if (store->planes == 1 && lf_is_grid(topology))
        return (int)(lf_world_row(world, y)[x / 64] >> (x % 64) & 1);
    uint64_t planes[LF_MOST_PLANES] = {0};
    lf_patch cell = {{x, y, x, y}, planes, 1, store->planes - 1, 1};
    store->type->read(store, cell.box, lf_patch_take, &cell, NULL);
    return lf_state_in(planes, 0);
}

bool lf_world_cell(const lf_world *world, int64_t x, int64_t y) {
    return lf_world_state_at(world, x, y) != 0;
}

lf_status lf_world_set_cell(lf_world *world, int64_t x, int64_t y, bool alive, lf_error *error) {
    return lf_store_set_cell(lf_world_store(world), lf_world_topology(world), x, y, alive, error);
}

typedef struct block_list {
    lf_list blocks;
    lf_budget budget;
} block_list;

static lf_status list_block(void *context, const lf_patch *block, lf_error *error) {
    block_list *list = context;
    LF_TRY(lf_list_reserve(&list->blocks, 1, sizeof *block, &list->budget, "the pattern", error));
    LF_LIST_ITEMS(lf_patch, &list->blocks)[list->blocks.count++] = *block;
    return LF_OK;
}

static int compare_places(const void *first, const void *second) {
    const lf_box *a = &((const lf_patch *)first)->box;
    const lf_box *b = &((const lf_patch *)second)->box;
    if (a->ymin != b->ymin) return a->ymin < b->ymin ? -1 : 1;
    return (a->xmin > b->xmin) - (a->xmin < b->xmin);
}

static void visit_sorted(lf_patch *blocks, size_t count, lf_word_visitor *visit, void *context) {
    qsort(blocks, count, sizeof *blocks, compare_places);
    for (size_t first = 0, end = 0; first < count; first = end) {
        int64_t top = blocks[first].box.ymin;
        while (end < count && blocks[end].box.ymin == top)
            end++;
        for (int row = 0; row < 64; row++)
            for (size_t i = first; i < end; i++)
                if (blocks[i].words[row] || blocks[i].upper_planes)
                    lf_patch_visit_row(&blocks[i], top + row, visit, context);
    }
}

static lf_status visit_blocks(const lf_store *store, lf_word_visitor *visit, void *context,
                              lf_error *error) {
    /* The list is small beside the blocks, and a world that has filled its budget must be written.
     */
    block_list list = {.budget.limit = UINT64_MAX};
    lf_status status = store->type->read(store, LF_EVERYWHERE, list_block, &list, error);
    if (status == LF_OK && list.blocks.count > 0)
        visit_sorted(list.blocks.block.data, list.blocks.count, visit, context);
    lf_list_free(&list.blocks, &list.budget);
    return status;
}

lf_status lf_world_visit_words(const lf_world *world, lf_word_visitor *visit, void *context,
                               lf_budget room, lf_error *error) {
    const lf_store *store = lf_world_store(world);
    if (store->type->grid) return lf_store_visit_words(store, visit, context, error);
    if (!store->type->tree) return visit_blocks(store, visit, context, error);
    lf_world *blocks = NULL;
    LF_TRY(lf_world_recast(&blocks, world, false, room, error));
    lf_status status = visit_blocks(lf_world_store(blocks), visit, context, error);
    lf_world_free(blocks);
    return status;
}

lf_status lf_world_list_quads(const lf_world *world, lf_quad_visitor *visit, void *context,
                              lf_budget room, lf_error *error) {
    const lf_store *store = lf_world_store(world);
    if (store->type->grid && store->planes == 1)
        return lf_list_grid_quads(store, lf_world_topology(world), visit, context, &room, error);
    if (store->type->tree)
        return store->type->tree->list_quads(store, visit, context, &room, error);
    lf_world *tree = NULL;
    LF_TRY(lf_world_recast(&tree, world, true, room, error));
    store = lf_world_store(tree);
    lf_status status = store->type->tree->list_quads(store, visit, context, &room, error);
    lf_world_free(tree);
    return status;
}

static lf_measures measure(const lf_world *world, lf_measure wanted) {
    return lf_store_measure(lf_world_store(world), wanted);
}

double lf_world_blocks(const lf_world *world) {
    return measure(world, LF_MEASURE_POPULATION).blocks;
}

uint64_t lf_world_population(const lf_world *world) {
    lf_count count = measure(world, LF_MEASURE_POPULATION).population;
    return count.high ? UINT64_MAX : count.low;
}

const char *lf_world_population_text(const lf_world *world, char text[LF_POPULATION_TEXT_SIZE]) {
    lf_count count = measure(world, LF_MEASURE_POPULATION).population;
    uint32_t parts[4] = {(uint32_t)(count.high >> 32), (uint32_t)count.high,
                         (uint32_t)(count.low >> 32), (uint32_t)count.low};
    char *digit = text + LF_POPULATION_TEXT_SIZE - 1;
    *digit = '\0';
    do {
        uint64_t rest = 0;
        for (int i = 0; i < 4; i++) {
            rest = rest << 32 | parts[i];
            parts[i] = (uint32_t)(rest / 10);
            rest %= 10;
        }
        *--digit = (char)('0' + rest);
    } while (parts[0] | parts[1] | parts[2] | parts[3]);
    return memmove(text, digit, strlen(digit) + 1);
}

bool lf_world_bounding_box(const lf_world *world, lf_box *box) {
    lf_box found = measure(world, LF_MEASURE_BOX).box;
    if (!lf_box_is_empty(found)) *box = found;
    return !lf_box_is_empty(found);
}

lf_status lf_world_checksum(const lf_world *world, uint64_t *checksum, lf_error *error) {
    const lf_store *store = lf_world_store(world);
    lf_measures found;
    LF_TRY(store->type->measure(store, LF_MEASURE_CHECKSUM, &found, error));
    *checksum = found.checksum;
    return LF_OK;
}
