/* A Life world: its cells, rule, edges and generation. x runs right and y down from (0, 0).
 * Different worlds may be used at once; one world, by one thread at a time. */
#ifndef LIFEFAST_WORLD_H
#define LIFEFAST_WORLD_H

#include "common.h"
#include "rule.h"
#include "settings.h"

#define LF_MAX_GENERATION (UINT64_C(1) << 62)

typedef struct lf_world lf_world;

typedef enum lf_edges {
    LF_EDGES_DEAD = 0, /* cells outside the grid are dead for good, under B0 too */
    LF_EDGES_WRAP      /* a torus */
} lf_edges;

/* Inclusive on all four sides. */
typedef struct lf_box {
    int64_t xmin, ymin, xmax, ymax;
} lf_box;

/* The name that --edges takes, in static storage; NULL past the last kind. */
LF_API const char *lf_edges_name(lf_edges edges);

/* An empty grid at generation 0, with Conway's rule and dead edges. `settings` is copied, and may
 * be NULL for the defaults. The caller frees *world with lf_world_free(). */
LF_API lf_status lf_world_create(lf_world **world, int64_t width, int64_t height,
                                 const lf_settings *settings, lf_error *error);

/* Accepts NULL. */
LF_API void lf_world_free(lf_world *world);

/* Replaces every cell. The result depends only on the grid's size, the density and the seed. */
LF_API lf_status lf_world_randomize(lf_world *world, double density, uint64_t seed,
                                    lf_error *error);

/* Puts the grid in the middle of a new one, which must be no smaller. */
LF_API lf_status lf_world_resize(lf_world *world, int64_t width, int64_t height, lf_error *error);

/* One call for many generations is several times faster than a call for each. After a failure
 * or a cancellation the world is whole, at the generation that lf_world_generation() gives. */
LF_API lf_status lf_world_step(lf_world *world, uint64_t generations, lf_error *error);

/* False outside the grid. */
LF_API bool lf_world_cell(const lf_world *world, int64_t x, int64_t y);
LF_API lf_status lf_world_set_cell(lf_world *world, int64_t x, int64_t y, bool alive,
                                   lf_error *error);

LF_API uint64_t lf_world_population(const lf_world *world);

/* The smallest box that holds every live cell. False, with *box untouched, if nothing lives. */
LF_API bool lf_world_bounding_box(const lf_world *world, lf_box *box);

LF_API int64_t lf_world_width(const lf_world *world);
LF_API int64_t lf_world_height(const lf_world *world);
LF_API uint64_t lf_world_generation(const lf_world *world);

LF_API lf_rule lf_world_rule(const lf_world *world);
LF_API lf_status lf_world_set_rule(lf_world *world, lf_rule rule, lf_error *error);

LF_API lf_edges lf_world_edges(const lf_world *world);
LF_API lf_status lf_world_set_edges(lf_world *world, lf_edges edges, lf_error *error);

/* The world's settings with the defaults worked out: its real kernel, threads and memory. */
LF_API lf_settings lf_world_settings(const lf_world *world);

#endif
