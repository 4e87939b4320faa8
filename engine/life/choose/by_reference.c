/* Steps a world by the reference, on a copy with a byte for each cell. */
#include "core/error.h"
#include "life/world.h"
#include "reference/life_grid.h"
#include "reference/life_plane.h"

static void unpack(const lf_plane *plane, uint8_t *cells) {
    for (int64_t y = 0; y < plane->height; y++)
        for (int64_t x = 0; x < plane->width; x++)
            *cells++ = lf_plane_get(plane, x, y);
}

static void pack(lf_plane *plane, const uint8_t *cells) {
    for (int64_t y = 0; y < plane->height; y++)
        for (int64_t x = 0; x < plane->width; x++)
            lf_plane_set(plane, x, y, *cells++);
}

lf_status lf_naive_step(lf_world *world, uint64_t target, lf_error *error) {
    lf_plane *plane = &world->plane;
    LF_TRY(lf_block_reserve(&world->scratch, 2 * (double)plane->width * (double)plane->height,
                            &world->job.budget, "the reference kernel", error));
    lf_reference_grid grid = {world->scratch.data, plane->width, plane->height,
                              world->edges == LF_EDGES_WRAP};
    uint8_t *next = grid.cells + plane->width * plane->height;
    unpack(plane, grid.cells);

    lf_status status = LF_OK;
    while (status == LF_OK && world->generation < target) {
        lf_reference_step(&grid, world->rule, next);
        uint8_t *spent = grid.cells;
        grid.cells = next;
        next = spent;
        if (++world->generation < target) status = lf_report_stepping(world, error);
    }
    pack(plane, grid.cells);
    return status;
}

static void list_word(void *context, int64_t x, int64_t y, uint64_t word) {
    lf_reference_cell **end = context;
    for (; word; word &= word - 1)
        *(*end)++ = (lf_reference_cell){x + __builtin_ctzll(word), y};
}

static lf_status step_cells_once(lf_world *world, lf_error *error) {
    double bytes = 9 * ((double)lf_world_population(world) + 1) * sizeof(lf_reference_cell);
    LF_TRY(lf_block_reserve(&world->scratch, 2 * bytes, &world->job.budget, "the reference kernel",
                            error));
    lf_reference_cell *cells = world->scratch.data;
    lf_reference_cell *end = cells;
    LF_TRY(lf_world_visit_words(world, list_word, &end, error));
    size_t count = lf_reference_sparse_step(cells, (size_t)(end - cells), world->rule, end);

    lf_tiles old = world->tiles;
    world->tiles = (lf_tiles){0};
    lf_status status = LF_OK;
    for (size_t i = 0; i < count && status == LF_OK; i++)
        status = lf_world_set_cell(world, end[i].x, end[i].y, true, error);
    lf_tiles_free(status == LF_OK ? &old : &world->tiles, &world->job.budget);
    if (status != LF_OK) world->tiles = old;
    return status == LF_ERROR_ARGUMENT ? LF_ERROR_INPUT : status;
}

lf_status lf_naive_infinite_step(lf_world *world, uint64_t target, lf_error *error) {
    LF_TRY(lf_world_into_tiles(world, error));
    while (world->generation < target) {
        LF_TRY(step_cells_once(world, error));
        if (++world->generation < target) LF_TRY(lf_report_stepping(world, error));
    }
    return LF_OK;
}
