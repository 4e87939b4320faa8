/* Compiled once for each instruction set, with the names that meson.build defines. */
#include "kernels/kernels.h"
#include "kernels/go/flat.h"
#include "kernels/go/rows.h"
#include "kernels/life/step_band.h"
#include "kernels/life/step_blocks.h"
#include "kernels/life/step_panel.h"
#include "kernels/life/step_square.h"
#include "kernels/text/pack.h"

static uint64_t count_bits(const uint64_t *words, int64_t count) {
    uint64_t total = 0;
    for (int64_t i = 0; i < count; i++)
        total += (uint64_t)__builtin_popcountll(words[i]);
    return total;
}

const lf_kernels LF_KERNELS_NAME = {
    .name = LF_BUILD_NAME,
    .vector_words = VEC_WORDS,
    .panel_vectors = PANEL_VECTORS,
    .can_make_loops = VEC_WORDS >= 4,
    .step_band = step_band,
    .transpose = transpose,
    .step_panel = step_panel,
    .move_lanes = move_lanes,
    .clear_lanes = clear_lanes,
    .step_square = step_square,
    .step_middles = step_middles,
    .count_bits = count_bits,
    .pack_text = pack_text,
    .count_runs = count_runs,
    .link_rows = link_rows,
    .label_runs = label_some_runs,
    .spread_row = spread_row,
    .tally_row = tally_row,
    .group_boards = group_boards,
};
