/* Items of one size, each kept once, and known by its index. Item 0 is all zeros. */
#ifndef LF_CORE_POOL_H
#define LF_CORE_POOL_H

#include "core/bits.h"
#include "core/memory.h"

/* Set the first three, and zero the rest. */
typedef struct lf_pool {
    const char *purpose;
    size_t item_size;
    size_t key_size; /* the part that tells items apart, in whole words */
    lf_block items;
    lf_block slots; /* open addressing: a hash in the high half, an index in the low */
    uint32_t capacity, count;
} lf_pool;

lf_status lf_pool_grow(lf_pool *pool, lf_budget *budget, lf_error *error);

static inline lf_status lf_pool_make_room(lf_pool *pool, lf_budget *budget, lf_error *error) {
    return pool->count < pool->capacity ? LF_OK : lf_pool_grow(pool, budget, error);
}

void lf_pool_free(lf_pool *pool, lf_budget *budget);

static inline uint64_t lf_pool_hash(const void *key, size_t key_size) {
    uint64_t hash = 0;
    for (size_t at = 0; at < key_size; at += 8) {
        uint64_t word;
        memcpy(&word, (const char *)key + at, sizeof word);
        word *= 0x9e3779b97f4a7c15 + 0x2545f4914f6cdd1e * at;
        hash += word ^ word >> 29;
    }
    return lf_mix(hash);
}

/* The item's index, after adding it if it is new. The pool must not be full. The sizes are the
 * pool's own, as constants. */
static inline __attribute__((always_inline)) uint32_t
lf_pool_intern(lf_pool *pool, const void *item, size_t item_size, size_t key_size) {
    uint32_t hash = (uint32_t)lf_pool_hash(item, key_size);
    uint64_t *slots = pool->slots.data;
    char *items = pool->items.data;
    size_t mask = 2 * (size_t)pool->capacity - 1;
    size_t at = hash & mask;
    for (; slots[at]; at = (at + 1) & mask)
        if (slots[at] >> 32 == hash &&
            memcmp(items + (uint32_t)slots[at] * item_size, item, key_size) == 0)
            return (uint32_t)slots[at];

    uint32_t index = pool->count++;
    memcpy(items + index * item_size, item, item_size);
    slots[at] = (uint64_t)hash << 32 | index;
    return index;
}

#endif
