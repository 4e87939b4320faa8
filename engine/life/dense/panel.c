#include "life/dense/panel.h"

static int64_t lanes_in(const lf_panel *panel, int64_t words) {
    return words * 64 / panel->kernels->panel_vectors;
}

static void add_walls(lf_panel *panel, int fold) {
    const lf_slab *slab = panel->slab;
    lf_panel_walls *walls = &panel->walls;
    int lane_cells = panel->kernels->panel_vectors;
    int64_t width = slab->pass->plane->width;
    int64_t first_lane = lanes_in(panel, fold * slab->piece_words);
    int64_t end_lane = first_lane + lanes_in(panel, slab->piece_words);
    /* The lanes of x = 0 and x = width - 1, which may lie outside the piece. */
    int64_t left = first_lane + lanes_in(panel, slab->plan->halo_words - slab->first_word);
    int64_t right = left + (width - 1) / lane_cells;

    if (left >= first_lane && left > 0) {
        lf_lanes_add(&walls->left, left, panel->kernels);
        walls->between_lanes = true;
    }
    if (right >= end_lane) return;
    walls->column_vector = (int)(width % lane_cells);
    if (walls->column_vector) {
        lf_lanes_add(&walls->column, right, panel->kernels);
    } else if (right + 1 < lanes_in(panel, slab->plan->panel_words)) {
        lf_lanes_add(&walls->right, right, panel->kernels);
        walls->between_lanes = true;
    }
}

void lf_panel_init(lf_panel *panel, const lf_slab *slab, uint64_t *ring, int64_t ring_rows) {
    panel->slab = slab;
    panel->kernels = slab->pass->job->kernels;
    panel->ring = ring;
    panel->ring_rows = ring_rows;
    panel->turn = 0;
    panel->row_words = (int64_t)slab->plan->panel_words * slab->plan->planes;
    panel->walls = (lf_panel_walls){0};
    panel->dead_row_count = 0;
    for (int fold = 0; fold < slab->kind->folds && !slab->pass->wrap; fold++)
        add_walls(panel, fold);
}

void lf_panel_add_dead_row(lf_panel *panel, int fold, int64_t row) {
    lf_dead_row *dead = &panel->dead_rows[panel->dead_row_count++];
    *dead = (lf_dead_row){.row = row};
    int64_t lanes = lanes_in(panel, panel->slab->piece_words);
    for (int64_t lane = fold * lanes; lane < (fold + 1) * lanes; lane++)
        lf_lanes_add(&dead->lanes, lane, panel->kernels);
}

static int64_t slot_of(const lf_panel *panel, int64_t row, int generation) {
    return (row - generation + panel->slab->plan->depth + 1 + panel->turn) % panel->ring_rows;
}

static uint64_t *slot_words(const lf_panel *panel, int64_t slot) {
    return panel->ring + slot * panel->row_words;
}

uint64_t *lf_panel_row(const lf_panel *panel, int64_t row, int generation) {
    return slot_words(panel, slot_of(panel, row, generation));
}

void lf_panel_transpose(const lf_panel *panel, int generation, int64_t first, int64_t end) {
    for (int64_t row = first; row < end; row++)
        for (int64_t at = 0; at < panel->row_words; at += panel->slab->plan->panel_words)
            panel->kernels->transpose(lf_panel_row(panel, row, generation) + at);
}

void lf_panel_step(const lf_panel *panel, int generation, int64_t first, int64_t end) {
    const lf_kernels *kernels = panel->kernels;
    const lf_compiled_rule *rule = panel->slab->pass->rule;
    for (int64_t row = first; row < end;) {
        int64_t slot = slot_of(panel, row, generation);
        int64_t count = lf_min(end - row, panel->ring_rows - slot);
        /* The kernel reads straight on, so the ring's start is repeated after its end. */
        if (slot + count + 2 > panel->ring_rows)
            memcpy(slot_words(panel, panel->ring_rows), panel->ring,
                   2 * (size_t)panel->row_words * sizeof *panel->ring);
        (rule->goes_by_lines ? kernels->step_panel_by_lines : kernels->step_panel)(
            slot_words(panel, slot), count, rule, &panel->walls);
        row += count;
    }
    for (int i = 0; i < panel->dead_row_count; i++) {
        const lf_dead_row *dead = &panel->dead_rows[i];
        if (dead->row < first || dead->row >= end) continue;
        for (int64_t at = 0; at < panel->row_words; at += panel->slab->plan->panel_words)
            kernels->clear_lanes(lf_panel_row(panel, dead->row, generation) + at, &dead->lanes);
    }
}
