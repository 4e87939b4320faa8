/* Steps a world by the reference, on a copy with a byte for each cell. */
#include "core/progress.h"
#include "life/world.h"
#include "reference/life.h"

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

    uint64_t start = world->generation;
    lf_status status = LF_OK;
    while (status == LF_OK && world->generation < target) {
        lf_reference_step(&grid, world->rule, next);
        uint8_t *spent = grid.cells;
        grid.cells = next;
        next = spent;
        if (++world->generation < target)
            status = lf_report_progress(&world->job.settings, LF_STEPPING,
                                        world->generation - start, target - start, error);
    }
    pack(plane, grid.cells);
    return status;
}
