/* A batch of Life worlds of one size, which are stepped together on all cores. Their cells go in
 * and out as a byte with the state of each, world after world and row after row. */
#ifndef LIFEFAST_WORLDS_H
#define LIFEFAST_WORLDS_H

#include "automaton.h"
#include "common.h"
#include "settings.h"
#include "world.h"

typedef struct lf_worlds lf_worlds;

typedef struct lf_worlds_shape {
    int64_t count, width, height;
    lf_edges edges; /* dead or wrap */
    /* With no rules it is Conway's. None may name a grid. */
    const lf_automaton *const *rules;
    int32_t rule_count;
    const int32_t *choices; /* which of the rules each world has; NULL gives all the first */
} lf_worlds_shape;

/* They start empty. `shape` and `settings` are copied, and the latter may be NULL. The caller frees
 * *worlds with lf_worlds_free(). */
LF_API lf_status lf_worlds_create(lf_worlds **worlds, const lf_worlds_shape *shape,
                                  const lf_settings *settings, lf_error *error);

/* Accepts NULL. */
LF_API void lf_worlds_free(lf_worlds *worlds);

/* Each replaces every cell. One under the other, random worlds are the grid that
 * lf_world_randomize() makes. After a failure, some of the worlds may have been replaced. */
LF_API lf_status lf_worlds_write(lf_worlds *worlds, const uint8_t *cells, lf_error *error);
LF_API lf_status lf_worlds_randomize(lf_worlds *worlds, double density, uint64_t seed,
                                     lf_error *error);

/* After a cancellation all are at one generation, which lf_worlds_generation() gives. */
LF_API lf_status lf_worlds_step(lf_worlds *worlds, uint64_t generations, lf_error *error);

/* The generations that they have been stepped, without those of lf_worlds_settle(). */
LF_API uint64_t lf_worlds_generation(const lf_worlds *worlds);

/* Each looks at the worlds `frames` times, first as they are, and steps them by `every` in between.
 * A world's frames follow one another, as its cells or as its population. */
LF_API lf_status lf_worlds_read(lf_worlds *worlds, int64_t frames, uint64_t every, uint8_t *cells,
                                lf_error *error);
LF_API lf_status lf_worlds_count(lf_worlds *worlds, int64_t frames, uint64_t every,
                                 int64_t *populations, lf_error *error);

/* Steps each world to the first generation of its cycle, and gives that generation, counted from
 * now, and the period. Both are -1 for a world that has not repeated after `most_generations`,
 * where it stops. After a cancellation, each world is either there or where it was. */
LF_API lf_status lf_worlds_settle(lf_worlds *worlds, uint64_t most_generations,
                                  int64_t *generations, int64_t *periods, lf_error *error);

#endif
