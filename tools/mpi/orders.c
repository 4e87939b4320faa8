#include "orders.h"

#include <mpi.h>
#include <signal.h>
#include <stddef.h>
#include <string.h>

#include "common/program.h"
#include "life/checksum.h"
#include "life/soup.h"
#include "ranks.h"
#include "spill.h"

typedef struct holding {
    band rows;
    spill waiting; /* while the grid's height is unknown */
} holding;

static holding grids[MOST_GRIDS];
static MPI_Datatype outcome_type;
static MPI_Op merging;

// NOLINTNEXTLINE(readability-non-const-parameter): MPI's signature.
static void merge(void *first, void *second, int *count, MPI_Datatype *type) {
    (void)type;
    for (int i = 0; i < *count; i++) {
        const outcome *low = (const outcome *)first + i;
        outcome *high = (outcome *)second + i;
        if (low->status != LF_OK) {
            high->status = low->status;
            high->error = low->error;
        }
        if (low->signal) high->signal = low->signal;
        high->found.population.low += low->found.population.low;
        high->found.box = lf_box_union(high->found.box, low->found.box);
        high->found.checksum = lf_checksum_add(high->found.checksum, low->found.checksum);
    }
}

void orders_start(void) {
    MPI_Type_contiguous(sizeof(outcome), MPI_BYTE, &outcome_type);
    MPI_Type_commit(&outcome_type);
    MPI_Op_create(merge, false, &merging);
}

void orders_finish(void) {
    MPI_Op_free(&merging);
    MPI_Type_free(&outcome_type);
    MPI_Finalize();
}

static lf_status create(holding *grid, const order *given, lf_error *error) {
    lf_settings settings = lf_default_settings();
    settings.threads = given->threads;
    settings.kernel = given->kernel;
    settings.max_memory = given->max_memory;
    ranks_share_node(&settings);
    grid->waiting =
        (spill){.row_words = layout_row_words(&given->shape), .budget.limit = settings.max_memory};
    return band_create(&grid->rows, &given->shape, &settings, error);
}

static lf_status move_rows(holding *grid, const order *given, uint64_t *rows, lf_error *error) {
    bool is_put = given->kind == ORDER_PUT;
    if (grid->rows.shape.height == 0)
        return spill_move(&grid->waiting, given->top, given->rows, rows, is_put, error);
    band_move_rows(&grid->rows, given->top, given->rows, rows, is_put);
    return LF_OK;
}

static void measure(const band *own, lf_measure wanted, lf_measures *found) {
    *found = lf_store_measure(lf_world_store(own->world), wanted);
    found->box = lf_box_moved(found->box, 0, own->top);
    found->checksum = lf_checksum_moved(found->checksum, 0, own->top);
}

static void randomize(const band *own, const order *given) {
    lf_patch rows = band_cells(own->world);
    rows.box = lf_box_moved(rows.box, 0, own->top);
    lf_soup_fill(&rows, given->density, given->seed, lf_world_job(own->world), 0, 1);
}

/* Orders for a rank that has rows. */
static lf_status work_on_band(band *own, const order *given, outcome *result) {
    switch (given->kind) {
    case ORDER_RANDOMIZE: randomize(own, given); return LF_OK;
    case ORDER_MEASURE: measure(own, given->wanted, &result->found); return LF_OK;
    case ORDER_STEP: return band_step(own, &given->step, &result->error);
    case ORDER_READ: return band_read(own, given->path, given->file, &result->error);
    case ORDER_WRITE:
        return band_write(own, given->path, given->file, given->syncs, &result->error);
    default: return LF_OK;
    }
}

static lf_status work(const order *given, uint64_t *rows, outcome *result) {
    holding *grid = &grids[given->grid];
    switch (given->kind) {
    case ORDER_CREATE: return create(grid, given, &result->error);
    case ORDER_COPY: return band_copy(&grid->rows, &grids[given->source_grid].rows, &result->error);
    case ORDER_FREE:
        band_free(&grid->rows);
        spill_free(&grid->waiting);
        return LF_OK;
    case ORDER_GET:
    case ORDER_PUT: return move_rows(grid, given, rows, &result->error);
    default: return grid->rows.world ? work_on_band(&grid->rows, given, result) : LF_OK;
    }
}

static outcome carry_out(order *given, uint64_t *rows) {
    MPI_Bcast(given, offsetof(order, path), MPI_BYTE, 0, MPI_COMM_WORLD);
    if (given->path_size)
        MPI_Bcast(given->path, (int)given->path_size, MPI_CHAR, 0, MPI_COMM_WORLD);
    outcome own = {.found.box = LF_EMPTY_BOX};
    own.status = work(given, rows, &own);
    if (ranks_own() > 0) own.signal = program_ending_signal();
    outcome all = own;
    MPI_Reduce(&own, &all, 1, outcome_type, merging, 0, MPI_COMM_WORLD);
    return all;
}

static bool is_mid_order;

bool orders_are_under_way(void) {
    return is_mid_order;
}

outcome orders_give(order *given, uint64_t *rows) {
    is_mid_order = true;
    outcome all = carry_out(given, rows);
    is_mid_order = false;
    if (all.signal && !program_ending_signal()) raise(all.signal);
    return all;
}

void orders_serve(void) {
    order given;
    do
        carry_out(&given, NULL);
    while (given.kind != ORDER_QUIT);
}
