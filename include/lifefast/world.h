/* A Life world: its cells, rule, edges and generation. x runs right and y down, and a grid starts
 * at (0, 0). Different worlds may be used at once; one world, by one thread at a time. */
#ifndef LIFEFAST_WORLD_H
#define LIFEFAST_WORLD_H

#include "automaton.h"
#include "common.h"
#include "rule.h"
#include "settings.h"

#define LF_MAX_GENERATION (UINT64_C(1) << 62)
#define LF_MAX_COORDINATE (INT64_C(1) << 62) /* on either side of zero */
#define LF_MAX_SHADE_SHIFT 60
#define LF_POPULATION_TEXT_SIZE 40
#define LF_WORLD_RULE_TEXT_SIZE 256

typedef struct lf_world lf_world;

typedef enum lf_edges {
    LF_EDGES_DEAD = 0, /* cells outside the grid are dead for good, under B0 too */
    LF_EDGES_WRAP,     /* a torus, or another grid whose edges are joined */
    LF_EDGES_INFINITE  /* the plane, or a tube or strip without end */
} lf_edges;

/* No result depends on the engine. */
typedef enum lf_engine {
    LF_ENGINE_AUTO = 0,
    LF_ENGINE_DENSE,     /* computes every cell */
    LF_ENGINE_TILES,     /* skips what is empty, still or of period 2 */
    LF_ENGINE_HASHLIFE,  /* on the infinite plane only */
    LF_ENGINE_STREAMLIFE /* HashLife for streams of gliders, in rules of two states */
} lf_engine;

typedef struct lf_period {
    uint64_t period; /* 0 if none was found */
    int64_t dx, dy;
} lf_period;

/* Inclusive on all four sides. */
typedef struct lf_box {
    int64_t xmin, ymin, xmax, ymax;
} lf_box;

/* The name that --edges takes, in static storage; NULL past the last kind. */
LF_API const char *lf_edges_name(lf_edges edges);

/* The same for --engine. */
LF_API const char *lf_engine_name(lf_engine engine);

/* An empty grid at generation 0, with Conway's rule and dead edges. `settings` is copied, and may
 * be NULL for the defaults. The caller frees *world with lf_world_free(). */
LF_API lf_status lf_world_create(lf_world **world, int64_t width, int64_t height,
                                 const lf_settings *settings, lf_error *error);

/* The copy has the same settings, and a memory budget of its own. */
LF_API lf_status lf_world_copy(lf_world **copy, const lf_world *world, lf_error *error);

/* Accepts NULL. */
LF_API void lf_world_free(lf_world *world);

/* Replaces every cell of a grid. The result depends only on the grid's size, the density and the
 * seed. */
LF_API lf_status lf_world_randomize(lf_world *world, double density, uint64_t seed,
                                    lf_error *error);

/* Puts the pattern in the middle of a new grid. An infinite world gets dead edges. */
LF_API lf_status lf_world_resize(lf_world *world, int64_t width, int64_t height, lf_error *error);

/* One call for many generations is several times faster than a call for each. After a failure
 * or a cancellation the world is whole, at the generation that lf_world_generation() gives. */
LF_API lf_status lf_world_step(lf_world *world, uint64_t generations, lf_error *error);

/* Steps until the world is as it was at an earlier generation of this call, moved or not, but no
 * more than `most_generations`. Between dead edges it must not have moved. */
LF_API lf_status lf_world_find_period(lf_world *world, uint64_t most_generations, lf_period *found,
                                      lf_error *error);

/* Steps by `period`, and tells whether the world is then as it was, in the same sense. That need
 * not be its least period. */
LF_API lf_status lf_world_verify_period(lf_world *world, uint64_t period, lf_period *found,
                                        lf_error *error);

/* Writes a byte with the state of each cell of the window, row after row. */
LF_API lf_status lf_world_read_window(const lf_world *world, lf_box window, uint8_t *cells,
                                      lf_error *error);

/* Replaces the window's cells by such bytes. In a grid the window must lie inside it. */
LF_API lf_status lf_world_write_window(lf_world *world, lf_box window, const uint8_t *cells,
                                       lf_error *error);

/* A window from afar. Pixel (x, y) is the square of 2^shift cells a side whose top left is
 * (x, y) * 2^shift; on the infinite plane, one of over 64 cells may lie a row lower. Its shade is 0
 * if nothing lives in it, and else 1 + 254 * the share that does, rounded down. */
LF_API lf_status lf_world_read_shades(const lf_world *world, lf_box pixels, int shift,
                                      uint8_t *shades, lf_error *error);

/* Whether the cell is in any state but 0; false outside the grid. Setting it gives it state 0 or 1.
 */
LF_API bool lf_world_cell(const lf_world *world, int64_t x, int64_t y);
LF_API lf_status lf_world_set_cell(lf_world *world, int64_t x, int64_t y, bool alive,
                                   lf_error *error);

/* The cells that are not in state 0, or UINT64_MAX if they are more. The text, in decimal, is
 * always exact; the call returns it. */
LF_API uint64_t lf_world_population(const lf_world *world);
LF_API const char *lf_world_population_text(const lf_world *world,
                                            char text[LF_POPULATION_TEXT_SIZE]);

/* The smallest box that holds every live cell. False, with *box untouched, if nothing lives. */
LF_API bool lf_world_bounding_box(const lf_world *world, lf_box *box);

/* Both are 0 on the infinite plane. */
LF_API int64_t lf_world_width(const lf_world *world);
LF_API int64_t lf_world_height(const lf_world *world);
LF_API uint64_t lf_world_generation(const lf_world *world);

/* All zero unless the rule is a two-state birth/survival one. */
LF_API lf_rule lf_world_rule(const lf_world *world);
LF_API lf_status lf_world_set_rule(lf_world *world, lf_rule rule, lf_error *error);

/* A rule of any family, such as "345/2/4". A topology follows it only if the world's size and edges
 * do not tell all of that, as in "B3/S23:K40*,20". Returns `text`. */
LF_API const char *lf_world_rule_text(const lf_world *world, char text[LF_WORLD_RULE_TEXT_SIZE]);
/* From 2 to 256. */
LF_API int lf_world_states(const lf_world *world);

/* The world's rule, with its grid if it has one. The caller frees *automaton. */
LF_API lf_status lf_world_automaton(const lf_world *world, lf_automaton **automaton,
                                    lf_error *error);
/* Takes its rule. If it names a grid, the world is resized to that and gets its edges. Cells of
 * states that the rule lacks become 0, with a warning. */
LF_API lf_status lf_world_set_automaton(lf_world *world, const lf_automaton *automaton,
                                        lf_error *error);

LF_API lf_edges lf_world_edges(const lf_world *world);
/* Edges of the kind that it has stay as they are joined. To infinite, every cell stays where it is.
 * From infinite, the grid is the size that the pattern's file gave, grown to hold the cells. */
LF_API lf_status lf_world_set_edges(lf_world *world, lf_edges edges, lf_error *error);

/* The engine that stepped last; before any has, the one that would start. Never auto. */
LF_API lf_engine lf_world_engine(const lf_world *world);
LF_API lf_status lf_world_set_engine(lf_world *world, lf_engine engine, lf_error *error);

/* The bytes that count against its max_memory now. */
LF_API uint64_t lf_world_memory(const lf_world *world);

/* The world's settings with the defaults worked out: its real kernel, threads and memory. */
LF_API lf_settings lf_world_settings(const lf_world *world);

#endif
