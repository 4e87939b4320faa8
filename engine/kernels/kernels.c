/* Compiled once for each instruction set, with the names that meson.build defines. */
#include "kernels/kernels.h"
#include "kernels/go/flat.h"
#include "kernels/go/playouts.h"
#include "kernels/go/rows.h"
#include "kernels/life/ranges.h"
#include "kernels/life/step_band.h"
#include "kernels/life/step_lanes.h"
#include "kernels/life/step_pane.h"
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
    .splice_lanes = splice_lanes,
    .clear_lanes = clear_lanes,
    .step_square = step_square,
    .step_middles = step_middles,
    .step_panel_by_lines = step_panel_by_lines,
    .step_tile_by_lines = step_tile_by_lines,
    .step_middles_by_lines = step_middles_by_lines,
    .step_pane = step_pane,
    .put_pane = put_pane,
    .find_alive = find_alive,
    .age_cells = age_cells,
    .ranges = {{sum_row_8, add_spans_8, judge_counts_8},
               {sum_row_16, add_spans_16, judge_counts_16},
               {sum_row_32, add_spans_32, judge_counts_32}},
    .lanes = {step_lanes, copy_vectors, pack_lanes, unpack_lanes, count_lanes, find_differences,
              copy_lanes},
    .count_bits = count_bits,
    .pack_text = pack_text,
    .count_runs = count_runs,
    .link_rows = link_rows,
    .label_runs = label_some_runs,
    .spread_row = spread_row,
    .tally_row = tally_row,
    .group_boards = group_boards,
    .games = {prepare_games, play_games, choose_moves, play_out, claim_areas},
};
