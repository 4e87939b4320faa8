/* A store holds a world's cells and steps them. Each kind fills in one lf_store_type, and keeps its
 * state in a struct of its own that starts with an lf_store. */
#ifndef LF_LIFE_STORE_H
#define LF_LIFE_STORE_H

#include "core/settings.h"
#include "kernels/job.h"
#include "life/motion.h"
#include "life/patch.h"
#include "life/quad.h"
#include "life/rules/family.h"
#include "life/rules/topology.h"

/* About what each plane of a block takes in a store that is no tree, for refusing a job early. */
enum { LF_BLOCK_BYTES = 1088 };

typedef struct lf_store {
    const struct lf_store_type *type;
    lf_job *job;
    int planes; /* the bits of a cell's state */
} lf_store;

/* One call to lf_world_step(). */
typedef struct lf_run {
    const lf_any_rule *rule;
    lf_compiled_rule *compiled;
    lf_topology topology;
    lf_engine engine, last_engine; /* the one that is asked for, and the one that stepped last */
    uint64_t start, generation, end;
    double deadline; /* a store whose pace cannot be foretold stops short at this time */
} lf_run;

typedef struct lf_count {
    uint64_t high, low;
} lf_count;

typedef enum lf_measure { LF_MEASURE_POPULATION, LF_MEASURE_BOX, LF_MEASURE_CHECKSUM } lf_measure;

typedef struct lf_measures {
    lf_count population;
    double blocks; /* that the infinite plane takes up; it comes with the population */
    lf_box box;
    uint64_t checksum;
} lf_measures;

/* What a store that holds a grid between calls also does. */
typedef struct lf_grid_calls {
    /* Its planes follow one another. It lasts until the next call for this store. Rows are cheapest
     * in order. */
    uint64_t *(*row)(const lf_store *store, int64_t y, bool will_edit);
    /* For a grid that was made without rows: see lf_plane_add_row(). */
    lf_status (*add_row)(lf_store *store, int64_t expected_height, lf_error *error);
    lf_status (*randomize)(lf_store *store, double density, uint64_t seed, lf_error *error);
} lf_grid_calls;

/* Gets the population of a square, perhaps in parts, with the place of a block in it. */
typedef void lf_count_visitor(void *context, int64_t x, int64_t y, double population);

/* What a store also does that keeps equal squares once, and so may hold more cells than memory. */
typedef struct lf_tree_calls {
    /* Builds an empty store from the bottom up. The last quad is the root. */
    lf_status (*add_quad)(lf_store *store, const lf_quad *quad, lf_error *error);
    int64_t (*quad_level)(lf_store *store, uint64_t number);
    lf_status (*list_quads)(const lf_store *store, lf_quad_visitor *visit, void *context,
                            lf_budget *budget, lf_error *error);
    /* For each aligned square of 2^level cells that meets these blocks. */
    lf_status (*count_squares)(const lf_store *store, int level, lf_box blocks,
                               lf_count_visitor *visit, void *context, lf_budget *budget,
                               lf_error *error);
    /* Moves the cells of another store of its kind, which has no more planes, and combines its own
     * with them. They must stay in the range of coordinates. */
    lf_status (*merge)(lf_store *store, lf_operation operation, const lf_store *other,
                       lf_motion motion, lf_error *error);
} lf_tree_calls;

/* A store whose chooser only ever pours it into another needs no `step` or `copy`. */
typedef struct lf_store_type {
    lf_engine engine;
    /* Advances run->generation to `target`, and stops at a whole generation if it fails. */
    lf_status (*step)(lf_store *store, lf_run *run, uint64_t target, lf_error *error);
    /* Visits patches that start at multiples of 64 in x, and may reach outside the window. On a
     * grid they cover it, from the top down; on the infinite plane they are blocks, and cover its
     * live cells. A tree's patches last only for the visit. */
    lf_status (*read)(const lf_store *store, lf_box window, lf_patch_visitor *visit, void *context,
                      lf_error *error);
    /* A grid ignores what lies outside it. */
    lf_status (*write)(lf_store *store, const lf_patch *patch, lf_merge merge, lf_error *error);
    /* Fills in at least what is wanted. Only a checksum can fail. */
    lf_status (*measure)(const lf_store *store, lf_measure wanted, lf_measures *found,
                         lf_error *error);
    /* *copy is the caller's to free, after a failure too. */
    lf_status (*copy)(lf_store **copy, const lf_store *store, lf_job *job, lf_error *error);
    void (*free)(lf_store *store);

    /* The rest may be NULL. `finish` follows the last write, row or quad that is added. */
    lf_status (*finish)(lf_store *store, lf_error *error);
    void (*forget_rule)(lf_store *store);
    const lf_grid_calls *grid;
    const lf_tree_calls *tree;
} lf_store_type;

/* Makes an empty store. *store is the caller's to free, after a failure too. */
typedef lf_status lf_store_maker(lf_store **store, lf_job *job, lf_topology topology,
                                 lf_error *error);

/* Says which stores a world gets, so that the world need know none of them. */
typedef struct lf_chooser {
    lf_store_maker *create, *create_tree;
    /* Takes the run to its end, and may replace the store on the way. */
    lf_status (*step)(lf_store **store, lf_run *run, lf_error *error);
    const struct lf_file_calls
        *files; /* how its worlds are read and written; NULL for the usual way */
} lf_chooser;

/* A store of `size` bytes, which are zero past the lf_store. */
lf_status lf_store_new(lf_store **store, size_t size, const lf_store_type *type, lf_job *job,
                       lf_error *error);

/* Accepts NULL. */
void lf_store_free(lf_store *store);

/* Finishes after writes that ended with this status, and returns the first failure. */
lf_status lf_store_finish(lf_store *store, lf_status status, lf_error *error);

/* A `measure` for any store. */
lf_status lf_measure_by_reading(const lf_store *store, lf_measure wanted, lf_measures *found,
                                lf_error *error);

/* For what cannot fail. */
lf_measures lf_store_measure(const lf_store *store, lf_measure wanted);

/* With a `run`, its progress is reported now and then. */
typedef struct lf_pouring {
    lf_store *to;
    int64_t dx, dy;
    lf_merge merge;
    const lf_run *run;
    uint64_t patches;
} lf_pouring;

/* Writes all of one store's cells into another. */
lf_status lf_store_pour(const lf_store *from, lf_pouring how, lf_error *error);

/* The same into a new store, which is NULL after a failure. */
lf_status lf_store_convert(lf_store **made, const lf_store *from, lf_store_maker *create,
                           lf_job *job, lf_topology topology, lf_pouring how, lf_error *error);

/* The same, and then puts the new store in the old one's place. */
lf_status lf_store_replace(lf_store **store, lf_store_maker *create, lf_topology topology,
                           lf_pouring how, lf_error *error);

/* A grid's words come in reading order. */
lf_status lf_store_visit_words(const lf_store *store, lf_word_visitor *visit, void *context,
                               lf_error *error);

lf_status lf_store_set_cell(lf_store *store, lf_topology topology, int64_t x, int64_t y, bool alive,
                            lf_error *error);

static inline bool lf_needs_tree(lf_engine engine) {
    return engine == LF_ENGINE_HASHLIFE || engine == LF_ENGINE_STREAMLIFE;
}

/* Whether only the dense engine can run it. */
static inline bool lf_needs_dense(const lf_any_rule *rule, lf_topology topology) {
    return rule->range.reach || !lf_is_plain(topology);
}

static inline int64_t lf_generations_left(const lf_run *run) {
    return (int64_t)(run->end - run->generation);
}

/* Takes this many generations of the run, or all that are left. */
static inline lf_status lf_store_step(lf_store *store, lf_run *run, int64_t most, lf_error *error) {
    run->last_engine = store->type->engine;
    return store->type->step(
        store, run, run->generation + (uint64_t)lf_min(most, lf_generations_left(run)), error);
}

static inline lf_status lf_report_run(const lf_job *job, const lf_run *run, lf_error *error) {
    return lf_report_progress(&job->settings, LF_ACTIVITY_STEPPING, run->generation - run->start,
                              run->end - run->start, error);
}

#endif
