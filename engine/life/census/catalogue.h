/* Says what a cluster of cells does by itself, and remembers that for small ones. */
#ifndef LF_LIFE_CENSUS_CATALOGUE_H
#define LF_LIFE_CENSUS_CATALOGUE_H

#include "life/census/kinds.h"
#include "life/census/trial.h"

typedef struct lf_object {
    lf_period motion; /* with a period of 0 if it has none */
    lf_box box;       /* holds it for ever, if the box moves evenly at the object's speed */
    uint32_t first_part, part_count; /* among the catalogue's parts */
    bool grows; /* then `motion` has only the period of the population's rises */
} lf_object;

typedef struct lf_catalogue {
    lf_world *trial;
    lf_table rule;
    lf_kinds tally;
    lf_list parts; /* of uint32_t: kinds in the tally */
    lf_pool known;
    lf_list phases, starts, part, populations; /* scratch */
    lf_block sets;
    lf_budget *budget;
    lf_error *error;
} lf_catalogue;

/* It keeps the last two pointers. Free it after a failure too. */
lf_status lf_catalogue_init(lf_catalogue *catalogue, const lf_any_rule *rule,
                            const lf_settings *settings, lf_budget *budget, lf_error *error);
void lf_catalogue_free(lf_catalogue *catalogue);

/* Forgets all objects if they have become many, and tells whether it did. The tally stays. */
bool lf_catalogue_trim(lf_catalogue *catalogue);

/* Looks for a period of up to `most`. There must be a cell. */
lf_status lf_catalogue_identify(lf_catalogue *catalogue, lf_cells cells, uint64_t most,
                                lf_object *found);

/* For cells without a period: looks for linear growth, in LF_GROWTH_GENERATIONS. */
enum { LF_LONGEST_GROWTH_PERIOD = 4100, LF_GROWTH_GENERATIONS = 3 * LF_LONGEST_GROWTH_PERIOD };
lf_status lf_catalogue_identify_growth(lf_catalogue *catalogue, lf_cells cells,
                                       uint64_t most_population, lf_object *found);

/* Gives the object one more part, which must be the latest object to get one. */
lf_status lf_catalogue_add_part(lf_catalogue *catalogue, const char *code, lf_object *object);

/* Whether the boxes of two periodic objects will ever be near enough for them to interact. */
bool lf_may_meet(const lf_object *first, const lf_object *second);

#endif
