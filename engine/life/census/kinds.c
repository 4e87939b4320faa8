#include "life/census/kinds.h"

#include "core/digest.h"
#include "core/error.h"

lf_status lf_kinds_find(lf_kinds *tally, const char *code, uint32_t *kind, lf_budget *budget,
                        lf_error *error) {
    size_t size = strlen(code) + 1;
    LF_TRY(lf_pool_make_room(&tally->pool, budget, error));
    LF_TRY(lf_list_reserve(&tally->texts, size, 1, budget, "the census", error));
    lf_kind wanted = {.code = tally->texts.count + 1};
    lf_sha256(code, size, (uint8_t *)wanted.digest);
    *kind = lf_pool_intern(&tally->pool, &wanted, sizeof wanted, sizeof wanted.digest);
    if (lf_kind_at(tally, *kind)->code != wanted.code) return LF_OK;
    memcpy(LF_LIST_ITEMS(char, &tally->texts) + tally->texts.count, code, size);
    tally->texts.count += size;
    return LF_OK;
}

lf_status lf_kinds_move(lf_kinds *to, lf_kinds *from, lf_budget *budget, lf_error *error) {
    for (uint32_t i = 1, index; i < from->pool.count; i++) {
        lf_kind *kind = lf_kind_at(from, i);
        if (kind->count == 0) continue;
        LF_TRY(lf_kinds_find(to, lf_code_of(from, kind), &index, budget, error));
        lf_kind_add(lf_kind_at(to, index), kind->count, kind->first_soup);
        kind->count = 0;
    }
    return LF_OK;
}

void lf_kinds_free(lf_kinds *tally, lf_budget *budget) {
    lf_pool_free(&tally->pool, budget);
    lf_list_free(&tally->texts, budget);
}
