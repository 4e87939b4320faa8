/* Steps a world by the reference, on a copy with a byte or a pair of coordinates for each cell. */
#include "life/choose/choose.h"
#include "life/dense/dense.h"
#include "life/sparse/sparse.h"
#include "reference/life_grid.h"
#include "reference/life_plane.h"

static lf_status step_grid(lf_store *store, lf_run *run, lf_block *scratch, lf_error *error) {
    int64_t width = run->topology.width;
    int64_t height = run->topology.height;
    LF_TRY(lf_block_reserve(scratch, 2 * (double)width * (double)height, &store->job->budget,
                            "the reference kernel", error));
    lf_reference_grid grid = {scratch->data, width, height, run->topology.edges == LF_EDGES_WRAP};
    uint8_t *next = grid.cells + width * height;
    lf_patch all = lf_dense_patch(store);
    for (int64_t y = 0; y < height; y++)
        for (int64_t x = 0; x < width; x++)
            grid.cells[y * width + x] = lf_patch_row(&all, y)[x / 64] >> x % 64 & 1;

    lf_status status = LF_OK;
    while (status == LF_OK && run->generation < run->end) {
        lf_reference_step(&grid, run->rule->counts, next);
        uint8_t *spent = grid.cells;
        grid.cells = next;
        next = spent;
        if (++run->generation < run->end) status = lf_report_run(store->job, run, error);
    }
    memset(all.words, 0, (size_t)(all.row_words * height) * 8);
    for (int64_t y = 0; y < height; y++)
        for (int64_t x = 0; x < width; x++)
            lf_patch_row(&all, y)[x / 64] |= (uint64_t)grid.cells[y * width + x] << x % 64;
    return status;
}

static void list_word(void *context, int64_t x, int64_t y, uint64_t word) {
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
    lf_block scratch = {0};
    lf_status status = lf_is_grid(run->topology) ? step_grid(*store, run, &scratch, error)
                                                 : step_cells(store, run, &scratch, error);
    lf_block_free(&scratch, &(*store)->job->budget);
    return status;
}
