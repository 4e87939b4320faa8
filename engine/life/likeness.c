#include "life/likeness.h"

#include "life/cells.h"
#include "life/checksum.h"

enum { MANY_CELLS = 1 << 20 };

/* A place along one axis that moves with the pattern. On a torus it may only be known up to a
 * multiple of `spacing`, which elsewhere is 0. */
typedef struct anchor {
    int64_t at, spacing;
} anchor;

typedef struct outline {
    anchor x, y;
    uint64_t hash;
} outline;

/* Where the least rotation of a ring of counts starts, and how often it recurs. */
static anchor anchor_of_ring(const uint64_t *counts, int64_t size) {
    int64_t starts[2] = {0, 1};
    for (int64_t same = 0; same < size && lf_max(starts[0], starts[1]) < size;) {
        uint64_t first = counts[(starts[0] + same) % size];
        uint64_t second = counts[(starts[1] + same) % size];
        same++;
        if (first == second) continue;
        int loser = second > first;
        starts[loser] += same;
        starts[loser] += starts[0] == starts[1];
        same = 0;
    }
    int64_t at = lf_min(starts[0], starts[1]);
    int64_t next = lf_max(starts[0], starts[1]);
    return (anchor){at, next < size ? next - at : size};
}

static lf_status visit_words(const lf_world *world, lf_word_visitor *visit, void *context,
                             lf_error *error) {
    return lf_store_visit_words(lf_world_store(world), visit, context, error);
}

typedef struct profile {
    uint64_t *columns, *rows;
} profile;

static void count_word(void *context, int64_t x, int64_t y, uint64_t word, const uint64_t *planes) {
    (void)planes;
    const profile *counts = context;
    for (; word; word &= word - 1) {
        counts->columns[x + __builtin_ctzll(word)]++;
        counts->rows[y]++;
    }
}

/* The plane has the corner of its box, and a torus the counts of its columns and rows. Dead edges
 * would stop a moving world, and other joins may turn it, so there the anchors stay put. */
static lf_status find_anchors(const lf_world *world, outline *shape, lf_error *error) {
    lf_topology grid = lf_world_topology(world);
    lf_box box = {0};
    if (grid.edges == LF_EDGES_INFINITE) lf_world_bounding_box(world, &box);
    *shape = (outline){.x.at = lf_side_of(grid, 0) ? 0 : box.xmin,
                       .y.at = lf_side_of(grid, 1) ? 0 : box.ymin};
    if (grid.edges != LF_EDGES_WRAP || !lf_is_plain(grid)) return LF_OK;

    lf_budget room = lf_world_job(world)->budget;
    lf_block memory = {0};
    double bytes = (double)(grid.width + grid.height) * sizeof(uint64_t);
    LF_TRY(lf_block_resize(&memory, bytes, &room, "finding the period", error));
    uint64_t *columns = memory.data;
    profile counts = {columns, columns + grid.width};
    lf_status status = visit_words(world, count_word, &counts, error);
    shape->x = anchor_of_ring(counts.columns, grid.width);
    shape->y = anchor_of_ring(counts.rows, grid.height);
    lf_block_free(&memory, &room);
    return status;
}

static uint64_t offset_from(anchor from, int64_t place) {
    return from.spacing ? (uint64_t)lf_modulo(place - from.at, from.spacing)
                        : (uint64_t)place - (uint64_t)from.at;
}

static void hash_word(void *context, int64_t x, int64_t y, uint64_t word, const uint64_t *planes) {
    outline *shape = context;
    uint64_t row = lf_mix(offset_from(shape->y, y));
    for (; word; word &= word - 1)
        shape->hash += lf_mix(row + offset_from(shape->x, x + __builtin_ctzll(word))) *
                       (uint64_t)lf_state_in(planes, __builtin_ctzll(word));
}

lf_status lf_hash_of_shape(const lf_world *world, uint64_t *hash, lf_error *error) {
    outline shape;
    LF_TRY(find_anchors(world, &shape, error));
    /* The checksum costs more for each block, but a tree finds it once for all equal squares. */
    if (lf_world_edges(world) == LF_EDGES_INFINITE && lf_world_population(world) > MANY_CELLS) {
        const lf_store *store = lf_world_store(world);
        lf_measures found;
        LF_TRY(store->type->measure(store, LF_MEASURE_CHECKSUM, &found, error));
        shape.hash = lf_checksum_moved(found.checksum, -shape.x.at, -shape.y.at);
    } else {
        LF_TRY(visit_words(world, hash_word, &shape, error));
    }
    *hash = shape.hash;
    return LF_OK;
}

typedef struct matching {
    const lf_world *other;
    int64_t dx, dy;
    bool same;
} matching;

static void match_word(void *context, int64_t x, int64_t y, uint64_t word, const uint64_t *planes) {
    matching *match = context;
    const lf_world *other = match->other;
    lf_topology grid = lf_world_topology(other);
    for (; word && match->same; word &= word - 1) {
        int64_t to_x = x + __builtin_ctzll(word) + match->dx;
        int64_t to_y = y + match->dy;
        if (grid.edges == LF_EDGES_WRAP) {
            to_x = lf_modulo(to_x, grid.width);
            to_y = lf_modulo(to_y, grid.height);
        }
        match->same =
            lf_world_state_at(other, to_x, to_y) == lf_state_in(planes, __builtin_ctzll(word));
    }
}

/* They have the same population. The plane may hold too many cells to go through one by one. */
static lf_status is_moved_copy(const lf_world *earlier, const lf_world *later, int64_t dx,
                               int64_t dy, bool *same, lf_error *error) {
    if (lf_world_edges(earlier) != LF_EDGES_INFINITE) {
        matching match = {later, dx, dy, true};
        LF_TRY(visit_words(earlier, match_word, &match, error));
        *same = match.same;
        return LF_OK;
    }
    lf_world *moved = NULL;
    LF_TRY(lf_world_transform(&moved, earlier, (lf_orientation)0, dx, dy, error));
    lf_status status = lf_world_same_cells(moved, later, same, error);
    lf_world_free(moved);
    return status;
}

/* The nth shortest move that takes one anchor to the other: there are size / spacing in all. */
static int64_t nth_move(anchor from, anchor to, int64_t n) {
    if (!to.spacing) return to.at - from.at;
    int64_t half = (to.spacing - 1) / 2;
    int64_t least = lf_modulo(to.at - from.at + half, to.spacing) - half;
    int64_t away = (n + 1) / 2 * to.spacing;
    return least + ((n % 2 == 1) == (least <= 0) ? away : -away);
}

lf_status lf_find_move(const lf_world *earlier, const lf_world *later, lf_period *found,
                       lf_error *error) {
    *found = (lf_period){0};
    outline from;
    outline to;
    LF_TRY(find_anchors(earlier, &from, error));
    LF_TRY(find_anchors(later, &to, error));
    if (lf_world_population(earlier) != lf_world_population(later) ||
        from.x.spacing != to.x.spacing || from.y.spacing != to.y.spacing)
        return LF_OK;
    int64_t across = to.x.spacing ? lf_world_width(later) / to.x.spacing : 1;
    int64_t down = to.y.spacing ? lf_world_height(later) / to.y.spacing : 1;
    bool same = false;
    for (int64_t i = 0; i < across * down && !same; i++) {
        int64_t dx = nth_move(from.x, to.x, i % across);
        int64_t dy = nth_move(from.y, to.y, i / across);
        LF_TRY(is_moved_copy(earlier, later, dx, dy, &same, error));
        if (same)
            *found = (lf_period){lf_world_generation(later) - lf_world_generation(earlier), dx, dy};
    }
    return LF_OK;
}
