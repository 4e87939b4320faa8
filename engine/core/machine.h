/* What this process may use of the machine. */
#ifndef LF_CORE_MACHINE_H
#define LF_CORE_MACHINE_H

#include <stdbool.h>
#include <stdint.h>

/* Honours OMP_NUM_THREADS, the affinity mask and a container's CPU quota. */
int lf_machine_threads(void);

/* Whether OMP_NUM_THREADS says how many. */
bool lf_threads_are_given(void);

int lf_machine_cores(void);

/* What a container's CPU quota comes to, for all its processes together. */
int lf_machine_quota_cores(void);

/* Whether this thread came out of fork(), with no exec since; false if that is unknown. */
bool lf_thread_was_forked(void);

/* False if a limit on address space or on threads leaves no room for this many more. */
bool lf_machine_has_room_for_threads(int threads);

/* Bytes for one of so many processes. They share physical memory and a container's limit, but each
 * has its own resource limits. */
uint64_t lf_machine_memory(int processes);

/* The part of that which a job may use by default. */
static inline uint64_t lf_default_memory(int processes) {
    return lf_machine_memory(processes) / 8 * 7;
}

/* Bytes of one core's level 1 or level 2 data cache. */
int64_t lf_machine_cache(int level);

/* The core that runs this thread now; -1 where the system does not say. */
int lf_current_core(void);

/* Moves this thread to another core if it may use one, and leaves its affinity as it was. */
void lf_leave_core(int core);

double lf_wall_seconds(void);
double lf_thread_seconds(void);

#endif
