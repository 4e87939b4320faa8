#include "reference/life_grid.h"

static int cell_at(const lf_reference_grid *grid, int64_t x, int64_t y) {
    if (x < 0 || x >= grid->width || y < 0 || y >= grid->height) {
        if (!grid->wrap) return 0;
        x = (x + grid->width) % grid->width;
        y = (y + grid->height) % grid->height;
    }
    return grid->cells[y * grid->width + x];
}

static int live_neighbours(const lf_reference_grid *grid, int64_t x, int64_t y) {
    int count = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            if (dx != 0 || dy != 0) count += cell_at(grid, x + dx, y + dy);
    return count;
}

void lf_reference_step(const lf_reference_grid *grid, lf_rule rule, uint8_t *next) {
    for (int64_t y = 0; y < grid->height; y++) {
        for (int64_t x = 0; x < grid->width; x++) {
            int counts_that_live = cell_at(grid, x, y) ? rule.survival : rule.birth;
            next[y * grid->width + x] = counts_that_live >> live_neighbours(grid, x, y) & 1;
        }
    }
}
