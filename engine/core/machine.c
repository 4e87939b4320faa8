#include "core/machine.h"

#include <stdlib.h>

#include "core/bits.h"
#include "core/openmp.h"
#include "lifefast/settings.h"

bool lf_threads_are_given(void) {
    const char *count = getenv("OMP_NUM_THREADS");
    return count && *count;
}

int lf_machine_threads(void) {
    int64_t threads = lf_min(lf_min(omp_get_max_threads(), omp_get_thread_limit()), LF_MAX_THREADS);
    if (!lf_threads_are_given()) threads = lf_min(threads, lf_os_offer()->quota_cores);
    return (int)lf_max(threads, 1);
}

int lf_machine_quota_cores(void) {
    return (int)lf_min(lf_os_offer()->quota_cores, INT32_MAX);
}

int lf_machine_cores(void) {
    return (int)lf_os_offer()->cores;
}

uint64_t lf_machine_memory(int processes) {
    return (uint64_t)lf_min(lf_os_memory_limit(), lf_os_offer()->memory / processes);
}

int64_t lf_machine_cache(int level) {
    int64_t bytes = lf_os_offer()->caches[level - 1];
    if (bytes > 0) return bytes;
    return level == 1 ? 32 << 10 : 512 << 10;
}
