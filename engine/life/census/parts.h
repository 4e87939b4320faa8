#ifndef LF_LIFE_CENSUS_PARTS_H
#define LF_LIFE_CENSUS_PARTS_H

#include "life/census/sets.h"
#include "life/census/trial.h"

/* A periodic pattern's cells in each generation of its period, and then in the next. */
typedef struct lf_phases {
    const lf_cell *cells;
    const size_t *starts; /* period + 2 of them */
    uint64_t period;
} lf_phases;

/* Joins those cells into the least parts that each behave alone as they do together. `sets` starts
 * with a set for each cell. */
lf_status lf_find_parts(lf_member *sets, const lf_phases *phases, const lf_table *rule,
                        lf_budget *budget, lf_error *error);

#endif
