#include "life/hashlife/hashlife.h"

#include "life/hashlife/measure.h"
#include "life/hashlife/quads.h"

typedef struct hashlife_store {
    lf_store base;
    lf_nodes table;
    lf_tree tree;
    lf_list quads; /* while it is built from them */
    lf_worker worker;
} hashlife_store;

static hashlife_store *own_of(const lf_store *store) {
    return (hashlife_store *)store;
}

static lf_status step(lf_store *store, lf_run *run, uint64_t target, lf_error *error) {
    hashlife_store *own = own_of(store);
    for (uint64_t before = UINT64_MAX; run->generation < target && run->generation != before;) {
        before = run->generation;
        LF_TRY(lf_tree_jump(&own->tree, &own->worker, run, 63 - __builtin_clzll(target - before),
                            error));
    }
    return LF_OK;
}

static lf_status read_blocks(const lf_store *store, lf_box window, lf_patch_visitor *visit,
                             void *context, lf_error *error) {
    const hashlife_store *own = own_of(store);
    return lf_tree_visit(&own->tree, &own->table, lf_blocks_of(window, LF_BLOCK_DY), visit, context,
                         error);
}

static lf_status write_patch(lf_store *store, const lf_patch *patch, lf_merge how,
                             lf_error *error) {
    hashlife_store *own = own_of(store);
    lf_box places = lf_blocks_of(patch->box, LF_BLOCK_DY);
    for (int64_t y = places.ymin; y <= places.ymax; y++) {
        for (int64_t x = places.xmin; x <= places.xmax; x++) {
            uint64_t old[LF_MOST_BLOCK_WORDS];
            uint64_t rows[LF_MOST_BLOCK_WORDS];
            size_t bytes = (size_t)store->planes * 64 * sizeof *rows;
            lf_patch block = lf_block_at(x, y, LF_BLOCK_DY, memset(old, 0, bytes), store->planes);
            LF_TRY(read_blocks(store, block.box, lf_patch_take, &block, error));
            block.words = memcpy(rows, old, bytes);
            lf_patch_copy(&block, patch, how);
            if (memcmp(rows, old, bytes) != 0)
                LF_TRY(lf_tree_put(&own->tree, &own->worker, x, y, rows, error));
        }
    }
    return LF_OK;
}

static lf_status finish(lf_store *store, lf_error *error) {
    hashlife_store *own = own_of(store);
    if (own->quads.count > 0) return lf_quads_plant(&own->quads, &own->tree, &own->worker, error);
    return lf_tree_plant(&own->tree, &own->worker, own->tree.root, own->tree.level, error);
}

static lf_status measure(const lf_store *store, lf_measure wanted, lf_measures *found,
                         lf_error *error) {
    const hashlife_store *own = own_of(store);
    *found = own->tree.size;
    if (wanted != LF_MEASURE_CHECKSUM) return LF_OK;
    return lf_tree_checksum(&own->tree, &own->table, &found->checksum, error);
}

static lf_status copy(lf_store **made, const lf_store *store, lf_job *job, lf_error *error) {
    LF_TRY(lf_hashlife_create(made, job, LF_INFINITE_PLANE, error));
    const hashlife_store *own = own_of(store);
    own_of(*made)->tree = own->tree;
    return lf_nodes_copy(&own_of(*made)->table, &own->table, &job->budget, error);
}

static void release(lf_store *store) {
    lf_nodes_free(&own_of(store)->table, &store->job->budget);
    lf_list_free(&own_of(store)->quads, &store->job->budget);
}

static void forget_rule(lf_store *store) {
    lf_nodes_forget_results(&own_of(store)->table);
}

static lf_status add_quad(lf_store *store, const lf_quad *quad, lf_error *error) {
    return lf_quads_add(&own_of(store)->quads, &own_of(store)->worker, quad, error);
}

static int64_t quad_level(lf_store *store, uint64_t number) {
    return lf_quads_level(&own_of(store)->quads, &own_of(store)->table, number);
}

static lf_status list_quads(const lf_store *store, lf_quad_visitor *visit, void *context,
                            lf_budget *budget, lf_error *error) {
    return lf_quads_list(&own_of(store)->tree, &own_of(store)->table, visit, context, budget,
                         error);
}

static lf_status count_squares(const lf_store *store, int level, lf_box blocks,
                               lf_count_visitor *visit, void *context, lf_budget *budget,
                               lf_error *error) {
    lf_job job = {.kernels = store->job->kernels, .budget = *budget};
    return lf_tree_count_squares(&own_of(store)->tree, &own_of(store)->table, &job, level, blocks,
                                 visit, context, error);
}

static lf_status merge(lf_store *store, lf_operation operation, const lf_store *other,
                       lf_motion motion, lf_error *error) {
    return lf_tree_merge(&own_of(store)->tree, &own_of(store)->worker, operation,
                         &own_of(other)->tree, &own_of(other)->table, motion, error);
}

static const lf_store_type hashlife = {
    .engine = LF_ENGINE_HASHLIFE,
    .step = step,
    .read = read_blocks,
    .write = write_patch,
    .measure = measure,
    .copy = copy,
    .free = release,
    .finish = finish,
    .forget_rule = forget_rule,
    .tree = &(lf_tree_calls){add_quad, quad_level, list_quads, count_squares, merge}};

lf_status lf_hashlife_create(lf_store **store, lf_job *job, lf_topology topology, lf_error *error) {
    (void)topology;
    LF_TRY(lf_store_new(store, sizeof(hashlife_store), &hashlife, job, error));
    hashlife_store *own = own_of(*store);
    own->tree = (lf_tree){.level = LF_LEAST_ROOT_LEVEL, .size.box = LF_EMPTY_BOX};
    own->worker.table = &own->table;
    own->worker.job = job;
    return lf_nodes_init(&own->table, job, error);
}

uint64_t lf_hashlife_collections(const lf_store *store) {
    return own_of(store)->table.collections;
}
