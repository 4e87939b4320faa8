/* Streams each tile through all the generations of a pass.
 *
 * A generation overwrites the row above the one it computes, so row r of generation g lies in
 * slot r - g of a ring. A chunk of new rows goes through every generation in turn, and each time
 * it reaches two slots further back, for the rows that the chunk before could not yet finish:
 *
 *     slot          ... 0 1 2 3 4 5 6 7 8 9
 *     loaded                    x x x x x x
 *     generation 1          x x x x x x
 *     generation 2      x x x x x x             and these are stored
 *
 * So all but two rows of each step are in the level 1 cache, however deep the pass is. */
#include "life/tile.h"

/* A row just outside a dead edge, which is cleared after each generation. */
typedef struct dead_row {
    int64_t row;
    lf_lanes lanes;
} dead_row;

typedef struct pipeline {
    lf_tile tile;
    const lf_kernels *kernels;
    uint64_t *ring;
    int64_t ring_rows;
    lf_panel_walls walls;
    int dead_row_count;
    dead_row dead_rows[2 * LF_MAX_PANEL_WORDS];
} pipeline;

typedef struct panel_pass {
    const lf_pass *pass;
    const lf_plan *plan;
} panel_pass;

static void add_walls(pipeline *line, int fold) {
    const lf_tile *tile = &line->tile;
    lf_panel_walls *walls = &line->walls;
    int vector_words = line->kernels->vector_words;
    int64_t width = tile->pass->plane->width;
    int64_t first_lane = fold * tile->piece_words * LF_LANES_PER_WORD;
    int64_t end_lane = first_lane + tile->piece_words * LF_LANES_PER_WORD;
    /* The lanes of x = 0 and x = width - 1, which may lie outside the piece. */
    int64_t left = first_lane + (tile->plan->halo_words - tile->first_word) * LF_LANES_PER_WORD;
    int64_t right = left + (width - 1) / LF_PANEL_VECTORS;

    if (left >= first_lane && left > 0) {
        lf_lanes_add(&walls->left, left, vector_words);
        walls->between_lanes = true;
    }
    if (right >= end_lane) return;
    walls->column_vector = (int)(width % LF_PANEL_VECTORS);
    if (walls->column_vector) {
        lf_lanes_add(&walls->column, right, vector_words);
    } else if (right + 1 < (int64_t)tile->plan->panel_words * LF_LANES_PER_WORD) {
        lf_lanes_add(&walls->right, right, vector_words);
        walls->between_lanes = true;
    }
}

static void add_dead_row(pipeline *line, int fold, int64_t y) {
    const lf_tile *tile = &line->tile;
    int64_t row = y - tile->pieces[fold].top;
    if (row < tile->first_row || row >= tile->end_row) return;
    dead_row *dead = &line->dead_rows[line->dead_row_count++];
    *dead = (dead_row){.row = row};
    int64_t lanes = tile->piece_words * LF_LANES_PER_WORD;
    for (int64_t lane = fold * lanes; lane < (fold + 1) * lanes; lane++)
        lf_lanes_add(&dead->lanes, lane, line->kernels->vector_words);
}

static void find_dead_edges(pipeline *line) {
    line->walls = (lf_panel_walls){0};
    line->dead_row_count = 0;
    if (line->tile.pass->wrap) return;
    for (int fold = 0; fold < line->tile.folds; fold++) {
        add_walls(line, fold);
        add_dead_row(line, fold, -1);
        add_dead_row(line, fold, line->tile.pass->plane->height);
    }
}

static int64_t slot_of(const pipeline *line, int64_t row, int generation) {
    return (row - generation + line->tile.plan->depth) % line->ring_rows;
}

static uint64_t *slot_words(const pipeline *line, int64_t slot) {
    return line->ring + slot * line->tile.plan->panel_words;
}

static uint64_t *row_words(const pipeline *line, int64_t row, int generation) {
    return slot_words(line, slot_of(line, row, generation));
}

/* Computes rows [first, end) of `generation`, as far as the halo is still fresh. */
static void step_rows(const pipeline *line, int generation, int64_t first, int64_t end) {
    const lf_tile *tile = &line->tile;
    int64_t fresh = tile->plan->depth - generation;
    first = lf_max(first, lf_max(tile->first_row, -fresh));
    end = lf_min(end, lf_min(tile->end_row, tile->rows + fresh));

    for (int64_t row = first; row < end;) {
        int64_t slot = slot_of(line, row, generation);
        int64_t count = lf_min(end - row, line->ring_rows - slot);
        if (slot + count + 2 > line->ring_rows)
            memcpy(slot_words(line, line->ring_rows), line->ring,
                   2 * (size_t)tile->plan->panel_words * sizeof *line->ring);
        line->kernels->step_panel(slot_words(line, slot), count, &tile->pass->rule, &line->walls);
        row += count;
    }
    for (int i = 0; i < line->dead_row_count; i++) {
        const dead_row *dead = &line->dead_rows[i];
        if (dead->row >= first && dead->row < end)
            line->kernels->clear_lanes(row_words(line, dead->row, generation), &dead->lanes);
    }
}

/* Kept apart from copying: a vector load stalls on stores of other sizes that are still pending. */
static void transpose_rows(const pipeline *line, int generation, int64_t first, int64_t end) {
    for (int64_t row = first; row < end; row++)
        line->kernels->transpose(row_words(line, row, generation));
}

static void load_rows(const pipeline *line, int64_t first, int64_t end) {
    for (int64_t row = first; row < end; row++)
        lf_tile_load_row(&line->tile, row, row_words(line, row, 0));
    transpose_rows(line, 0, first, end);
}

static void store_rows(const pipeline *line, int64_t first, int64_t end) {
    int depth = line->tile.plan->depth;
    transpose_rows(line, depth, first, end);
    for (int64_t row = first; row < end; row++)
        lf_tile_store_row(&line->tile, row, row_words(line, row, depth));
}

static void run_chunk(const pipeline *line, int64_t first, int64_t end) {
    const lf_tile *tile = &line->tile;
    int depth = tile->plan->depth;
    load_rows(line, first, lf_min(end, tile->end_row));
    int64_t prefetched = 0;
    for (int generation = 1; generation <= depth; generation++) {
        /* The next chunk, spread over this one so that the requests never queue. */
        for (; prefetched * depth < generation * (end - first); prefetched++)
            lf_tile_prefetch_row(tile, end + prefetched);
        step_rows(line, generation, first - generation, end - generation);
    }
    store_rows(line, lf_max(first - depth, 0), lf_min(end - depth, tile->rows));
}

static void step_tile(void *context, int64_t index, int thread) {
    const panel_pass *panels = context;
    const lf_plan *plan = panels->plan;
    pipeline line;
    lf_tile_init(&line.tile, panels->pass, plan, index);
    line.kernels = panels->pass->job->kernels;
    line.ring = panels->pass->scratch + thread * lf_plan_ring_words(plan);
    line.ring_rows = lf_plan_ring_rows(plan);
    find_dead_edges(&line);

    int64_t end = line.tile.rows + plan->depth;
    for (int64_t row = line.tile.first_row; row < end; row += plan->chunk_rows)
        run_chunk(&line, row, lf_min(row + plan->chunk_rows, end));
}

static void save_halos(void *context, int64_t index, int thread) {
    (void)thread;
    const panel_pass *panels = context;
    lf_tile tile;
    lf_tile_init(&tile, panels->pass, panels->plan, index);
    lf_tile_save_halos(&tile);
}

void lf_panel_pass(const lf_pass *pass, const lf_plan *plan) {
    panel_pass panels = {pass, plan};
    lf_team_run(&pass->job->team, plan->bands, lf_tile_count(plan), save_halos, &panels);
    lf_team_run(&pass->job->team, plan->bands, lf_tile_count(plan), step_tile, &panels);
}
