#include "band.h"

#include <math.h>

#include "life/choose/choose.h"
#include "life/dense/dense.h"
#include "ranks.h"

/* Of a band of h rows the seams cost 6d/h, and changing layout once a round about 11/d. */
enum { MOST_DEPTH = 64 };
enum { UPPER, LOWER };

layout layout_choose(int64_t width, int64_t height, int planes, int ranks, int depth) {
    int bands = (int)lf_max(lf_min(ranks, height / 2), 1);
    int64_t rows = height / bands;
    int64_t wanted = depth ? depth : lf_min((int64_t)sqrt(2 * (double)rows), MOST_DEPTH);
    return (layout){width, height, bands, planes, (int)lf_max(lf_min(wanted, rows / 2), 1)};
}

static int64_t top_of(const layout *shape, int rank) {
    return lf_part_start(shape->height, shape->bands, lf_min(rank, shape->bands));
}

/* It gets its rule when it is stepped. */
static lf_status create_part(lf_world **part, const layout *shape, int64_t rows,
                             const lf_settings *settings, lf_error *error) {
    LF_TRY(lf_world_new(part, &lf_usual_chooser, settings, error));
    lf_world_job(*part)->planes = shape->planes;
    return lf_world_start(*part, (lf_topology){LF_EDGES_DEAD, shape->width, rows}, error);
}

lf_status band_create(band *own, const layout *shape, const lf_settings *settings,
                      lf_error *error) {
    *own = (band){.shape = *shape, .top = top_of(shape, ranks_own())};
    int64_t rows = top_of(shape, ranks_own() + 1) - own->top;
    if (rows == 0) return LF_OK;
    lf_status status = create_part(&own->world, shape, rows, settings, error);
    for (int end = UPPER; end <= LOWER && shape->bands > 1 && status == LF_OK; end++)
        status = create_part(&own->seams[end], shape, 3 * shape->depth, settings, error);
    if (status != LF_OK) {
        lf_error cause = *error;
        lf_describe(error, "rank %d of %d: %s", ranks_own(), ranks_count(), cause.message);
    }
    return status;
}

lf_status band_copy(band *copy, const band *own, lf_error *error) {
    *copy = (band){.shape = own->shape, .top = own->top};
    if (own->world) LF_TRY(lf_world_copy(&copy->world, own->world, error));
    for (int end = UPPER; end <= LOWER && own->seams[end]; end++)
        LF_TRY(lf_world_copy(&copy->seams[end], own->seams[end], error));
    return LF_OK;
}

void band_free(band *own) {
    lf_world_free(own->world);
    lf_world_free(own->seams[UPPER]);
    lf_world_free(own->seams[LOWER]);
    *own = (band){0};
}

lf_patch band_cells(const lf_world *part) {
    return lf_dense_patch(lf_world_store(part));
}

static uint64_t *row_of(const lf_world *world, int64_t y) {
    lf_patch cells = band_cells(world);
    return lf_patch_row(&cells, y);
}

void band_move_rows(band *own, int64_t top, int64_t rows, uint64_t *words, bool into_grid) {
    int64_t row_words = layout_row_words(&own->shape);
    bool leads = ranks_own() == 0;
    for (int rank = ranks_own(); rank < (leads ? own->shape.bands : ranks_own() + 1); rank++) {
        int64_t first = lf_max(top, top_of(&own->shape, rank));
        int64_t count = (lf_min(top + rows, top_of(&own->shape, rank + 1)) - first) * row_words;
        if (count <= 0) continue;
        uint64_t *held = rank == ranks_own() ? row_of(own->world, first - own->top) : NULL;
        uint64_t *passed = leads ? words + (first - top) * row_words : NULL;
        if (held && passed)
            memcpy(into_grid ? held : passed, into_grid ? passed : held,
                   (size_t)count * sizeof *held);
        else
            transfer(leads == into_grid, leads ? passed : held, count, leads ? rank : 0);
    }
}

/* -1 at a dead edge. */
static int neighbour(const band *own, int end, lf_edges edges) {
    int bands = own->shape.bands;
    int rank = ranks_own() + (end == UPPER ? -1 : 1);
    if (bands == 1 || (edges != LF_EDGES_WRAP && (rank < 0 || rank == bands))) return -1;
    return (rank + bands) % bands;
}

static void copy_rows(lf_world *to, int64_t to_y, const lf_world *from, int64_t from_y,
                      int64_t rows) {
    memcpy(row_of(to, to_y), row_of(from, from_y),
           (size_t)(rows * band_cells(from).row_words) * sizeof(uint64_t));
}

static bool keep_moving(void *exchange, const lf_progress *progress) {
    (void)progress;
    transfers_poll(exchange);
    return true;
}

static lf_status step_part(lf_world *world, const stepping *step, uint64_t generations,
                           lf_error *error) {
    lf_world_set_generation(world, 0);
    lf_world_assume_rule(world, &step->rule);
    LF_TRY(lf_world_set_edges(world, step->edges, error));
    LF_TRY(lf_world_set_engine(world, step->engine, error));
    return lf_world_step(world, generations, error);
}

static lf_status step_round(band *own, const stepping *step, uint64_t generations, lf_status status,
                            lf_error *error) {
    lf_world *world = own->world;
    int64_t depth = own->shape.depth;
    int64_t height = lf_world_height(world);
    int64_t words = depth * band_cells(world).row_words;
    transfers exchange = {.count = 0};
    for (int end = UPPER; end <= LOWER; end++) {
        int rank = neighbour(own, end, step->edges);
        if (rank < 0) continue;
        lf_world *seam = own->seams[end];
        copy_rows(seam, end == UPPER ? depth : 0, world, end == UPPER ? 0 : height - 2 * depth,
                  2 * depth);
        /* Tags tell the ends apart where one rank is both neighbours. */
        transfers_add(&exchange, false, row_of(seam, end == UPPER ? 0 : 2 * depth), words, rank,
                      1 + end);
        transfers_add(&exchange, true, row_of(seam, depth), words, rank, 2 - end);
    }
    transfers_poll(&exchange);
    lf_settings *settings = &lf_world_job(world)->settings;
    settings->on_progress = keep_moving;
    settings->user = &exchange;
    if (status == LF_OK) status = step_part(world, step, generations, error);
    settings->on_progress = NULL;
    settings->user = NULL;
    transfers_wait(&exchange);

    for (int end = UPPER; end <= LOWER && status == LF_OK; end++) {
        if (neighbour(own, end, step->edges) < 0) continue;
        status = step_part(own->seams[end], step, generations, error);
        copy_rows(world, end == UPPER ? 0 : height - depth, own->seams[end], depth, depth);
    }
    return status;
}

lf_status band_step(band *own, const stepping *step, lf_error *error) {
    if (own->shape.bands == 1) return step_part(own->world, step, step->generations, error);
    lf_status status = LF_OK;
    for (uint64_t left = step->generations, now; left > 0; left -= now) {
        now = (uint64_t)lf_min((int64_t)left, own->shape.depth);
        status = step_round(own, step, now, status, error);
    }
    return status;
}
