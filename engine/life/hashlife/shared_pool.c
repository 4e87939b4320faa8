#include "life/hashlife/shared_pool.h"

#include "core/error.h"

enum { ITEMS_A_TASK = 1 << 14, ITEMS_AT_ONCE = 64, WORDS_OF_WORK_AN_ITEM = 16 };
enum { LEAST_GROWTH = 8 }; /* an eighth */
static const uint32_t MOST_ITEMS = UINT32_C(1) << 31;

typedef struct filing {
    lf_shared_pool *pool;
    bool is_alone;
} filing;

static void clear_slots(void *context, int64_t task, int thread) {
    (void)thread;
    const lf_shared_pool *pool = ((filing *)context)->pool;
    int64_t count = lf_min(pool->capacity - task * ITEMS_A_TASK, ITEMS_A_TASK);
    memset((uint32_t *)pool->slots.data + 2 * task * ITEMS_A_TASK, 0,
           2 * (size_t)count * sizeof(lf_slot));
}

/* It asks for the slots of many items before it fills any. */
static void file_some(const filing *run, uint32_t first) {
    const lf_shared_pool *pool = run->pool;
    lf_search searches[ITEMS_AT_ONCE];
    uint32_t indices[ITEMS_AT_ONCE];
    int count = 0;
    for (uint32_t index = first + (first == 0); index < first + ITEMS_AT_ONCE; index++) {
        if (!*lf_live_at(pool, index)) continue;
        const char *item = (char *)pool->items.data + index * pool->item_size;
        searches[count] = lf_search_start(pool, pool->hash(item, pool->item_size));
        __builtin_prefetch(searches[count].slot, 1);
        indices[count++] = index;
    }
    for (int i = 0; i < count; i++)
        while (*searches[i].slot || !lf_search_fill(&searches[i], indices[i], run->is_alone))
            lf_search_pass(&searches[i], pool);
}

static void file_items(void *context, int64_t task, int thread) {
    (void)thread;
    const filing *run = context;
    int64_t end = lf_min((task + 1) * ITEMS_A_TASK, run->pool->handed_out);
    for (int64_t first = task * ITEMS_A_TASK; first < end; first += ITEMS_AT_ONCE)
        file_some(run, (uint32_t)first);
}

/* Of the live items below `handed_out`. */
static void fill_slots(lf_shared_pool *pool, lf_job *job) {
    int threads = lf_team_size_for(&job->team, (double)pool->handed_out * WORDS_OF_WORK_AN_ITEM);
    filing run = {pool, threads == 1};
    lf_team_run(&job->team, threads, lf_ceil_div(pool->capacity, ITEMS_A_TASK), clear_slots, &run);
    lf_team_run(&job->team, threads, lf_ceil_div(pool->handed_out, ITEMS_A_TASK), file_items, &run);
}

static size_t bytes_an_item(const lf_shared_pool *pool) {
    return pool->item_size + 2 * sizeof(lf_slot) + 1;
}

/* Half of what is left stays free, for the other pool and for measuring the tree. */
static int64_t spare_items(const lf_shared_pool *pool, const lf_budget *budget) {
    return (int64_t)(lf_budget_left(budget) / 2 / bytes_an_item(pool));
}

bool lf_shared_pool_may_grow(const lf_shared_pool *pool, const lf_budget *budget) {
    return spare_items(pool, budget) > pool->capacity / LEAST_GROWTH;
}

lf_status lf_shared_pool_grow(lf_shared_pool *pool, lf_job *job, lf_error *error) {
    lf_budget *budget = &job->budget;
    int64_t added = lf_max(lf_min(pool->capacity, spare_items(pool, budget)),
                           pool->capacity / LEAST_GROWTH + 1);
    int64_t capacity = pool->capacity + lf_ceil_div(added, LF_STOCK_ITEMS) * LF_STOCK_ITEMS;
    if (capacity > MOST_ITEMS)
        return LF_FAIL(error, LF_ERROR_MEMORY, "HashLife needs over 2^31 nodes");
    double count = (double)capacity;
    LF_TRY(lf_budget_check(budget, (count - pool->capacity) * (double)bytes_an_item(pool),
                           "HashLife", error));
    LF_TRY(
        lf_block_resize(&pool->items, count * (double)pool->item_size, budget, "HashLife", error));
    LF_TRY(lf_block_resize(&pool->live, count, budget, "HashLife", error));
    LF_TRY(lf_block_resize(&pool->slots, 2 * count * sizeof(lf_slot), budget, "HashLife", error));
    pool->handed_out = pool->capacity;
    pool->capacity = (uint32_t)capacity;
    pool->index_mask = UINT32_MAX >> __builtin_clz(pool->capacity - 1);
    *lf_live_at(pool, 0) = 1;
    fill_slots(pool, job);
    return LF_OK;
}

uint32_t lf_shared_pool_sweep(lf_shared_pool *pool, lf_job *job) {
    *lf_live_at(pool, 0) = 1;
    pool->handed_out = pool->capacity;
    fill_slots(pool, job);
    pool->handed_out = 0;
    return (uint32_t)job->kernels->count_bits(pool->live.data, pool->capacity / 8);
}

lf_status lf_shared_pool_copy(lf_shared_pool *copy, const lf_shared_pool *pool, lf_budget *budget,
                              lf_error *error) {
    lf_shared_pool_free(copy, budget);
    LF_TRY(lf_block_copy(&copy->items, &pool->items, budget, error));
    LF_TRY(lf_block_copy(&copy->slots, &pool->slots, budget, error));
    LF_TRY(lf_block_copy(&copy->live, &pool->live, budget, error));
    copy->capacity = pool->capacity;
    copy->index_mask = pool->index_mask;
    return LF_OK;
}

void lf_shared_pool_free(lf_shared_pool *pool, lf_budget *budget) {
    lf_block_free(&pool->items, budget);
    lf_block_free(&pool->slots, budget);
    lf_block_free(&pool->live, budget);
    pool->capacity = 0;
    pool->handed_out = 0;
}
