#include "life/store.h"

#include <inttypes.h>
#include <stdlib.h>

#include "life/checksum.h"

enum { PATCHES_BETWEEN_REPORTS = 1024 };

lf_status lf_store_new(lf_store **store, size_t size, const lf_store_type *type, lf_job *job,
                       lf_error *error) {
    *store = calloc(1, size);
    if (!*store) return LF_FAIL_NO_MEMORY(error);
    **store = (lf_store){type, job, job->planes};
    return LF_OK;
}

void lf_store_free(lf_store *store) {
    if (store) store->type->free(store);
    free(store);
}

lf_status lf_store_finish(lf_store *store, lf_status status, lf_error *error) {
    if (!store->type->finish) return status;
    lf_status finished = store->type->finish(store, status == LF_OK ? error : NULL);
    return status == LF_OK ? finished : status;
}

typedef struct measuring {
    const lf_kernels *kernels;
    lf_measure wanted;
    lf_measures *found;
} measuring;

static lf_status count_patch(void *context, const lf_patch *patch, lf_error *error) {
    const measuring *run = context;
    if (patch->upper_planes)
        return lf_patch_visit_pieces(patch, patch->box, true, count_patch, context, error);
    run->found->population.low +=
        run->kernels->count_bits(patch->words, patch->row_words * lf_box_height(patch->box));
    return LF_OK;
}

static lf_status measure_patch(void *context, const lf_patch *patch, lf_error *error) {
    const measuring *run = context;
    lf_measures *found = run->found;
    found->blocks++;
    if (run->wanted == LF_MEASURE_POPULATION) return count_patch(context, patch, error);
    if (run->wanted == LF_MEASURE_BOX)
        found->box = lf_patch_extend_box(patch, found->box);
    else
        found->checksum = lf_checksum_add(found->checksum, lf_patch_checksum(patch));
    return LF_OK;
}

lf_status lf_measure_by_reading(const lf_store *store, lf_measure wanted, lf_measures *found,
                                lf_error *error) {
    *found = (lf_measures){.box = LF_EMPTY_BOX};
    return store->type->read(store, LF_EVERYWHERE, measure_patch,
                             &(measuring){store->job->kernels, wanted, found}, error);
}

lf_measures lf_store_measure(const lf_store *store, lf_measure wanted) {
    lf_measures found;
    store->type->measure(store, wanted, &found, NULL);
    return found;
}

static lf_status pour_patch(void *context, const lf_patch *patch, lf_error *error) {
    lf_pouring *how = context;
    if (how->run && ++how->patches % PATCHES_BETWEEN_REPORTS == 0)
        LF_TRY(lf_report_run(how->to->job, how->run, error));
    lf_patch moved = *patch;
    moved.box = lf_box_moved(patch->box, how->dx, how->dy);
    return how->to->type->write(how->to, &moved, how->merge, error);
}

lf_status lf_store_pour(const lf_store *from, lf_pouring how, lf_error *error) {
    return lf_store_finish(how.to, from->type->read(from, LF_EVERYWHERE, pour_patch, &how, error),
                           error);
}

lf_status lf_store_convert(lf_store **made, const lf_store *from, lf_store_maker *create,
                           lf_job *job, lf_topology topology, lf_pouring how, lf_error *error) {
    *made = NULL;
    if (from->type->tree && !lf_is_grid(topology))
        LF_TRY(lf_budget_check(&job->budget,
                               lf_store_measure(from, LF_MEASURE_POPULATION).blocks *
                                   LF_BLOCK_BYTES * job->planes,
                               "the pattern, cell by cell,", error));
    lf_status status = create(&how.to, job, topology, error);
    how.merge = LF_MERGE_ADD;
    if (status == LF_OK) status = lf_store_pour(from, how, error);
    if (status == LF_OK)
        *made = how.to;
    else
        lf_store_free(how.to);
    return status;
}

lf_status lf_store_replace(lf_store **store, lf_store_maker *create, lf_topology topology,
                           lf_pouring how, lf_error *error) {
    lf_store *made = NULL;
    LF_TRY(lf_store_convert(&made, *store, create, (*store)->job, topology, how, error));
    lf_store_free(*store);
    *store = made;
    return LF_OK;
}

typedef struct word_visit {
    lf_word_visitor *visit;
    void *context;
} word_visit;

static lf_status visit_words(void *context, const lf_patch *patch, lf_error *error) {
    (void)error;
    const word_visit *to = context;
    lf_patch_visit_words(patch, to->visit, to->context);
    return LF_OK;
}

lf_status lf_store_visit_words(const lf_store *store, lf_word_visitor *visit, void *context,
                               lf_error *error) {
    return store->type->read(store, LF_EVERYWHERE, visit_words, &(word_visit){visit, context},
                             error);
}

lf_status lf_store_set_cell(lf_store *store, lf_topology topology, int64_t x, int64_t y, bool alive,
                            lf_error *error) {
    lf_patch cell = {{x, y, x, y}, &(uint64_t){alive}, 1};
    if (!lf_box_holds(lf_extent_of(topology), cell.box))
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "(%" PRId64 ", %" PRId64 ") is outside the world",
                       x, y);
    if (!store->type->grid || store->planes > 1)
        return lf_store_finish(store, store->type->write(store, &cell, LF_MERGE_REPLACE, error),
                               error);
    uint64_t *word = &store->type->grid->row(store, y, true)[x / 64];
    *word = (*word & ~(UINT64_C(1) << x % 64)) | (uint64_t)alive << x % 64;
    return LF_OK;
}
