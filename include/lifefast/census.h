/* What a pattern turns into: apgcodes, and counts of the objects in the ash of one pattern or of
 * many soups. All of it is on the infinite plane, for two-state rules without B0 that look the same
 * in every direction. */
#ifndef LIFEFAST_CENSUS_H
#define LIFEFAST_CENSUS_H

#include "automaton.h"
#include "common.h"
#include "settings.h"
#include "world.h"

#define LF_APGCODE_SIZE 4096
#define LF_MAX_CENSUS_GENERATIONS (UINT64_C(1) << 32)

/* Catagolue's name for a still life, an oscillator or a ship, such as "xq4_153". It is an error if
 * the cells do not come back within `most_generations`, or are too many for a code. */
LF_API lf_status lf_world_apgcode(const lf_world *world, uint64_t most_generations,
                                  char code[LF_APGCODE_SIZE], lf_error *error);

/* The infinite plane with that object from (0, 0) on, and Conway's rule. `settings` may be NULL.
 * The caller frees *world. */
LF_API lf_status lf_world_from_apgcode(lf_world **world, const char *code,
                                       const lf_settings *settings, lf_error *error);

/* Catagolue's soups, numbers `first` to `first + count - 1`. */
typedef struct lf_soups {
    const char *root;
    const char *symmetry;     /* NULL for "C1" */
    const lf_automaton *rule; /* NULL for Conway's */
    uint64_t first, count;
} lf_soups;

/* In static storage; NULL past the last symmetry. */
LF_API const char *lf_symmetry_name(int index);

/* The first of the soups, on the infinite plane. The caller frees *world. */
LF_API lf_status lf_world_from_soup(lf_world **world, const lf_soups *soups,
                                    const lf_settings *settings, lf_error *error);

typedef struct lf_census lf_census;

/* A lifespan is the first generation from which the population is periodic. A pattern whose
 * lifespan is over `most_generations`, or which explodes, gets a warning and is counted as
 * unsettled. The caller frees *census with lf_census_free(). */
LF_API lf_status lf_census_of_world(lf_census **census, const lf_world *world,
                                    uint64_t most_generations, lf_error *error);

/* After a cancellation too there is a census to free, of the first so many soups. It is an error if
 * most soups explode. */
LF_API lf_status lf_census_of_soups(lf_census **census, const lf_soups *soups,
                                    uint64_t most_generations, const lf_settings *settings,
                                    lf_error *error);

/* Accepts NULL. */
LF_API void lf_census_free(lf_census *census);

/* A world counts as one soup, number 0. */
typedef struct lf_census_totals {
    uint64_t soups, unsettled, objects, kinds;
    int64_t longest_lifespan; /* -1 if no soup has one; what grows for ever has none */
    uint64_t longest_soup;    /* the first that has it */
} lf_census_totals;

LF_API lf_census_totals lf_census_summary(const lf_census *census);

/* The census owns the texts. */
typedef struct lf_census_row {
    const char *apgcode;
    const char *name; /* the common one, or "" */
    uint64_t count, first_soup;
} lf_census_row;

/* The most frequent kind first, and then by code. All zero past the last. */
LF_API lf_census_row lf_census_kind(const lf_census *census, uint64_t index);

#endif
