#include "life/choose/sample.h"

static uint64_t hash_tile(const lf_patch *grid, int64_t tile) {
    int64_t top = tile / lf_patch_words_a_row(grid) * 64;
    const uint64_t *word = lf_patch_row(grid, top) + tile % lf_patch_words_a_row(grid);
    uint64_t hash = 0;
    for (int64_t y = top; y < top + 64 && y <= grid->box.ymax; y++, word += grid->row_words)
        for (int plane = 0; plane <= grid->upper_planes; plane++)
            hash = (hash << 7 | hash >> 57) + word[plane * grid->plane_words];
    return hash;
}

/* One tile from each equal part of the grid, at no regular place that a pattern could share. */
double lf_sample_changes(lf_sample *sample, const lf_patch *grid) {
    int64_t tiles = lf_tiles_in(grid);
    int64_t count = lf_min(tiles, LF_SAMPLED_TILES);
    int changed = 0;
    for (int64_t i = 0; i < count; i++) {
        int64_t first = lf_part_start(tiles, count, i);
        uint64_t choices = (uint64_t)(lf_part_start(tiles, count, i + 1) - first);
        uint64_t hash = hash_tile(grid, first + (int64_t)(lf_mix((uint64_t)i) % choices));
        changed += hash != sample->hashes[i];
        sample->hashes[i] = hash;
    }
    return (double)tiles * changed / (double)count;
}
