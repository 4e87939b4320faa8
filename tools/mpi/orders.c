#include "orders.h"

#include <mpi.h>
#include <signal.h>
#include <stddef.h>
#include <string.h>

#include "band_files.h"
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
        high->totals.population += low->totals.population;
        high->totals.box = lf_box_union(high->totals.box, low->totals.box);
        high->checksum = lf_checksum_add(high->checksum, low->checksum);
    }
}

void orders_start(void) {
    MPI_Type_contiguous(sizeof(outcome), MPI_BYTE, &outcome_type);
    MPI_Type_commit(&outcome_type);
    MPI_Op_create(merge, false, &merging);
}

static lf_status create(holding *grid, const order *given, lf_error *error) {
    lf_settings settings = lf_default_settings();
    settings.threads = given->threads;
    settings.kernel = given->kernel;
    settings.max_memory = given->max_memory;
    LF_TRY(ranks_share_node(&settings, error));
    grid->waiting = (spill){.row_words = lf_ceil_div(given->shape.width, 64),
                            .budget.limit = settings.max_memory};
    return band_create(&grid->rows, &given->shape, &settings, error);
}

static lf_status move_rows(holding *grid, const order *given, uint64_t *rows, lf_error *error) {
    bool is_put = given->kind == ORDER_PUT;
    if (grid->rows.shape.height == 0)
        return spill_move(&grid->waiting, given->top, given->rows, rows, is_put, error);
    band_move_rows(&grid->rows, given->top, given->rows, rows, is_put);
    return LF_OK;
}

static void measure(const band *own, lf_remote_totals *totals) {
    totals->population = lf_world_population(own->world);
    if (lf_world_bounding_box(own->world, &totals->box))
        totals->box = lf_box_moved(totals->box, 0, own->top);
}

/* Orders for a rank that has rows. */
static lf_status work_on_band(band *own, const order *given, outcome *result) {
    lf_row_file file = {given->path, given->format, given->offset};
    lf_world *world = own->world;
    switch (given->kind) {
    case ORDER_RANDOMIZE:
        lf_soup_fill(&world->plane, own->top, given->density, given->seed, &world->job);
        return LF_OK;
    case ORDER_TOTALS: measure(own, &result->totals); return LF_OK;
    case ORDER_CHECKSUM:
        result->checksum = lf_plane_checksum(&world->plane, own->top);
        return LF_OK;
    case ORDER_STEP: return band_step(own, &given->step, &result->error);
    case ORDER_READ: return band_read(own, &file, given->row_bytes, &result->error);
    case ORDER_WRITE: return band_write(own, &file, given->syncs, &result->error);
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
    outcome own = {.totals.box = LF_EMPTY_BOX};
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
