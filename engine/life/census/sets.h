/* A union-find over numbered things. Each set goes by its least member. */
#ifndef LF_LIFE_CENSUS_SETS_H
#define LF_LIFE_CENSUS_SETS_H

#include "core/error.h"
#include "core/list.h"

typedef struct lf_member {
    uint32_t parent;
    uint32_t next; /* after lf_sets_chain(), the next greater member of its set; 0 for none */
} lf_member;

/* Puts each of so many things in a set of its own, in `memory`. */
static inline lf_status lf_sets_start(lf_member **sets, size_t count, lf_block *memory,
                                      lf_budget *budget, lf_error *error) {
    if (count > UINT32_MAX)
        return LF_FAIL(error, LF_ERROR_MEMORY, "a census takes 2^32 cells at most");
    LF_TRY(
        lf_block_reserve(memory, (double)(count + 1) * sizeof **sets, budget, "the census", error));
    *sets = memory->data;
    for (size_t i = 0; i < count; i++)
        (*sets)[i] = (lf_member){(uint32_t)i};
    return LF_OK;
}

static inline uint32_t lf_set_of(lf_member *sets, size_t member) {
    while (sets[member].parent != member)
        member = sets[member].parent = sets[sets[member].parent].parent;
    return (uint32_t)member;
}

static inline void lf_sets_join(lf_member *sets, size_t first, size_t second) {
    uint32_t a = lf_set_of(sets, first);
    uint32_t b = lf_set_of(sets, second);
    sets[a > b ? a : b].parent = a > b ? b : a;
}

static inline void lf_sets_chain(lf_member *sets, size_t count) {
    for (size_t i = count; i-- > 0;) {
        uint32_t least = lf_set_of(sets, i);
        if (least == i) continue;
        sets[i].next = sets[least].next;
        sets[least].next = (uint32_t)i;
    }
}

#endif
