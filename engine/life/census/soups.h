/* Catagolue's soups. */
#ifndef LF_LIFE_CENSUS_SOUPS_H
#define LF_LIFE_CENSUS_SOUPS_H

#include "life/census/trial.h"
#include "lifefast/census.h"

enum { LF_LONGEST_ROOT = 1000, LF_MOST_SOUP_CELLS = 4 * 256 };

typedef struct lf_recipe {
    const char *root;
    const struct lf_symmetry *symmetry;
    lf_any_rule rule;
} lf_recipe;

/* Checks all but whether the rule suits a census. */
lf_status lf_recipe_of(lf_recipe *recipe, const lf_soups *soups, lf_error *error);

/* The cells are in no order, and one may come twice. */
lf_cells lf_make_soup(const lf_recipe *recipe, uint64_t number, lf_cell room[LF_MOST_SOUP_CELLS]);

#endif
