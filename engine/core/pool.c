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
    size_t slot_size = pool->file_copy ? pool->item_size : sizeof(uint64_t);
    double slot_bytes = 2 * (double)capacity * (double)slot_size;
    double added = (double)(capacity - pool->capacity) * (double)(pool->item_size + 1);
    LF_TRY(lf_budget_check(budget, added + slot_bytes, purpose, error));
    LF_TRY(lf_block_resize(&pool->items, (double)capacity * (double)pool->item_size, budget,
                           purpose, error));
    LF_TRY(lf_block_resize(&pool->live, capacity, budget, purpose, error));
    lf_block old = pool->slots;
    lf_block larger = {0};
    LF_TRY(lf_block_resize(&larger, slot_bytes, budget, purpose, error));

    pool->slots = larger;
    pool->capacity = capacity;
    for (size_t i = 0; i < old.size / slot_size; i++) {
        if (pool->file_copy)
            pool->file_copy(pool, (char *)old.data + i * slot_size);
        else if (((uint64_t *)old.data)[i])
            file_slot(pool, ((uint64_t *)old.data)[i]);
    }
    lf_block_free(&old, budget);
    *(uint8_t *)pool->live.data = 1;
    pool->count += pool->count == 0;
    return LF_OK;
}

lf_status lf_pool_copy(lf_pool *copy, const lf_pool *pool, lf_budget *budget, lf_error *error) {
    while (copy->capacity < pool->capacity)
        LF_TRY(lf_pool_grow(copy, budget, error));
    memcpy(copy->items.data, pool->items.data, pool->capacity * pool->item_size);
    memcpy(copy->live.data, pool->live.data, pool->capacity);
    lf_pool_sweep(copy);
    return LF_OK;
}

void lf_pool_sweep(lf_pool *pool) {
    uint8_t *live = pool->live.data;
    memset(pool->slots.data, 0, pool->slots.size);
    live[0] = 1;
    pool->count = 1;
    pool->cursor = 0;
    for (uint32_t i = 1; i < pool->capacity; i++) {
        if (!live[i]) continue;
        pool->count++;
        const char *item = (char *)pool->items.data + i * pool->item_size;
        if (pool->file_copy)
            pool->file_copy(pool, item);
        else
            file_slot(pool, (uint64_t)lf_pool_hash(item, pool->key_size) << 32 | i);
    }
}

void lf_pool_free(lf_pool *pool, lf_budget *budget) {
    lf_block_free(&pool->items, budget);
    lf_block_free(&pool->slots, budget);
    lf_block_free(&pool->live, budget);
    pool->capacity = pool->count = pool->cursor = 0;
}
