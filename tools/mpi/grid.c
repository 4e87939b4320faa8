#include "grid.h"

#include <stdlib.h>

#include "core/machine.h"
#include "orders.h"
#include "ranks.h"

/* Rank 0 looks at a chunk of rows at a time. */
enum { CHUNK_WORDS = 1 << 16 };
/* Between orders, rank 0 shows progress and looks for signals. */
static const double SECONDS_AN_ORDER = 0.1;

typedef struct grid {
    lf_store base;
    int number;     /* that orders know it by */
    layout shape;   /* with a height of 0 while rows are added */
    int64_t height; /* so far */
    int64_t row_words;
    uint64_t *chunk;
    int64_t chunk_rows, chunk_top; /* -1 for none */
    bool is_edited;
    int64_t fresh_top; /* rows from here on are known to be empty */
    uint64_t rounds;   /* for the next order to step */
    outcome spilling;  /* its first failure */
} grid;

static order creating;
static int wanted_halo;
static bool is_taken[MOST_GRIDS];
static const lf_store_type spread;

static grid *grid_of(const lf_store *store) {
    return (grid *)store;
}

static lf_status status_of(outcome result, lf_error *error) {
    if (result.status != LF_OK && error) *error = result.error;
    return result.status;
}

static void move_chunk(grid *own, order_kind kind) {
    order given = {kind, own->number, .top = own->chunk_top, .rows = own->chunk_rows};
    outcome result = orders_give(&given, own->chunk);
    if (own->spilling.status == LF_OK) own->spilling = result;
}

static void put_chunk_back(grid *own) {
    if (own->is_edited) move_chunk(own, ORDER_PUT);
    own->is_edited = false;
    own->chunk_top = -1;
}

static outcome give(grid *own, order *given) {
    put_chunk_back(own);
    own->fresh_top = INT64_MAX;
    given->grid = own->number;
    return orders_give(given, NULL);
}

lf_status grid_give(lf_store *store, order *given, lf_error *error) {
    return status_of(give(grid_of(store), given), error);
}

lf_status grid_move_page(lf_store *store, int64_t y, uint64_t *words, bool puts, lf_error *error) {
    order given = {puts ? ORDER_PUT : ORDER_GET, grid_of(store)->number, .top = y, .rows = 1};
    return status_of(orders_give(&given, words), error);
}

static uint64_t *row(const lf_store *store, int64_t y, bool will_edit) {
    grid *own = grid_of(store);
    int64_t top = y - y % own->chunk_rows;
    if (top != own->chunk_top) {
        put_chunk_back(own);
        own->chunk_top = top;
        if (top < own->fresh_top)
            move_chunk(own, ORDER_GET);
        else
            memset(own->chunk, 0, (size_t)(own->chunk_rows * own->row_words) * sizeof *own->chunk);
    }
    if (will_edit) own->fresh_top = lf_max(own->fresh_top, top + 1);
    own->is_edited |= will_edit;
    return own->chunk + (y - top) * own->row_words;
}

/* Visits the rows that lie level with the window, a chunk at a time. */
static lf_status visit_chunks(const lf_store *store, lf_box window, bool will_edit,
                              lf_patch_visitor *visit, void *context, lf_error *error) {
    const grid *own = grid_of(store);
    int64_t last = lf_min(window.ymax, own->height - 1);
    for (int64_t y = lf_max(window.ymin, 0); y <= last;) {
        uint64_t *words = row(store, y, will_edit);
        lf_patch rows = {
            {0, y, own->shape.width - 1, lf_min(own->chunk_top + own->chunk_rows - 1, last)},
            words,
            own->row_words,
            store->planes - 1,
            own->row_words / store->planes};
        LF_TRY(visit(context, &rows, error));
        y = rows.box.ymax + 1;
    }
    return LF_OK;
}

static lf_status read_rows(const lf_store *store, lf_box window, lf_patch_visitor *visit,
                           void *context, lf_error *error) {
    return visit_chunks(store, window, false, visit, context, error);
}

typedef struct writing {
    const lf_patch *patch;
    lf_merge merge;
} writing;

static lf_status write_chunk(void *context, const lf_patch *rows, lf_error *error) {
    (void)error;
    const writing *from = context;
    lf_patch_copy(rows, from->patch, from->merge);
    return LF_OK;
}

static lf_status write_patch(lf_store *store, const lf_patch *patch, lf_merge merge,
                             lf_error *error) {
    return visit_chunks(store, patch->box, true, write_chunk, &(writing){patch, merge}, error);
}

static void release(lf_store *store) {
    grid *own = grid_of(store);
    if (own->number == MOST_GRIDS) return;
    own->is_edited = false;
    give(own, &(order){ORDER_FREE});
    free(own->chunk);
    is_taken[own->number] = false;
}

/* Makes a grid by this order. */
static lf_status start_grid(lf_store **store, lf_job *job, order *given, lf_error *error) {
    LF_TRY(lf_store_new(store, sizeof(grid), &spread, job, error));
    grid *own = grid_of(*store);
    while (own->number < MOST_GRIDS && is_taken[own->number])
        own->number++;
    if (own->number == MOST_GRIDS) return LF_FAIL_NO_MEMORY(error);
    is_taken[own->number] = true;
    own->shape = given->shape;
    own->height = given->shape.height;
    own->row_words = layout_row_words(&given->shape);
    own->chunk_rows = lf_ceil_div(CHUNK_WORDS, own->row_words);
    own->rounds = 1;
    LF_TRY(grid_give(*store, given, error));
    own->chunk = calloc((size_t)own->row_words, (size_t)own->chunk_rows * sizeof *own->chunk);
    return own->chunk ? LF_OK : LF_FAIL_NO_MEMORY(error);
}

void grid_start(const lf_settings *settings, int halo) {
    creating = (order){ORDER_CREATE, .threads = settings->threads, .kernel = settings->kernel,
                       .max_memory = settings->max_memory};
    wanted_halo = halo;
}

lf_status grid_create(lf_store **store, lf_job *job, lf_topology topology, lf_error *error) {
    creating.shape =
        layout_choose(topology.width, topology.height, job->planes, ranks_count(), wanted_halo);
    LF_TRY(start_grid(store, job, &creating, error));
    grid_of(*store)->fresh_top = 0;
    return LF_OK;
}

static lf_status copy(lf_store **made, const lf_store *store, lf_job *job, lf_error *error) {
    grid *source = grid_of(store);
    put_chunk_back(source);
    return start_grid(made, job,
                      &(order){ORDER_COPY, .source_grid = source->number, .shape = source->shape},
                      error);
}

static lf_status add_row(lf_store *store, int64_t expected_height, lf_error *error) {
    (void)expected_height;
    grid *own = grid_of(store);
    own->height++;
    return own->spilling.status == LF_OK ? LF_OK : status_of(own->spilling, error);
}

/* Rows that were added go to their bands, now that the height is known. */
static lf_status finish(lf_store *store, lf_error *error) {
    grid *own = grid_of(store);
    if (own->height == own->shape.height) return LF_OK;
    put_chunk_back(own);
    LF_TRY(status_of(own->spilling, error));
    lf_store *settled = NULL;
    LF_TRY(lf_store_convert(&settled, store, grid_create, store->job,
                            (lf_topology){LF_EDGES_DEAD, own->shape.width, own->height},
                            (lf_pouring){0}, error));
    grid spilt = *own;
    *own = *grid_of(settled);
    *grid_of(settled) = spilt;
    lf_store_free(settled);
    return LF_OK;
}

static lf_status randomize(lf_store *store, double density, uint64_t seed, lf_error *error) {
    return grid_give(store, &(order){ORDER_RANDOMIZE, .density = density, .seed = seed}, error);
}

static lf_status measure(const lf_store *store, lf_measure wanted, lf_measures *found,
                         lf_error *error) {
    (void)error;
    *found = give(grid_of(store), &(order){ORDER_MEASURE, .wanted = wanted}).found;
    return LF_OK;
}

static lf_status step(lf_store *store, lf_run *run, uint64_t target, lf_error *error) {
    grid *own = grid_of(store);
    while (run->generation < target) {
        uint64_t planned = own->rounds * (uint64_t)own->shape.depth;
        uint64_t taken = target - run->generation < planned ? target - run->generation : planned;
        double start = lf_wall_seconds();
        LF_TRY(grid_give(
            store,
            &(order){ORDER_STEP, .step = {taken, *run->rule, run->topology.edges, run->engine}},
            error));
        double seconds = lf_wall_seconds() - start;
        if (seconds < SECONDS_AN_ORDER / 2 && taken == planned) own->rounds *= 2;
        if (seconds > SECONDS_AN_ORDER * 2 && own->rounds > 1) own->rounds /= 2;
        run->generation += taken;
        if (run->generation < target) LF_TRY(lf_report_run(store->job, run, error));
    }
    return LF_OK;
}

static const lf_store_type spread = {.engine = LF_ENGINE_DENSE,
                                     .step = step,
                                     .read = read_rows,
                                     .write = write_patch,
                                     .measure = measure,
                                     .copy = copy,
                                     .free = release,
                                     .finish = finish,
                                     .grid = &(lf_grid_calls){row, add_row, randomize}};
