#include "quota.h"

#include <inttypes.h>

lf_status quota_hold(quota *allowed, uint64_t *held, double wanted, lf_error *error) {
    uint_fast64_t total = atomic_load(&allowed->memory_held);
    do {
        double others = (double)(total - *held);
        if (wanted > (double)*held && others + wanted > (double)allowed->memory)
            return LF_FAIL(error, LF_ERROR_MEMORY,
                           "this needs %.1f MiB more, and --max-memory leaves %.1f MiB",
                           (wanted - (double)*held) / 0x1p20,
                           (double)(allowed->memory - total) / 0x1p20);
    } while (!atomic_compare_exchange_weak(&allowed->memory_held, &total,
                                           total - *held + (uint64_t)wanted));
    *held = (uint64_t)wanted;
    return LF_OK;
}

lf_status quota_check_cells(const quota *allowed, int64_t width, int64_t height, lf_error *error) {
    if ((double)width * (double)height <= (double)allowed->cells) return LF_OK;
    return LF_FAIL(error, LF_ERROR_INPUT,
                   "%" PRId64 "x%" PRId64 " is over the limit of %" PRIu64 " cells (--max-cells)",
                   width, height, allowed->cells);
}
