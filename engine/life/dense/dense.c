#include "life/dense/dense.h"

#include <assert.h>

#include "life/dense/placement.h"
#include "life/dense/schedule.h"
#include "life/soup.h"

enum { WORDS_FILLED_AT_ONCE = 1 << 22 };

typedef struct dense_store {
    lf_store base;
    lf_plane plane;
    lf_block scratch; /* kept between calls, so that short ones need not allocate */
    lf_placement placement;
} dense_store;

static dense_store *dense_of(const lf_store *store) {
    return (dense_store *)store;
}

static void release(lf_store *store) {
    lf_plane_free(&dense_of(store)->plane, &store->job->budget);
    lf_block_free(&dense_of(store)->scratch, &store->job->budget);
}

static void expect_edit(const lf_store *store, int64_t top, int64_t bottom) {
    lf_place_pages(&dense_of(store)->placement, &dense_of(store)->plane, top, bottom,
                   &store->job->team);
}

lf_patch lf_dense_patch(const lf_store *store) {
    assert(store->type->free == release);
    return lf_patch_of_plane(&dense_of(store)->plane);
}

static lf_status step(lf_store *store, lf_run *run, uint64_t target, lf_error *error) {
    lf_dense_run *method = run->rule->range.reach       ? lf_run_range
                           : lf_is_plain(run->topology) ? lf_run_passes
                                                        : lf_run_with_seams;
    return method(&dense_of(store)->plane, &dense_of(store)->scratch, store->job, run, target,
                  error);
}

static lf_status read_rows(const lf_store *store, lf_box window, lf_patch_visitor *visit,
                           void *context, lf_error *error) {
    lf_patch all = lf_dense_patch(store);
    if (lf_box_is_empty(lf_box_overlap(all.box, window))) return LF_OK;
    lf_patch rows = lf_patch_rows_in(&all, window);
    return visit(context, &rows, error);
}

static lf_status write_patch(lf_store *store, const lf_patch *patch, lf_merge merge,
                             lf_error *error) {
    (void)error;
    lf_patch all = lf_dense_patch(store);
    lf_box edited = lf_box_overlap(all.box, patch->box);
    if (!lf_box_is_empty(edited)) expect_edit(store, edited.ymin, edited.ymax);
    lf_patch_copy(&all, patch, merge);
    return LF_OK;
}

static lf_status copy(lf_store **made, const lf_store *store, lf_job *job, lf_error *error) {
    LF_TRY(lf_store_new(made, sizeof(dense_store), store->type, job, error));
    const lf_plane *plane = &dense_of(store)->plane;
    lf_plane *twin = &dense_of(*made)->plane;
    *twin = *plane;
    twin->block = (lf_block){0};
    if (plane->block.size == 0) return LF_OK;
    LF_TRY(lf_block_resize(&twin->block, (double)plane->block.size, &job->budget, "a copy", error));
    expect_edit(*made, 0, plane->height - 1);
    memcpy(twin->block.data, plane->block.data, plane->block.size);
    return LF_OK;
}

static lf_status finish(lf_store *store, lf_error *error) {
    (void)error;
    lf_plane_settle(&dense_of(store)->plane, &store->job->budget);
    return LF_OK;
}

static uint64_t *row(const lf_store *store, int64_t y, bool will_edit) {
    if (will_edit) expect_edit(store, y, y);
    return lf_plane_row(&dense_of(store)->plane, y);
}

static lf_status add_row(lf_store *store, int64_t expected_height, lf_error *error) {
    return lf_plane_add_row(&dense_of(store)->plane, expected_height, &store->job->budget, error);
}

static lf_status randomize(lf_store *store, double density, uint64_t seed, lf_error *error) {
    lf_patch all = lf_dense_patch(store);
    uint64_t bytes = dense_of(store)->plane.block.size;
    int64_t rounds = lf_ceil_div(all.row_words * lf_box_height(all.box), WORDS_FILLED_AT_ONCE);
    for (int64_t round = 0; round < rounds; round++) {
        if (round > 0)
            LF_TRY(lf_report_progress(&store->job->settings, LF_ACTIVITY_READING,
                                      bytes / (uint64_t)rounds * (uint64_t)round, bytes, error));
        lf_soup_fill(&all, density, seed, store->job, round, rounds);
    }
    return LF_OK;
}

static const lf_store_type dense = {.engine = LF_ENGINE_DENSE,
                                    .step = step,
                                    .read = read_rows,
                                    .write = write_patch,
                                    .measure = lf_measure_by_reading,
                                    .copy = copy,
                                    .free = release,
                                    .finish = finish,
                                    .grid = &(lf_grid_calls){row, add_row, randomize}};

lf_status lf_dense_create(lf_store **store, lf_job *job, lf_topology topology, lf_error *error) {
    LF_TRY(lf_store_new(store, sizeof(dense_store), &dense, job, error));
    return lf_plane_init_deep(&dense_of(*store)->plane, topology.width, topology.height,
                              job->planes, &job->budget, error);
}
