/* All that one thread needs to run patterns to their end and count what is left. */
#ifndef LF_LIFE_CENSUS_COUNTER_H
#define LF_LIFE_CENSUS_COUNTER_H

#include "life/census/pond.h"

typedef enum lf_fate { LF_SETTLES, LF_GROWS, LF_UNSETTLED, LF_EXPLODES } lf_fate;

typedef struct lf_outcome {
    lf_fate fate;
    uint64_t generation; /* by which that was known */
} lf_outcome;

/* A world, or else a soup. */
typedef struct lf_start {
    const lf_world *world;
    lf_cells soup;
} lf_start;

/* It must stay where it is. */
typedef struct lf_counter {
    uint64_t most_generations;
    lf_world *world, *envelope;
    lf_catalogue catalogue; /* whose tally has the counts */
    lf_ash ash;
    lf_block pond;
    lf_list populations;
    lf_budget budget;
    lf_error error; /* of any call that fails */
} lf_counter;

/* `settings` has its defaults worked out. Free it after a failure too. */
lf_status lf_counter_init(lf_counter *counter, const lf_any_rule *rule, uint64_t most_generations,
                          const lf_settings *settings);
void lf_counter_free(lf_counter *counter);

lf_status lf_counter_run(lf_counter *counter, lf_start start, lf_outcome *outcome);

/* Each is for the pattern that was run last. The first needs it to have settled. */
lf_status lf_counter_lifespan(lf_counter *counter, lf_start start, lf_outcome outcome,
                              uint64_t *lifespan);
void lf_counter_tally(lf_counter *counter, lf_outcome outcome, uint64_t soup);

#endif
