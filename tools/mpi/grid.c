#include "grid.h"

#include <stdio.h>
#include <stdlib.h>

#include "band_files.h"
#include "common/program.h"
#include "life/formats/formats.h"
#include "orders.h"
#include "ranks.h"

/* Rank 0 looks at a chunk of rows at a time. */
enum { CHUNK_WORDS = 1 << 16 };
/* Between orders, rank 0 shows progress and looks for signals. */
static const double SECONDS_AN_ORDER = 0.1;

typedef struct grid {
    struct lf_remote remote;
    bool is_used;
    layout shape;
    uint64_t *chunk;
    int64_t chunk_rows, chunk_top; /* -1 for none */
    bool is_edited;
    int64_t fresh_top; /* rows from here on are known to be empty */
    uint64_t rounds;   /* for the next order to step */
    outcome spilling;  /* its first failure */
} grid;

static const options *chosen;
static grid grids[MOST_GRIDS];
static const lf_remote_calls calls;

static grid *grid_of(const lf_plane *plane) {
    return (grid *)plane->remote;
}

static lf_status status_of(outcome result, lf_error *error) {
    if (result.status != LF_OK && error) *error = result.error;
    return result.status;
}

static void move_chunk(grid *own, order_kind kind) {
    order given = {kind, (int)(own - grids), .top = own->chunk_top, .rows = own->chunk_rows};
    outcome result = orders_give(&given, own->chunk);
    if (own->spilling.status == LF_OK) own->spilling = result;
}

static void put_chunk_back(grid *own) {
    if (own->is_edited) move_chunk(own, ORDER_PUT);
    own->is_edited = false;
    own->chunk_top = -1;
}

/* For any order on the whole grid. */
static outcome give(grid *own, order given) {
    put_chunk_back(own);
    own->fresh_top = INT64_MAX;
    given.grid = (int)(own - grids);
    return orders_give(&given, NULL);
}

static uint64_t *row(const lf_plane *plane, int64_t y, bool will_edit) {
    grid *own = grid_of(plane);
    int64_t top = y - y % own->chunk_rows;
    if (top != own->chunk_top) {
        put_chunk_back(own);
        own->chunk_top = top;
        if (top < own->fresh_top)
            move_chunk(own, ORDER_GET);
        else
            memset(own->chunk, 0,
                   (size_t)(own->chunk_rows * plane->row_words) * sizeof *own->chunk);
    }
    if (will_edit) own->fresh_top = lf_max(own->fresh_top, top + 1);
    own->is_edited |= will_edit;
    return own->chunk + (y - top) * plane->row_words;
}

static lf_status move_page(lf_plane *plane, int64_t y, uint64_t *words, bool puts,
                           lf_error *error) {
    order given = {puts ? ORDER_PUT : ORDER_GET, (int)(grid_of(plane) - grids), .top = y,
                   .rows = 1};
    return status_of(orders_give(&given, words), error);
}

static void free_grid(lf_plane *plane) {
    grid *own = grid_of(plane);
    own->is_edited = false;
    give(own, (order){ORDER_FREE});
    free(own->chunk);
    own->is_used = false;
    plane->remote = NULL;
}

/* Makes a grid by this order. */
static lf_status start_grid(lf_plane *plane, order given, lf_error *error) {
    grid *own = grids;
    while (own < grids + MOST_GRIDS && own->is_used)
        own++;
    if (own == grids + MOST_GRIDS) return LF_FAIL_NO_MEMORY(error);
    int64_t rows = lf_ceil_div(CHUNK_WORDS / LF_ROWS_TOGETHER, plane->row_words) * LF_ROWS_TOGETHER;
    *own = (grid){{&calls}, true, given.shape, .chunk_rows = rows, .rounds = 1};
    plane->remote = &own->remote;
    lf_status status = status_of(give(own, given), error);
    if (status == LF_OK)
        own->chunk = calloc((size_t)plane->row_words, (size_t)rows * sizeof *own->chunk);
    if (status == LF_OK && !own->chunk) status = LF_FAIL_NO_MEMORY(error);
    if (status != LF_OK) free_grid(plane);
    return status;
}

static lf_status create(lf_plane *plane, lf_error *error) {
    const lf_settings *settings = &chosen->settings;
    LF_TRY(start_grid(
        plane,
        (order){ORDER_CREATE,
                .shape = layout_choose(plane->width, plane->height, ranks_count(), chosen->halo),
                .threads = settings->threads, .kernel = settings->kernel,
                .max_memory = settings->max_memory},
        error));
    grid_of(plane)->fresh_top = 0;
    return LF_OK;
}

static lf_status copy(lf_plane *made, const lf_plane *plane, lf_error *error) {
    grid *source = grid_of(plane);
    put_chunk_back(source);
    *made = *plane;
    made->remote = NULL;
    return start_grid(
        made, (order){ORDER_COPY, .source_grid = (int)(source - grids), .shape = source->shape},
        error);
}

static lf_status settle(lf_plane *plane, lf_error *error) {
    put_chunk_back(grid_of(plane));
    LF_TRY(status_of(grid_of(plane)->spilling, error));
    lf_plane settled = *plane;
    LF_TRY(create(&settled, error));
    for (int64_t y = 0; y < plane->height; y++)
        memcpy(row(&settled, y, true), row(plane, y, false),
               (size_t)plane->row_words * sizeof(uint64_t));
    free_grid(plane);
    *plane = settled;
    return LF_OK;
}

static void randomize(lf_plane *plane, double density, uint64_t seed) {
    give(grid_of(plane), (order){ORDER_RANDOMIZE, .density = density, .seed = seed});
}

static lf_remote_totals totals(const lf_plane *plane) {
    return give(grid_of(plane), (order){ORDER_TOTALS}).totals;
}

static uint64_t checksum(const lf_plane *plane) {
    return give(grid_of(plane), (order){ORDER_CHECKSUM}).checksum;
}

static lf_status step(const lf_world *world, uint64_t most, uint64_t *taken, lf_error *error) {
    grid *own = grid_of(&world->plane);
    uint64_t planned = own->rounds * (uint64_t)own->shape.depth;
    *taken = most < planned ? most : planned;
    double start = program_seconds();
    outcome result =
        give(own, (order){ORDER_STEP, .step = {*taken, world->rule, world->edges, world->engine}});
    double seconds = program_seconds() - start;
    if (seconds < SECONDS_AN_ORDER / 2 && *taken == planned) own->rounds *= 2;
    if (seconds > SECONDS_AN_ORDER * 2 && own->rounds > 1) own->rounds /= 2;
    return status_of(result, error);
}

/* Other ranks may have another working folder. */
static lf_status give_for_file(const lf_plane *plane, order given, const lf_row_file *file,
                               lf_error *error) {
    if (!realpath(file->path, given.path))
        return LF_FAIL(error, LF_ERROR_IO, "its full path cannot be found");
    given.path_size = strlen(given.path) + 1;
    given.format = file->format;
    given.offset = file->offset;
    return status_of(give(grid_of(plane), given), error);
}

static lf_status read_rows(lf_plane *plane, const lf_row_file *file, lf_error *error) {
    order given = {ORDER_READ, .row_bytes = lf_row_bytes(plane->width, file->format)};
    return give_for_file(plane, given, file, error);
}

static lf_status write_rows(const lf_plane *plane, const lf_row_file *file, bool syncs,
                            lf_error *error) {
    return give_for_file(plane, (order){ORDER_WRITE, .syncs = syncs}, file, error);
}

static bool create_from_text(lf_plane *plane, const lf_row_file *file) {
    int64_t width = 0;
    int64_t height = 0;
    order given = {ORDER_READ};
    lf_plane made;
    if (!band_guess_text(file, &width, &height, &given.row_bytes) ||
        lf_plane_init_at(&calls, &made, width, height, NULL, NULL) != LF_OK)
        return false;
    bool is_read = give_for_file(&made, given, file, NULL) == LF_OK;
    if (is_read)
        *plane = made;
    else
        free_grid(&made);
    return is_read;
}

static const lf_remote_calls calls = {.create = create,
                                      .create_from_text = create_from_text,
                                      .settle = settle,
                                      .copy = copy,
                                      .free = free_grid,
                                      .row = row,
                                      .move_page = move_page,
                                      .randomize = randomize,
                                      .totals = totals,
                                      .checksum = checksum,
                                      .step = step,
                                      .read = read_rows,
                                      .write = write_rows};

static lf_status create_world(lf_world **world, int64_t width, int64_t height,
                              const lf_settings *settings, lf_error *error) {
    return lf_world_create_at(&calls, world, width, height, settings, error);
}

static lf_status load_world(lf_world **world, const char *path, lf_format format,
                            const lf_settings *settings, lf_error *error) {
    return lf_world_load_at(&calls, world, path, format, settings, error);
}

world_maker grid_start(const options *given) {
    chosen = given;
    return (world_maker){create_world, load_world, ranks_count()};
}
