/* A batch keeps its worlds in units of one size, which threads take one at a time. What a unit is
 * depends on the layout. */
#ifndef LF_LIFE_BATCH_BATCH_H
#define LF_LIFE_BATCH_BATCH_H

#include "life/world.h"
#include "lifefast/worlds.h"

/* What a thread works with. Its first failure sticks. */
typedef struct lf_hand {
    lf_worlds *batch;
    uint64_t *spare; /* room for a unit, and for more while settling */
    lf_world *world;
    lf_status status;
    lf_error failure;
} lf_hand;

/* The worlds of a unit. */
typedef struct lf_unit {
    int64_t first;
    int count;
    uint64_t *words;
} lf_unit;

typedef struct lf_layout {
    /* Sets the batch's `worlds_a_unit` and `unit_words`. */
    lf_status (*prepare)(lf_worlds *batch, lf_error *error);
    /* False if a cell has a state that its rule lacks. */
    bool (*write)(const lf_worlds *batch, lf_unit unit, const uint8_t *cells);
    /* `apart` is from one world's place to the next's. */
    void (*read)(const lf_worlds *batch, lf_unit unit, uint8_t *cells, int64_t apart);
    void (*count)(const lf_worlds *batch, lf_unit unit, int64_t *populations, int64_t apart);
    void (*step)(lf_hand *hand, lf_unit unit, uint64_t generations);
    /* Bit i of the lanes is for the unit's world i. */
    lf_lanes (*compare)(const lf_worlds *batch, const uint64_t *first, const uint64_t *second);
    void (*copy)(const lf_worlds *batch, uint64_t *to, const uint64_t *from, const lf_lanes *which);
} lf_layout;

/* A world in each bit of a vector, which is for many small two-state worlds. */
extern const lf_layout lf_lane_layout;
bool lf_suits_lanes(const lf_worlds *batch);
/* A byte a cell, with each world stepped in turn as an lf_world. */
extern const lf_layout lf_byte_layout;

struct lf_worlds {
    lf_job job;
    int64_t count, cells; /* the latter of each world */
    lf_topology grid;
    uint64_t generation;
    lf_block rules, choices;
    int rule_count;
    const lf_layout *layout;
    int64_t worlds_a_unit, unit_words, unit_count;
    lf_block units, terms, spares, hands;
    int hand_count;
    _Atomic bool is_stopped;
    lf_compiled_rule compiled; /* for lanes */
};

static inline const lf_any_rule *lf_rule_of_world(const lf_worlds *batch, int64_t world) {
    const int32_t *choices = batch->choices.data;
    return (const lf_any_rule *)batch->rules.data + (choices ? choices[world] : 0);
}

typedef void lf_unit_task(lf_hand *hand, lf_unit unit, void *context);

/* Runs the task on every unit, with room for so many spare ones, and returns the first failure. If
 * it `may_stop`, a cancellation leaves the rest undone. */
typedef struct lf_unit_run {
    lf_unit_task *task;
    void *context;
    int spares;
    double generations; /* that each unit's work is worth */
    bool may_stop;
    lf_activity activity;
} lf_unit_run;

lf_status lf_for_each_unit(lf_worlds *batch, lf_unit_run run, lf_error *error);

/* Call before stepping about so many generations: see lf_expect_work(). */
void lf_expect_batch_work(lf_worlds *batch, double generations);

/* For a long task: false once it should give up. */
bool lf_may_go_on(lf_hand *hand, lf_unit unit, lf_activity activity);

#endif
