#include <stdlib.h>

#include "support/worlds.h"

enum { SIDE = 9 };

static int shade_by_cells(const lf_world *world, int64_t x, int64_t y, int shift) {
    int64_t side = INT64_C(1) << shift;
    int64_t top = y * side + (lf_world_edges(world) == LF_EDGES_INFINITE && shift > 6);
    uint8_t *cells = malloc((size_t)(side * side));
    ASSERT_OK(lf_world_read_window(
        world, (lf_box){x * side, top, x * side + side - 1, top + side - 1}, cells, NULL));
    int64_t count = 0;
    for (int64_t i = 0; i < side * side; i++)
        count += cells[i];
    free(cells);
    return count ? (int)(1 + 254 * count / (side * side)) : 0;
}

static void expect_shades(const lf_world *world) {
    for (int shift = 0; shift <= 8; shift++) {
        for (int64_t corner = -4; corner < 130 >> shift; corner += 13) {
            uint8_t shades[SIDE * SIDE];
            lf_box pixels = {corner, corner + 1, corner + SIDE - 1, corner + SIDE};
            ASSERT_OK(lf_world_read_shades(world, pixels, shift, shades, NULL));
            for (int i = 0; i < SIDE * SIDE; i++)
                cr_assert_eq(shades[i],
                             shade_by_cells(world, corner + i % SIDE, corner + 1 + i / SIDE, shift),
                             "shift %d, corner %d, pixel %d", shift, (int)corner, i);
        }
    }
}

Test(shades, every_store_gives_the_share_of_live_cells) {
    lf_world *world = random_world(4301, 533, 5, NULL);
    expect_shades(world);
    ASSERT_OK(lf_world_randomize(world, 1, 1, NULL));
    expect_shades(world);
    ASSERT_OK(lf_world_randomize(world, 0.4, 1, NULL));
    ASSERT_OK(lf_world_set_edges(world, LF_EDGES_INFINITE, NULL));
    ASSERT_OK(lf_world_step(world, 50, NULL));
    recast(&world, false);
    expect_shades(world);
    recast(&world, true);
    expect_shades(world);
    lf_world_free(world);
}

Test(shades, the_farthest_view_holds_the_whole_plane) {
    lf_world *world = world_from_text("o!");
    recast(&world, true);
    uint8_t shades[SIDE * SIDE];
    ASSERT_OK(
        lf_world_read_shades(world, (lf_box){-4, -4, 4, 4}, LF_MAX_SHADE_SHIFT, shades, NULL));
    for (int i = 0; i < SIDE * SIDE; i++)
        cr_expect_eq(shades[i], i == 3 * SIDE + 4);
    cr_expect_eq(
        lf_world_read_shades(world, (lf_box){0, 0, 8, 8}, LF_MAX_SHADE_SHIFT, shades, NULL),
        LF_ERROR_ARGUMENT);
    lf_world_free(world);
}
