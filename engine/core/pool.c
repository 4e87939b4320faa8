#include "core/pool.h"

#include "core/error.h"

enum { FIRST_CAPACITY = 256 };

static void file_slot(lf_pool *pool, uint64_t slot) {
    uint64_t *slots = pool->slots.data;
    size_t mask = 2 * (size_t)pool->capacity - 1;
    size_t at = slot >> 32 & mask;
    while (slots[at])
        at = (at + 1) & mask;
    slots[at] = slot;
}

lf_status lf_pool_grow(lf_pool *pool, lf_budget *budget, lf_error *error) {
    const char *purpose = pool->purpose;
    if (pool->capacity > INT32_MAX)
        return LF_FAIL(error, LF_ERROR_MEMORY, "%s needs over 2^31 nodes", purpose);
    uint32_t capacity = pool->capacity ? 2 * pool->capacity : FIRST_CAPACITY;
    double slot_bytes = 2 * (double)capacity * sizeof(uint64_t);
    double added = (double)(capacity - pool->capacity) * (double)pool->item_size;
    LF_TRY(lf_budget_check(budget, added + slot_bytes, purpose, error));
    LF_TRY(lf_block_resize(&pool->items, (double)capacity * (double)pool->item_size, budget,
                           purpose, error));
    lf_block old = pool->slots;
    lf_block larger = {0};
    LF_TRY(lf_block_resize(&larger, slot_bytes, budget, purpose, error));

    pool->slots = larger;
    pool->capacity = capacity;
    for (size_t i = 0; i < old.size / sizeof(uint64_t); i++)
        if (((uint64_t *)old.data)[i]) file_slot(pool, ((uint64_t *)old.data)[i]);
    lf_block_free(&old, budget);
    pool->count += pool->count == 0;
    return LF_OK;
}

void lf_pool_free(lf_pool *pool, lf_budget *budget) {
    lf_block_free(&pool->items, budget);
    lf_block_free(&pool->slots, budget);
    pool->capacity = pool->count = 0;
}
