/* Kinds of object, each with its code and its count. */
#ifndef LF_LIFE_CENSUS_KINDS_H
#define LF_LIFE_CENSUS_KINDS_H

#include "core/list.h"
#include "core/pool.h"

typedef struct lf_kind {
    uint64_t digest[4]; /* of the code */
    uint64_t code;      /* its place among the texts, plus one */
    uint64_t count, first_soup;
} lf_kind;

/* Kinds are numbered from 1, up to `pool.count`. */
typedef struct lf_kinds {
    lf_pool pool;
    lf_list texts;
} lf_kinds;

#define LF_NO_KINDS ((lf_kinds){{"the census", sizeof(lf_kind), offsetof(lf_kind, code)}})

/* Adds the kind if it is new, with a count of 0. */
lf_status lf_kinds_find(lf_kinds *tally, const char *code, uint32_t *kind, lf_budget *budget,
                        lf_error *error);

/* Moves all counts from one to the other. */
lf_status lf_kinds_move(lf_kinds *to, lf_kinds *from, lf_budget *budget, lf_error *error);

void lf_kinds_free(lf_kinds *tally, lf_budget *budget);

static inline lf_kind *lf_kind_at(const lf_kinds *tally, uint32_t kind) {
    return (lf_kind *)tally->pool.items.data + kind;
}

static inline const char *lf_code_of(const lf_kinds *tally, const lf_kind *kind) {
    return LF_LIST_ITEMS(char, &tally->texts) + kind->code - 1;
}

static inline void lf_kind_add(lf_kind *kind, uint64_t count, uint64_t soup) {
    if (kind->count == 0 || soup < kind->first_soup) kind->first_soup = soup;
    kind->count += count;
}

#endif
