/* Streams a slab of any height through all the generations of a pass.
 *
 * A chunk of new rows goes through every generation in turn, and each time it reaches two slots
 * further back, for the rows that the chunk before could not yet finish:
 *
 *     slot          ... 0 1 2 3 4 5 6 7 8 9
 *     loaded                    x x x x x x
 *     generation 1          x x x x x x
 *     generation 2      x x x x x x             and these are stored
 *
 * So all but two rows of each step are in the level 1 cache, however deep the pass is. */
#include "life/dense/panel.h"

static void load_rows(const lf_panel *panel, int64_t first, int64_t end) {
    for (int64_t row = first; row < end; row++)
        lf_slab_load_row(panel->slab, row, lf_panel_row(panel, row, 0));
    lf_panel_transpose(panel, 0, first, end);
}

static void store_rows(const lf_panel *panel, int64_t first, int64_t end) {
    int depth = panel->slab->plan->depth;
    lf_panel_transpose(panel, depth, first, end);
    for (int64_t row = first; row < end; row++)
        lf_slab_store_row(panel->slab, row, lf_panel_row(panel, row, depth));
}

static void run_chunk(const lf_panel *panel, int64_t first, int64_t end) {
    const lf_slab *slab = panel->slab;
    int depth = slab->plan->depth;
    load_rows(panel, first, lf_min(end, slab->end_row));

    int64_t prefetched = 0;
    for (int generation = 1; generation <= depth; generation++) {
        /* The next chunk, spread over this one so that the requests never queue. */
        for (; prefetched * depth < generation * (end - first); prefetched++)
            lf_slab_prefetch_row(slab, end + prefetched);
        int64_t fresh_halo = depth - generation;
        lf_panel_step(panel, generation,
                      lf_max(first - generation, lf_max(slab->first_row, -fresh_halo)),
                      lf_min(end - generation, lf_min(slab->end_row, slab->rows + fresh_halo)));
    }
    store_rows(panel, lf_max(first - depth, 0), lf_min(end - depth, slab->rows));
}

void lf_step_streamed(lf_slab *slab, uint64_t *ring, lf_front *front) {
    const lf_plan *plan = slab->plan;
    lf_panel panel;
    lf_panel_init(&panel, slab, ring, lf_plan_stream_rows(plan));
    for (int piece = 0; piece < slab->piece_count; piece++) {
        int64_t dead_rows[2];
        for (int i = 0, count = lf_slab_dead_rows(slab, piece, dead_rows); i < count; i++)
            lf_panel_add_dead_row(&panel, piece, dead_rows[i]);
    }

    for (int64_t row = slab->first_row; row < slab->rows + plan->depth; row += plan->chunk_rows) {
        lf_front_advance(front, slab, row + plan->chunk_rows);
        run_chunk(&panel, row, lf_min(row + plan->chunk_rows, slab->rows + plan->depth));
    }
}
