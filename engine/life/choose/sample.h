/* Tells from a few of a grid's tiles of 64x64 cells how many of them all are changing. */
#ifndef LF_LIFE_CHOOSE_SAMPLE_H
#define LF_LIFE_CHOOSE_SAMPLE_H

#include "kernels/kernels.h"
#include "life/patch.h"

enum { LF_SAMPLED_TILES = 256 };

/* All zero is a sample of an empty grid. */
typedef struct lf_sample {
    uint64_t hashes[LF_SAMPLED_TILES];
} lf_sample;

static inline int64_t lf_tiles_in(const lf_patch *grid) {
    return lf_patch_words_a_row(grid) * lf_ceil_div(lf_box_height(grid->box), 64);
}

/* Renews the sample, and returns about how many of the grid's tiles differ from the last one. */
double lf_sample_changes(lf_sample *sample, const lf_patch *grid);

/* Steps copies of a very few tiles, and returns about how many of the grid's tiles will differ
 * between 8 and 16 generations from now. */
double lf_forecast_changes(const lf_patch *grid, const lf_kernels *kernels,
                           const lf_compiled_rule *rule);

#endif
