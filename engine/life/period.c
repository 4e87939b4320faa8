/* Finds when a world first repeats. A hash of each generation names a candidate, and a copy of the
 * start, stepped to that generation, confirms it cell by cell. */
#include "core/progress.h"
#include "life/world.h"

typedef struct sighting {
    uint64_t hash;
    uint64_t rival; /* counts up past earlier generations that had this hash but other cells */
    uint64_t after; /* generations into the search, plus one */
} sighting;

typedef struct hashing {
    lf_box box;
    uint64_t hash;
} hashing;

/* Where a world may move, cells count from the corner of its box. Dead edges would stop it. */
static lf_box origin_of(const lf_world *world) {
    lf_box box = {0};
    if (world->edges != LF_EDGES_DEAD) lf_world_bounding_box(world, &box);
    return box;
}

static void hash_word(void *context, int64_t x, int64_t y, uint64_t word) {
    hashing *sum = context;
    uint64_t row =
        lf_mix((uint64_t)y - (uint64_t)sum->box.ymin) + (uint64_t)x - (uint64_t)sum->box.xmin;
    for (; word; word &= word - 1)
        sum->hash += lf_mix(row + (uint64_t)__builtin_ctzll(word));
}

typedef struct matching {
    const lf_world *other;
    int64_t dx, dy;
    bool same;
} matching;

static void match_word(void *context, int64_t x, int64_t y, uint64_t word) {
    matching *match = context;
    const lf_world *other = match->other;
    for (; word && match->same; word &= word - 1) {
        int64_t to_x = x + __builtin_ctzll(word) + match->dx;
        int64_t to_y = y + match->dy;
        if (other->edges == LF_EDGES_WRAP) {
            to_x = lf_modulo(to_x, other->plane.width);
            to_y = lf_modulo(to_y, other->plane.height);
        }
        match->same = lf_world_cell(other, to_x, to_y);
    }
}

static lf_status is_moved_copy(const lf_world *earlier, const lf_world *later, int64_t dx,
                               int64_t dy, bool *same, lf_error *error) {
    matching match = {later, dx, dy, lf_world_population(earlier) == lf_world_population(later)};
    if (match.same) LF_TRY(lf_world_visit_words(earlier, match_word, &match, error));
    *same = match.same;
    return LF_OK;
}

/* On a torus a pattern that lies across the edges has no telling box, so any shift may be the one.
 */
static lf_status find_shift(const lf_world *earlier, const lf_world *later, lf_period *found,
                            bool *same, lf_error *error) {
    const lf_plane *plane = &later->plane;
    lf_box box = origin_of(earlier);
    int64_t first_x = lf_plane_find(&earlier->plane, 0, box.ymin, true);
    *same = false;
    if (lf_world_population(earlier) != lf_world_population(later)) return LF_OK;
    for (int64_t y = 0; y < plane->height; y++) {
        for (int64_t x = 0; (x = lf_plane_find(plane, x, y, true)) < plane->width; x++) {
            LF_TRY(is_moved_copy(earlier, later, x - first_x, y - box.ymin, same, error));
            if (!*same) continue;
            found->dx = x - first_x;
            found->dy = y - box.ymin;
            return LF_OK;
        }
    }
    return LF_OK;
}

/* `earlier` is a period before `later`. Steps it on, to try each divisor of that period. */
static lf_status shorten_on_torus(lf_world *earlier, const lf_world *later, lf_period *found,
                                  lf_error *error) {
    uint64_t whole = found->period;
    uint64_t stepped = 0;
    bool same = false;
    for (uint64_t part = 1; part <= whole / 2 && !same; part++) {
        if (whole % part) continue;
        LF_TRY(lf_world_step(earlier, part - stepped, error));
        stepped = part;
        lf_period shorter = {part, 0, 0};
        LF_TRY(find_shift(later, earlier, &shorter, &same, error));
        /* `earlier` has yet to make the whole period's move. */
        if (same) *found = (lf_period){part, shorter.dx + found->dx, shorter.dy + found->dy};
    }
    int64_t width = later->plane.width;
    int64_t height = later->plane.height;
    found->dx = lf_modulo(found->dx + (width - 1) / 2, width) - (width - 1) / 2;
    found->dy = lf_modulo(found->dy + (height - 1) / 2, height) - (height - 1) / 2;
    return LF_OK;
}

static lf_status confirm(const lf_world *start, const lf_world *world, uint64_t after,
                         lf_period *found, lf_error *error) {
    lf_world *earlier = NULL;
    LF_TRY(lf_world_copy(&earlier, start, error));
    bool same = false;
    lf_status status = lf_world_step(earlier, after, error);
    lf_box from = origin_of(earlier);
    lf_box to = origin_of(world);
    if (status == LF_OK)
        status =
            is_moved_copy(earlier, world, to.xmin - from.xmin, to.ymin - from.ymin, &same, error);
    if (same)
        *found = (lf_period){world->generation - earlier->generation, to.xmin - from.xmin,
                             to.ymin - from.ymin};
    if (same && world->edges == LF_EDGES_WRAP)
        status = shorten_on_torus(earlier, world, found, error);
    lf_world_free(earlier);
    return status;
}

static lf_status note_generation(const lf_world *start, lf_world *world, lf_pool *seen,
                                 lf_period *found, lf_error *error) {
    hashing sum = {origin_of(world), 0};
    LF_TRY(lf_world_visit_words(world, hash_word, &sum, error));
    sighting now = {sum.hash, 0, world->generation - start->generation + 1};
    for (; found->period == 0; now.rival++) {
        if (seen->count == seen->capacity) LF_TRY(lf_pool_grow(seen, &world->job.budget, error));
        uint32_t index = lf_pool_intern(seen, &now, sizeof now, offsetof(sighting, after));
        uint64_t after = ((sighting *)seen->items.data)[index].after;
        if (after == now.after) break;
        LF_TRY(confirm(start, world, after - 1, found, error));
    }
    return LF_OK;
}

lf_status lf_world_find_period(lf_world *world, uint64_t most_generations, lf_period *found,
                               lf_error *error) {
    *found = (lf_period){0};
    lf_world *start = NULL;
    LF_TRY(lf_world_copy(&start, world, error));
    lf_pool seen = {.item_size = sizeof(sighting), .key_size = offsetof(sighting, after)};
    lf_status status = note_generation(start, world, &seen, found, error);
    for (uint64_t done = 0; status == LF_OK && found->period == 0 && done < most_generations;
         done++) {
        status =
            lf_report_progress(&world->job.settings, LF_STEPPING, done, most_generations, error);
        if (status == LF_OK) status = lf_world_step(world, 1, error);
        if (status == LF_OK) status = note_generation(start, world, &seen, found, error);
    }
    lf_pool_free(&seen, &world->job.budget);
    lf_world_free(start);
    return status;
}
