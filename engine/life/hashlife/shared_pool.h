/* Items of one size, each kept once and known by its index, which many threads may add to at once.
 * Item 0 is all zeros. Only one thread may call the functions that are not inline.
 *
 * There are two slots for each item, searched in order. A slot that is not 0 has an index in its
 * low bits, and in the others some bits of that item's hash, so a search seldom reads the wrong
 * item. */
#ifndef LF_LIFE_HASHLIFE_SHARED_POOL_H
#define LF_LIFE_HASHLIFE_SHARED_POOL_H

#include <stdatomic.h>

#include "core/bits.h"
#include "kernels/job.h"

typedef _Atomic uint32_t lf_slot;

/* Set the first two, and zero the rest. */
typedef struct lf_shared_pool {
    size_t item_size;
    uint64_t (*hash)(const void *item, size_t item_size);
    lf_block items, slots;
    lf_block live; /* a byte for each item */
    uint32_t capacity, index_mask;
    _Atomic uint32_t handed_out; /* indices below it are live, or in some thread's stock */
} lf_shared_pool;

/* A run of indices, of which one thread alone may use those that are not live. */
typedef struct lf_stock {
    uint32_t next, end;
} lf_stock;

enum { LF_STOCK_ITEMS = 256 };

/* Doubles it, or adds what the budget allows. A failure changes nothing. */
lf_status lf_shared_pool_grow(lf_shared_pool *pool, lf_job *job, lf_error *error);

/* Whether that would leave the job enough for its other needs. */
bool lf_shared_pool_may_grow(const lf_shared_pool *pool, const lf_budget *budget);

/* After `live` has been cleared and set again: forgets the others, and returns how many are left.
 * Every stock must be emptied. */
uint32_t lf_shared_pool_sweep(lf_shared_pool *pool, lf_job *job);

/* Replaces a pool of the same kind. */
lf_status lf_shared_pool_copy(lf_shared_pool *copy, const lf_shared_pool *pool, lf_budget *budget,
                              lf_error *error);

void lf_shared_pool_free(lf_shared_pool *pool, lf_budget *budget);

static inline uint8_t *lf_live_at(const lf_shared_pool *pool, uint32_t index) {
    return (uint8_t *)pool->live.data + index;
}

/* Makes stock->next an unused index. False if the pool is full. */
static inline bool lf_stock_up(lf_stock *stock, lf_shared_pool *pool) {
    for (;; stock->next++) {
        if (stock->next == stock->end) {
            if (pool->handed_out >= pool->capacity) return false;
            uint32_t first = atomic_fetch_add(&pool->handed_out, LF_STOCK_ITEMS);
            if (first >= pool->capacity) return false;
            *stock = (lf_stock){first, first + LF_STOCK_ITEMS};
        }
        if (!*lf_live_at(pool, stock->next)) return true;
    }
}

/* A search for one item. */
typedef struct lf_search {
    lf_slot *slot;
    uint32_t tag;
} lf_search;

static inline lf_search lf_search_start(const lf_shared_pool *pool, uint64_t hash) {
    return (lf_search){(lf_slot *)pool->slots.data + ((hash >> 32) * pool->capacity >> 31),
                       (uint32_t)hash & ~pool->index_mask};
}

static inline void lf_search_pass(lf_search *search, const lf_shared_pool *pool) {
    lf_slot *first = pool->slots.data;
    if (++search->slot == first + 2 * (size_t)pool->capacity) search->slot = first;
}

/* Stops at the next item that could be the one, and returns its index; or 0 at an empty slot. */
static inline uint32_t lf_search_look(lf_search *search, const lf_shared_pool *pool) {
    for (;; lf_search_pass(search, pool)) {
        uint32_t found = atomic_load_explicit(search->slot, memory_order_acquire);
        /* One branch serves both, at the price of also stopping at items whose tag is 0. */
        if (lf_min(found, found ^ search->tag) <= pool->index_mask) return found & pool->index_mask;
    }
}

/* Puts an item that has been written in the empty slot. False if another thread was first. */
static inline bool lf_search_fill(const lf_search *search, uint32_t index, bool is_alone) {
    uint32_t empty = 0;
    if (!is_alone) return atomic_compare_exchange_strong(search->slot, &empty, search->tag | index);
    atomic_store_explicit(search->slot, search->tag | index, memory_order_relaxed);
    return true;
}

#endif
