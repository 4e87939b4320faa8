#include "life/choose/sample.h"

enum { FORECAST_TILES = 8, FURTHEST = 16 /* that a middle can be stepped */ };

typedef struct tile {
    const uint64_t *words; /* in its first row */
    int rows;
} tile;

/* One from each equal part of the grid, at no regular place that a pattern could share. */
static tile pick_tile(const lf_patch *grid, int64_t parts, int64_t part) {
    int64_t tiles = lf_tiles_in(grid);
    int64_t first = lf_part_start(tiles, parts, part);
    uint64_t choices = (uint64_t)(lf_part_start(tiles, parts, part + 1) - first);
    int64_t index = first + (int64_t)(lf_mix((uint64_t)part) % choices);
    int64_t top = index / lf_patch_words_a_row(grid) * 64;
    return (tile){lf_patch_row(grid, top) + index % lf_patch_words_a_row(grid),
                  (int)lf_min(64, grid->box.ymax + 1 - top)};
}

static uint64_t row_of(const lf_patch *grid, tile picked, int y, int plane) {
    return y < picked.rows ? picked.words[y * grid->row_words + plane * grid->plane_words] : 0;
}

static uint64_t hash_tile(const lf_patch *grid, tile picked) {
    uint64_t hash = 0;
    for (int y = 0; y < picked.rows; y++)
        for (int plane = 0; plane <= grid->upper_planes; plane++)
            hash = (hash << 7 | hash >> 57) + row_of(grid, picked, y, plane);
    return hash;
}

double lf_sample_changes(lf_sample *sample, const lf_patch *grid) {
    int64_t tiles = lf_tiles_in(grid);
    int64_t count = lf_min(tiles, LF_SAMPLED_TILES);
    int changed = 0;
    for (int64_t i = 0; i < count; i++) {
        uint64_t hash = hash_tile(grid, pick_tile(grid, count, i));
        changed += hash != sample->hashes[i];
        sample->hashes[i] = hash;
    }
    return (double)tiles * changed / (double)count;
}

static lf_quarters cut_into_leaves(const lf_patch *grid, tile picked,
                                   lf_leaf leaves[4][LF_MOST_PLANES]) {
    lf_quarters block;
    for (int i = 0; i < 4; i++) {
        block.rows[i / 2][i % 2] = leaves[i]->rows;
        for (int plane = 0; plane <= grid->upper_planes; plane++)
            for (int y = 0; y < 32; y++)
                leaves[i][plane].rows[y] =
                    (uint32_t)(row_of(grid, picked, i / 2 * 32 + y, plane) >> i % 2 * 32);
    }
    return block;
}

double lf_forecast_changes(const lf_patch *grid, const lf_kernels *kernels,
                           const lf_compiled_rule *rule) {
    int count = (int)lf_min(lf_tiles_in(grid), FORECAST_TILES);
    lf_leaf leaves[FORECAST_TILES][4][LF_MOST_PLANES];
    lf_quarters blocks[FORECAST_TILES];
    for (int i = 0; i < count; i++)
        blocks[i] = cut_into_leaves(grid, pick_tile(grid, count, i), leaves[i]);
    lf_leaf soon[FORECAST_TILES * LF_MOST_PLANES];
    lf_leaf later[FORECAST_TILES * LF_MOST_PLANES];
    lf_step_middles(kernels, blocks, count, FURTHEST / 2, rule, soon);
    lf_step_middles(kernels, blocks, count, FURTHEST, rule, later);
    size_t planes = 1 + (size_t)grid->upper_planes;
    int changed = 0;
    for (size_t i = 0; i < (size_t)count; i++)
        changed += memcmp(&soon[i * planes], &later[i * planes], planes * sizeof *soon) != 0;
    return (double)lf_tiles_in(grid) * changed / count;
}
