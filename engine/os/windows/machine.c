#include <stdlib.h>

#include "os/windows/windows.h"

static lf_offer found;

static void find_caches(void) {
    DWORD size = 0;
    GetLogicalProcessorInformation(NULL, &size);
    SYSTEM_LOGICAL_PROCESSOR_INFORMATION *parts = malloc(size);
    if (!parts || !GetLogicalProcessorInformation(parts, &size)) size = 0;
    for (size_t i = 0; i < size / sizeof *parts; i++) {
        CACHE_DESCRIPTOR cache = parts[i].Cache;
        if (parts[i].Relationship == RelationCache && cache.Type != CacheInstruction &&
            (cache.Level == 1 || cache.Level == 2) && found.caches[cache.Level - 1] == 0)
            found.caches[cache.Level - 1] = cache.Size;
    }
    free(parts);
}

static BOOL CALLBACK find_offer(INIT_ONCE *once, void *parameter, void **context) {
    (void)once, (void)parameter, (void)context;
    MEMORYSTATUSEX memory = {sizeof memory};
    found = (lf_offer){.cores = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS),
                       .quota_cores = INT64_MAX,
                       .tasks = INT64_MAX,
                       .memory = GlobalMemoryStatusEx(&memory) ? (int64_t)memory.ullTotalPhys
                                                               : INT64_MAX};
    find_caches();
    return TRUE;
}

const lf_offer *lf_os_offer(void) {
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    InitOnceExecuteOnce(&once, find_offer, NULL, NULL);
    return &found;
}

int64_t lf_os_memory_limit(void) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION job = {0};
    QueryInformationJobObject(NULL, JobObjectExtendedLimitInformation, &job, sizeof job, NULL);
    DWORD limits = job.BasicLimitInformation.LimitFlags;
    if (limits & JOB_OBJECT_LIMIT_PROCESS_MEMORY) return (int64_t)job.ProcessMemoryLimit;
    return limits & JOB_OBJECT_LIMIT_JOB_MEMORY ? (int64_t)job.JobMemoryLimit : INT64_MAX;
}

bool lf_os_has_room_for_threads(int threads) {
    (void)threads;
    return true;
}

int64_t lf_os_process(void) {
    return GetCurrentProcessId();
}

bool lf_os_thread_was_forked(void) {
    return false;
}

/* Windows gives a waking thread an idle core, so ours need no help to keep apart. */
int lf_os_current_core(void) {
    return -1;
}

void lf_os_leave_core(int core) {
    (void)core;
}

void lf_os_yield(void) {
    SwitchToThread();
}

void lf_os_nap(double seconds) {
    Sleep((DWORD)(seconds * 1000 + 0.999));
}

double lf_wall_seconds(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER ticks_a_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_a_second);
    return (double)ticks.QuadPart / (double)ticks_a_second.QuadPart;
}

static double seconds_in(FILETIME time) {
    return (time.dwHighDateTime * 0x1p32 + time.dwLowDateTime) * 1e-7;
}

double lf_thread_seconds(void) {
    FILETIME unused = {0};
    FILETIME kernel = {0};
    FILETIME user = {0};
    GetThreadTimes(GetCurrentThread(), &unused, &unused, &kernel, &user);
    return seconds_in(kernel) + seconds_in(user);
}
