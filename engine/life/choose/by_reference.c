/* Steps a world by the reference, on a copy with a byte or a pair of coordinates for each cell. */
#include "life/choose/choose.h"
#include "life/choose/window.h"
#include "life/dense/dense.h"
#include "life/sparse/sparse.h"
#include "reference/life_grid.h"
#include "reference/life_plane.h"

lf_reference_rule lf_reference_rule_of(const lf_any_rule *rule) {
    const lf_range *range = &rule->range;
    lf_reference_rule plain = {lf_states_of(rule), rule->is_history, .range = range->reach,
                               .shape = (char)range->shape, .counts_middle = range->counts_middle};
    memcpy(plain.birth, range->birth, sizeof plain.birth);
    memcpy(plain.survival, range->survival, sizeof plain.survival);
    for (int i = 0; i < LF_TABLE_SIZE; i++) {
        int counts = i & LF_MIDDLE_BIT ? rule->counts.survival << 1 : rule->counts.birth;
        plain.table[i] =
            lf_table_at(&rule->table, i) || (counts >> __builtin_popcount((unsigned)i) & 1);
    }
    return plain;
}

lf_reference_surface lf_reference_surface_of(lf_topology grid) {
    const lf_joins *joins = &grid.joins;
    int shape = joins->shape ? joins->shape : grid.edges == LF_EDGES_WRAP ? 'T' : 'P';
    return (lf_reference_surface){grid.width,       grid.height,      (char)shape,
                                  joins->twists[0], joins->shifts[0], joins->shifts[1]};
}

static void move_cells(const lf_store *store, uint8_t *cells, bool into_store) {
    lf_patch all = lf_dense_patch(store);
    if (into_store) memset(all.words, 0, (size_t)(all.row_words * lf_box_height(all.box)) * 8);
    for (int64_t y = 0; y <= all.box.ymax; y++) {
        for (int64_t x = 0; x <= all.box.xmax; x++, cells++) {
            uint64_t *word = lf_patch_row(&all, y) + x / 64;
            for (int plane = 0; plane < store->planes; plane++, word += all.plane_words) {
                if (into_store)
                    *word |= (uint64_t)(*cells >> plane & 1) << x % 64;
                else
                    *cells |= (uint8_t)((*word >> x % 64 & 1) << plane);
            }
        }
    }
}

/* Such a run has a simpler reference, on a grid and on the plane. */
static bool is_plain_life(const lf_run *run) {
    return run->rule->family == LF_FAMILY_COUNTS && lf_is_plain(run->topology);
}

static lf_status step_grid(lf_store *store, lf_run *run, int64_t most, lf_error *error) {
    lf_reference_rule rule = lf_reference_rule_of(run->rule);
    lf_reference_surface surface = lf_reference_surface_of(run->topology);
    lf_block scratch = {0};
    LF_TRY(lf_block_resize(&scratch, 2 * (double)surface.width * (double)surface.height,
                           &store->job->budget, "the reference kernel", error));
    uint8_t *cells = scratch.data;
    uint8_t *next = cells + surface.width * surface.height;
    move_cells(store, cells, false);
    lf_status status = LF_OK;
    for (; status == LF_OK && most > 0 && run->generation < run->end; most--) {
        lf_reference_grid grid = {cells, surface.width, surface.height, surface.shape == 'T'};
        if (is_plain_life(run))
            lf_reference_step(&grid, run->rule->counts, next);
        else
            lf_reference_step_any(&rule, &surface, cells, next);
        uint8_t *spent = cells;
        cells = next;
        next = spent;
        if (++run->generation < run->end) status = lf_report_run(store->job, run, error);
    }
    move_cells(store, cells, true);
    lf_block_free(&scratch, &store->job->budget);
    return status;
}

static void list_word(void *context, int64_t x, int64_t y, uint64_t word, const uint64_t *planes) {
    (void)planes;
    lf_reference_cell **end = context;
    for (; word; word &= word - 1)
        *(*end)++ = (lf_reference_cell){x + __builtin_ctzll(word), y};
}

static lf_status step_cells_once(lf_store **store, const lf_run *run, lf_block *scratch,
                                 lf_error *error) {
    lf_job *job = (*store)->job;
    lf_count population = lf_store_measure(*store, LF_MEASURE_POPULATION).population;
    double most = 9 * ((double)population.high * 0x1p64 + (double)population.low + 1);
    LF_TRY(lf_block_reserve(scratch, 2 * most * sizeof(lf_reference_cell), &job->budget,
                            "the reference kernel", error));
    lf_reference_cell *cells = scratch->data;
    lf_reference_cell *end = cells;
    LF_TRY(lf_store_visit_words(*store, list_word, &end, error));
    size_t count = lf_reference_sparse_step(cells, (size_t)(end - cells), run->rule->counts, end);

    lf_store *next = NULL;
    lf_status status = lf_sparse_create(&next, job, run->topology, error);
    for (size_t i = 0; i < count && status == LF_OK; i++)
        status = lf_store_set_cell(next, run->topology, end[i].x, end[i].y, true, error);
    lf_store_free(status == LF_OK ? *store : next);
    if (status == LF_OK) *store = next;
    return status == LF_ERROR_ARGUMENT ? LF_ERROR_INPUT : status;
}

static lf_status step_cells(lf_store **store, lf_run *run, lf_block *scratch, lf_error *error) {
    while (run->generation < run->end) {
        LF_TRY(step_cells_once(store, run, scratch, error));
        if (++run->generation < run->end) LF_TRY(lf_report_run((*store)->job, run, error));
    }
    return LF_OK;
}

lf_status lf_step_by_reference(lf_store **store, lf_run *run, lf_error *error) {
    if (lf_is_grid(run->topology)) return step_grid(*store, run, INT64_MAX, error);
    if (!is_plain_life(run)) return lf_step_by_windows(store, run, step_grid, error);
    lf_block scratch = {0};
    lf_status status = step_cells(store, run, &scratch, error);
    lf_block_free(&scratch, &(*store)->job->budget);
    return status;
}
