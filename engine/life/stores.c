/* A world's cells, whichever store holds them. */
#include <inttypes.h>
#include <stdlib.h>

#include "core/error.h"
#include "life/world.h"

enum { BLOCKS_BETWEEN_REPORTS = 1024 };

static const lf_box EVERYWHERE = {INT64_MIN, INT64_MIN, INT64_MAX, INT64_MAX};

static bool is_infinite(const lf_world *world) {
    return world->edges == LF_EDGES_INFINITE;
}

static lf_status tiles_of_tree(const lf_tree *tree, lf_tiles *tiles, lf_budget *budget,
                               lf_error *error) {
    LF_TRY(lf_budget_check(budget, tree->size.blocks * sizeof(lf_sparse_tile),
                           "the pattern, cell by cell,", error));
    lf_status status =
        lf_tree_visit(tree, EVERYWHERE, lf_tiles_put, &(lf_tiles_target){tiles, budget, error});
    if (status != LF_OK) lf_tiles_free(tiles, budget);
    return status;
}

lf_status lf_world_into_tiles(lf_world *world, lf_error *error) {
    if (!world->tree) return LF_OK;
    LF_TRY(tiles_of_tree(world->tree, &world->tiles, &world->job.budget, error));
    lf_tree_free(world->tree);
    world->tree = NULL;
    return LF_OK;
}

typedef struct planting {
    const lf_world *world;
    lf_tree *tree;
    uint64_t blocks;
} planting;

static lf_status plant_block(void *context, int64_t x, int64_t y, const uint64_t rows[64]) {
    planting *run = context;
    if (++run->blocks % BLOCKS_BETWEEN_REPORTS == 0)
        run->tree->status = lf_report_stepping(run->world, &run->tree->failure);
    return lf_tree_put(run->tree, x, y, rows);
}

lf_status lf_world_into_tree(lf_world *world, lf_error *error) {
    if (world->tree) return LF_OK;
    lf_tree *tree = NULL;
    LF_TRY(lf_tree_create(&tree, &world->job, error));
    (void)lf_tiles_visit(&world->tiles, plant_block, &(planting){world, tree, 0});
    lf_status status = lf_tree_finish(tree, tree->root, tree->level, error);
    if (status != LF_OK) {
        lf_tree_free(tree);
        return status;
    }
    lf_tiles_free(&world->tiles, &world->job.budget);
    world->tree = tree;
    return LF_OK;
}

lf_status lf_world_add_rows(lf_world *world, int64_t x, int64_t y, const uint64_t *rows,
                            int64_t count, lf_error *error) {
    y -= LF_SPARSE_DY;
    uint64_t columns = 0;
    for (int64_t row = 0; row < count; row++)
        columns |= rows[row];
    for (int right = 0; right < 2; right++) {
        int up = right ? 0 : (int)(x & 63);
        int down = right ? 64 - (int)(x & 63) : 0;
        if (down == 64 || !(columns << up >> down)) continue;
        uint64_t *to = NULL;
        LF_TRY(
            lf_tiles_edit(&world->tiles, (x >> 6) + right, y >> 6, &to, &world->job.budget, error));
        for (int64_t row = 0; row < count; row++)
            to[(y & 63) + row] |= rows[row] << up >> down;
    }
    return LF_OK;
}

lf_status lf_world_add_word(lf_world *world, int64_t x, int64_t y, uint64_t word, lf_error *error) {
    if (world->job.remote)
        return lf_waiting_add_word(&world->waiting, world->job.remote, x, y, word, error);
    return lf_world_add_rows(world, x, y, &word, 1, error);
}

static int compare_places(const void *first, const void *second) {
    const lf_sparse_tile *a = *(const lf_sparse_tile *const *)first;
    const lf_sparse_tile *b = *(const lf_sparse_tile *const *)second;
    if (a->y != b->y) return a->y < b->y ? -1 : 1;
    return (a->x > b->x) - (a->x < b->x);
}

static lf_status visit_tile_words(const lf_tiles *tiles, lf_word_visitor *visit, void *context,
                                  lf_error *error) {
    if (tiles->all.count <= 1) return LF_OK;
    size_t count = tiles->all.count - 1;
    const lf_sparse_tile **sorted = malloc(count * sizeof(lf_sparse_tile *));
    if (!sorted) return LF_FAIL_NO_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        sorted[i] = lf_tile_at(tiles, i + 1);
    qsort(sorted, count, sizeof(lf_sparse_tile *), compare_places);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && sorted[end]->y == sorted[first]->y)
            end++;
        for (int row = 0; row < 64; row++)
            for (size_t i = first; i < end; i++)
                if (sorted[i]->rows[tiles->now][row])
                    visit(context, sorted[i]->x * 64, sorted[i]->y * 64 + row + LF_SPARSE_DY,
                          sorted[i]->rows[tiles->now][row]);
    }
    free(sorted);
    return LF_OK;
}

void lf_plane_visit_words(const lf_plane *plane, lf_word_visitor *visit, void *context) {
    for (int64_t y = 0; y < plane->height; y++) {
        const uint64_t *row = lf_plane_fetch(plane, y);
        for (int64_t i = 0; i < plane->row_words; i++)
            if (row[i]) visit(context, i * 64, y, row[i]);
    }
}

lf_status lf_world_visit_words(const lf_world *world, lf_word_visitor *visit, void *context,
                               lf_error *error) {
    if (world->waiting) return world->waiting->visit(world->waiting, visit, context, error);
    lf_plane_visit_words(&world->plane, visit, context);
    if (!world->tree) return visit_tile_words(&world->tiles, visit, context, error);
    lf_budget budget = world->job.budget;
    lf_tiles tiles = {0};
    LF_TRY(tiles_of_tree(world->tree, &tiles, &budget, error));
    lf_status status = visit_tile_words(&tiles, visit, context, error);
    lf_tiles_free(&tiles, &budget);
    return status;
}

static lf_status copy_block(void *context, int64_t x, int64_t y, const uint64_t rows[64]) {
    (void)x, (void)y;
    memcpy(context, rows, 64 * sizeof *rows);
    return LF_OK;
}

int64_t lf_world_fetch_block(const lf_world *world, int64_t x, int64_t y, uint64_t rows[64]) {
    memset(rows, 0, 64 * sizeof *rows);
    if (!is_infinite(world)) {
        if (lf_plane_contains(&world->plane, x, y & ~63))
            lf_plane_block(&world->plane, x >> 6, y & ~63, rows);
        return y & 63;
    }
    y = lf_max(y, INT64_MIN + LF_SPARSE_DY) - LF_SPARSE_DY;
    uint32_t index = lf_tiles_find(&world->tiles, x >> 6, y >> 6);
    if (index) copy_block(rows, 0, 0, lf_tile_at(&world->tiles, index)->rows[world->tiles.now]);
    if (world->tree)
        lf_tree_visit(world->tree, (lf_box){x >> 6, y >> 6, x >> 6, y >> 6}, copy_block, rows);
    return y & 63;
}

bool lf_world_cell(const lf_world *world, int64_t x, int64_t y) {
    if (!is_infinite(world))
        return lf_plane_contains(&world->plane, x, y) &&
               (lf_plane_fetch(&world->plane, y)[x / 64] >> (x % 64) & 1);
    uint64_t rows[64];
    int64_t row = lf_world_fetch_block(world, x, y, rows);
    return rows[row] >> (x & 63) & 1;
}

lf_status lf_world_put_block(lf_world *world, int64_t x, int64_t y, const uint64_t rows[64],
                             lf_error *error) {
    if (world->tree) return lf_tree_put(world->tree, x >> 6, (y - LF_SPARSE_DY) >> 6, rows);
    return lf_tiles_put(&(lf_tiles_target){&world->tiles, &world->job.budget, error}, x >> 6,
                        (y - LF_SPARSE_DY) >> 6, rows);
}

lf_status lf_world_end_puts(lf_world *world, lf_status status, lf_error *error) {
    lf_tree *tree = world->tree;
    return tree ? lf_tree_finish(tree, tree->root, tree->level, error) : status;
}

lf_status lf_world_set_cell(lf_world *world, int64_t x, int64_t y, bool alive, lf_error *error) {
    if (is_infinite(world) ? !lf_is_in_range(x, y) : !lf_plane_contains(&world->plane, x, y))
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "(%" PRId64 ", %" PRId64 ") is outside the world",
                       x, y);
    if (is_infinite(world))
        return lf_world_write_window(world, (lf_box){x, y, x, y}, &(uint8_t){alive}, error);
    lf_plane_set(&world->plane, x, y, alive);
    return LF_OK;
}

static lf_count count_cells(const lf_world *world) {
    if (world->tree) return world->tree->size.population;
    if (world->plane.remote)
        return (lf_count){.low = world->job.remote->totals(&world->plane).population};
    const lf_kernels *kernels = world->job.kernels;
    lf_count count = {.low = kernels->count_bits(world->plane.block.data,
                                                 world->plane.row_words * world->plane.height)};
    for (size_t i = 1; i < world->tiles.all.count; i++)
        count.low += kernels->count_bits(lf_tile_at(&world->tiles, i)->rows[world->tiles.now], 64);
    return count;
}

uint64_t lf_world_population(const lf_world *world) {
    lf_count count = count_cells(world);
    return count.high ? UINT64_MAX : count.low;
}

const char *lf_world_population_text(const lf_world *world, char text[LF_POPULATION_TEXT_SIZE]) {
    lf_count count = count_cells(world);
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
    if (!is_infinite(world)) return lf_plane_bounding_box(&world->plane, box);
    lf_box found = world->tree ? world->tree->size.box : lf_tiles_box(&world->tiles);
    found = world->waiting ? world->waiting->box : lf_box_moved(found, 0, LF_SPARSE_DY);
    if (!lf_box_is_empty(found)) *box = found;
    return !lf_box_is_empty(found);
}
