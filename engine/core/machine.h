/* What this process may use of the machine. */
#ifndef LF_CORE_MACHINE_H
#define LF_CORE_MACHINE_H

#include "os/os.h"

/* Honours OMP_NUM_THREADS, the affinity mask and a container's CPU quota. */
int lf_machine_threads(void);

/* Whether OMP_NUM_THREADS says how many. */
bool lf_threads_are_given(void);

int lf_machine_cores(void);

/* What a container's CPU quota comes to, for all its processes together. */
int lf_machine_quota_cores(void);

/* Bytes for one of so many processes. They share physical memory and a container's limit, but each
 * has its own resource limits. */
uint64_t lf_machine_memory(int processes);

/* The part of that which a job may use by default. */
static inline uint64_t lf_default_memory(int processes) {
    return lf_machine_memory(processes) / 8 * 7;
}

/* Bytes of one core's level 1 or level 2 data cache. */
int64_t lf_machine_cache(int level);

#endif
