/* Memory whose size depends on the job, counted against the job's budget. */
#ifndef LF_CORE_MEMORY_H
#define LF_CORE_MEMORY_H

#include "lifefast/common.h"

typedef struct lf_budget {
    uint64_t limit;
    uint64_t used;
} lf_budget;

/* Aligned to a cache line. All zero is an empty block. */
typedef struct lf_block {
    void *data;
    size_t size;
} lf_block;

static inline uint64_t lf_budget_left(const lf_budget *budget) {
    return budget->limit - budget->used;
}

/* Such as "1.5 GiB". Returns `text`. */
enum { LF_SIZE_TEXT = 32 };
const char *lf_size_text(double bytes, char text[LF_SIZE_TEXT]);

/* Fails, saying what `purpose` would need in all, unless `bytes` more fit.
 * A double, so that callers can multiply sizes without fear of overflow. */
lf_status lf_budget_check(const lf_budget *budget, double bytes, const char *purpose,
                          lf_error *error);

/* Keeps the contents, and new bytes are zero. On failure the block is as it was. */
lf_status lf_block_resize(lf_block *block, double bytes, lf_budget *budget, const char *purpose,
                          lf_error *error);

/* For scratch space: makes the block at least this large, and may drop its contents. */
lf_status lf_block_reserve(lf_block *block, double bytes, lf_budget *budget, const char *purpose,
                           lf_error *error);

/* Overwrites *copy without freeing it. After a failure it is empty. */
lf_status lf_block_copy(lf_block *copy, const lf_block *block, lf_budget *budget, lf_error *error);

void lf_block_free(lf_block *block, lf_budget *budget);

#endif
