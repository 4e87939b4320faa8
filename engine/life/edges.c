/* Between bounded grids and the infinite plane. */
#include <inttypes.h>

#include "core/error.h"
#include "life/world.h"

typedef struct moving {
    lf_plane *plane;
    int64_t dx, dy;
} moving;

static void put_in_plane(void *context, int64_t x, int64_t y, uint64_t word) {
    const moving *move = context;
    int skipped = __builtin_ctzll(word);
    word >>= skipped;
    x += skipped + move->dx;
    uint64_t *to = lf_plane_edit(move->plane, y + move->dy) + x / 64;
    uint64_t overflow = word >> 1 >> (63 - x % 64);
    to[0] |= word << (x % 64);
    if (overflow) to[1] |= overflow;
}

lf_status lf_world_to_plane(const lf_world *world, lf_box window, lf_plane *plane,
                            lf_budget *budget, lf_error *error) {
    double cells = ((double)window.xmax - (double)window.xmin + 1) *
                   ((double)window.ymax - (double)window.ymin + 1);
    if (cells > 0x1p62)
        return lf_budget_check(budget, cells / 8 + (double)budget->limit,
                               "a grid that holds the pattern", error);
    LF_TRY(lf_plane_init_at(world->job.remote, plane, window.xmax - window.xmin + 1,
                            window.ymax - window.ymin + 1, budget, error));
    lf_status status = lf_world_visit_words(
        world, put_in_plane, &(moving){.plane = plane, .dx = -window.xmin, .dy = -window.ymin},
        error);
    if (status != LF_OK) lf_plane_free(plane, budget);
    return status;
}

void lf_world_drop_cells(lf_world *world) {
    lf_plane_free(&world->plane, &world->job.budget);
    world->plane = (lf_plane){0};
    lf_block_free(&world->scratch, &world->job.budget);
    lf_tiles_free(&world->tiles, &world->job.budget);
    lf_tree_free(world->tree);
    world->tree = NULL;
    if (world->waiting) world->waiting->free(world->waiting);
    world->waiting = NULL;
}

/* `window` holds every live cell. */
static lf_status become_grid(lf_world *world, lf_box window, lf_edges edges, lf_error *error) {
    lf_plane plane;
    LF_TRY(lf_world_to_plane(world, window, &plane, &world->job.budget, error));
    lf_world_drop_cells(world);
    world->plane = plane;
    world->edges = edges;
    return LF_OK;
}

lf_status lf_world_bound(lf_world *world, int64_t x, int64_t y, int64_t width, int64_t height,
                         lf_edges edges, lf_error *error) {
    lf_box box;
    double bytes = (double)lf_ceil_div(width, 64) * 8 * (double)height;
    if (!world->job.remote || bytes > 0x1p58)
        LF_TRY(lf_budget_check(&world->job.budget, bytes, "the grid", error));
    lf_box window = {x, y, x + width - 1, y + height - 1};
    if (lf_world_bounding_box(world, &box) &&
        memcmp(&window, (lf_box[]){lf_box_union(window, box)}, sizeof box) != 0)
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "a pattern of %" PRIu64 "x%" PRIu64 " does not fit in a grid of %" PRId64
                       "x%" PRId64 "%s",
                       (uint64_t)box.xmax - (uint64_t)box.xmin + 1,
                       (uint64_t)box.ymax - (uint64_t)box.ymin + 1, width, height,
                       (double)box.xmax - (double)box.xmin < (double)width &&
                               (double)box.ymax - (double)box.ymin < (double)height
                           ? " at its position"
                           : "");
    return become_grid(world, window, edges, error);
}

lf_box lf_world_frame(const lf_world *world) {
    if (world->edges != LF_EDGES_INFINITE)
        return (lf_box){0, 0, world->plane.width - 1, world->plane.height - 1};
    lf_box box = LF_EMPTY_BOX;
    lf_world_bounding_box(world, &box);
    box = lf_box_union(box, world->frame);
    return lf_box_is_empty(box) ? (lf_box){0} : box;
}

lf_status lf_world_centre(lf_world *world, lf_box frame, int64_t width, int64_t height,
                          lf_edges edges, lf_error *error) {
    /* A header may claim more than the grid has, when the cells do not. */
    if ((double)frame.xmax - (double)frame.xmin >= (double)width ||
        (double)frame.ymax - (double)frame.ymin >= (double)height)
        lf_world_bounding_box(world, &frame);
    int64_t half_width = (int64_t)(((uint64_t)frame.xmax - (uint64_t)frame.xmin + 1) / 2);
    int64_t half_height = (int64_t)(((uint64_t)frame.ymax - (uint64_t)frame.ymin + 1) / 2);
    return lf_world_bound(world, frame.xmin + half_width - width / 2,
                          frame.ymin + half_height - height / 2, width, height, edges, error);
}

lf_status lf_world_resize(lf_world *world, int64_t width, int64_t height, lf_error *error) {
    LF_TRY(lf_check_grid_size(width, height, error));
    const lf_plane *old = &world->plane;
    if (width == old->width && height == old->height) return LF_OK;
    /* A grid's own size is its pattern's, except where a file gives both. */
    bool is_a_pattern = world->format == LF_FORMAT_RLE || world->format == LF_FORMAT_MC;
    if (!is_a_pattern && (width < old->width || height < old->height))
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "a pattern of %" PRId64 "x%" PRId64 " does not fit in a grid of %" PRId64
                       "x%" PRId64,
                       old->width, old->height, width, height);
    return lf_world_centre(world, lf_world_frame(world), width, height,
                           world->edges == LF_EDGES_WRAP ? LF_EDGES_WRAP : LF_EDGES_DEAD, error);
}

typedef struct adding {
    lf_world *world;
    int64_t dx, dy;
    lf_status status;
    lf_error *error;
} adding;

static void add_word(void *context, int64_t x, int64_t y, uint64_t word) {
    adding *to = context;
    if (to->status == LF_OK)
        to->status = lf_world_add_word(to->world, x + to->dx, y + to->dy, word, to->error);
}

lf_status lf_world_add_plane(lf_world *world, const lf_plane *plane, int64_t x, int64_t y,
                             lf_error *error) {
    if (plane->remote) {
        adding to = {world, x, y, LF_OK, error};
        lf_plane_visit_words(plane, add_word, &to);
        return to.status;
    }
    for (int64_t top = 0, count = 0; top < plane->height; top += count) {
        count = 64 - ((y + top - LF_SPARSE_DY) & 63);
        for (int64_t i = 0; i < plane->row_words; i++) {
            uint64_t rows[64];
            lf_plane_block(plane, i, top, rows);
            LF_TRY(lf_world_add_rows(world, x + i * 64, y + top, rows, count, error));
        }
    }
    return LF_OK;
}

static lf_status unbound(lf_world *world, lf_error *error) {
    lf_status status = lf_world_add_plane(world, &world->plane, 0, 0, error);
    lf_tiles tiles = world->tiles;
    world->tiles = (lf_tiles){0};
    if (status != LF_OK) {
        lf_tiles_free(&tiles, &world->job.budget);
        return status;
    }
    world->frame = lf_world_frame(world);
    lf_world_drop_cells(world);
    world->tiles = tiles;
    world->edges = LF_EDGES_INFINITE;
    return LF_OK;
}

lf_status lf_world_set_edges(lf_world *world, lf_edges edges, lf_error *error) {
    if (!lf_edges_name(edges))
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "there are no edges number %d", (int)edges);
    if (edges == world->edges) return LF_OK;
    if (edges == LF_EDGES_INFINITE) return unbound(world, error);
    if (world->edges != LF_EDGES_INFINITE) {
        world->edges = edges;
        return LF_OK;
    }
    return become_grid(world, lf_world_frame(world), edges, error);
}
