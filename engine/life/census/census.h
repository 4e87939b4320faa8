/* A census while it is taken. */
#ifndef LF_LIFE_CENSUS_CENSUS_H
#define LF_LIFE_CENSUS_CENSUS_H

#include "life/census/counter.h"
#include "lifefast/census.h"

struct lf_census {
    lf_kinds tally;
    lf_census_totals totals;
    lf_block rows;
    lf_budget budget;
};

lf_status lf_census_create(lf_census **census, uint64_t most_generations, uint64_t max_memory,
                           lf_error *error);

/* Counts a pattern as unsettled, if it is, and warns of it under this name. */
void lf_census_note(lf_census *census, const char *name, lf_outcome outcome,
                    uint64_t most_generations, const lf_settings *settings);

/* Sorts the kinds and sums them. If `status` is a failure, or this fails, it frees and clears
 * *census. */
lf_status lf_census_finish(lf_census **census, lf_status status, lf_error *error);

/* The common name of an object of Conway's Life, or "". */
const char *lf_object_name(const char *code);

#endif
