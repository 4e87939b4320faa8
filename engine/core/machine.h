/* What this process may use of the machine. */
#ifndef LF_CORE_MACHINE_H
#define LF_CORE_MACHINE_H

#include <stdint.h>

/* Honours OMP_NUM_THREADS, the affinity mask and a container's CPU quota. */
int lf_machine_threads(void);

/* Bytes: the least of physical memory, resource limits and a container's limit. */
uint64_t lf_machine_memory(void);

/* Bytes of one core's level 1 or level 2 data cache. */
int64_t lf_machine_cache(int level);

double lf_wall_seconds(void);
double lf_thread_seconds(void);

#endif
