/* Tells the objects of a pattern apart, and proves that they will never meet. */
#ifndef LF_LIFE_CENSUS_ASH_H
#define LF_LIFE_CENSUS_ASH_H

#include "life/census/catalogue.h"

/* Fill in the first two lists, in reading order, and `span`. The lists use the catalogue's budget.
 */
typedef struct lf_ash {
    lf_list cells;
    lf_list envelope; /* every place that lives in the next `span` generations, or now */
    uint64_t span;
    uint64_t most_population; /* 0, unless linear growth is to be looked for */

    lf_list objects; /* of lf_object: the result */
    lf_list cluster;
    lf_block sets, are_alive;
} lf_ash;

/* Tells whether the cells are only periodic objects that keep apart for good, and growing ones. */
lf_status lf_ash_sort(lf_ash *ash, lf_catalogue *catalogue, bool *is_settled);

lf_status lf_ash_add(lf_ash *ash, lf_catalogue *catalogue, const lf_object *object);

void lf_ash_free(lf_ash *ash, lf_budget *budget);

#endif
