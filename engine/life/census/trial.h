/* A world that is loaded with one pattern after another, to see what each does. */
#ifndef LF_LIFE_CENSUS_TRIAL_H
#define LF_LIFE_CENSUS_TRIAL_H

#include "life/cells.h"

/* In reading order. */
typedef struct lf_cells {
    const lf_cell *at;
    size_t count;
} lf_cells;

static inline lf_cells lf_cells_in(const lf_list *list) {
    return (lf_cells){list->block.data, list->count};
}

lf_box lf_box_of_cells(lf_cells cells);

/* Fails, saying that `what` needs another rule, unless this has two states, no B0 and no direction.
 * `table` may be NULL, which also allows Larger than Life. */
lf_status lf_check_isotropic(const lf_any_rule *rule, const char *what, lf_table *table,
                             lf_error *error);

/* An infinite plane. The caller frees *world. */
lf_status lf_trial_create(lf_world **world, const lf_any_rule *rule, const lf_settings *settings,
                          lf_error *error);

/* Replaces its cells, and starts again from generation 0. These need not be in order. */
lf_status lf_trial_load(lf_world *world, lf_cells cells, lf_error *error);

/* Gives the caller a chance to cancel. */
lf_status lf_trial_report(const lf_world *world, lf_error *error);

/* Steps it, and may be cancelled however short the step is. */
lf_status lf_trial_step(lf_world *world, uint64_t generations, lf_error *error);

/* Appends its cells to the list. */
lf_status lf_trial_list(const lf_world *world, lf_list *cells, lf_budget *budget, lf_error *error);

/* Loads the cells, and steps them until they are back, moved or not, or `most` generations. */
lf_status lf_trial_return(lf_world *world, lf_cells cells, uint64_t most, lf_period *found,
                          lf_error *error);

/* Makes a list of the population now and after each of so many generations. It stops short once the
 * population is over `most_population`. */
lf_status lf_trial_populations(lf_world *world, uint64_t generations, uint64_t most_population,
                               lf_list *populations, lf_budget *budget, lf_error *error);

#endif
