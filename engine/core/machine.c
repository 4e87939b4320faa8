#include "core/machine.h"

#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "core/bits.h"
#include "core/cgroup.h"
#include "lifefast/settings.h"

/* What takes files or a trap to find out, and so is found once a process. */
typedef struct offer {
    int64_t cores, quota_cores, tasks, memory, caches[2];
} offer;

static offer found;

static void find_offer(void) {
    found = (offer){.cores = sysconf(_SC_NPROCESSORS_ONLN),
                    .quota_cores = lf_cgroup_cores(LF_THIS_CGROUP),
                    .tasks = lf_cgroup_tasks(LF_THIS_CGROUP),
                    .memory = lf_cgroup_memory(LF_THIS_CGROUP)};
    int64_t physical = (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    if (physical > 0) found.memory = lf_min(found.memory, physical);
#ifdef _SC_LEVEL1_DCACHE_SIZE
    found.caches[0] = sysconf(_SC_LEVEL1_DCACHE_SIZE);
    found.caches[1] = sysconf(_SC_LEVEL2_CACHE_SIZE);
#endif
}

static const offer *machine(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_offer);
    return &found;
}

bool lf_threads_are_given(void) {
    const char *count = getenv("OMP_NUM_THREADS");
    return count && *count;
}

int lf_machine_threads(void) {
    int64_t threads = lf_min(lf_min(omp_get_max_threads(), omp_get_thread_limit()), LF_MAX_THREADS);
    if (!lf_threads_are_given()) threads = lf_min(threads, machine()->quota_cores);
    return (int)lf_max(threads, 1);
}

int lf_machine_quota_cores(void) {
    return (int)lf_min(machine()->quota_cores, INT32_MAX);
}

int lf_machine_cores(void) {
    return (int)machine()->cores;
}

/* Of all programs; 0 if unknown. */
static int count_threads(void) {
    FILE *file = fopen("/proc/loadavg", "re");
    if (!file) return 0;
    /* Three load averages, then "running/all". */
    char line[128];
    char *field = fgets(line, sizeof line, file);
    fclose(file);
    strsep(&field, "/");
    return field ? (int)strtol(field, NULL, 10) : 0;
}

bool lf_thread_was_forked(void) {
#ifdef __linux__
    enum { FIELDS_BEFORE_FLAGS = 7, FORKED_WITHOUT_EXEC = 0x40 };
    FILE *file = gettid() == getpid() ? fopen("/proc/self/stat", "re") : NULL;
    if (!file) return false;
    char line[256];
    char *field = fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;
    fclose(file);
    for (int i = 0; i < FIELDS_BEFORE_FLAGS; i++)
        strsep(&field, " ");
    return field && (strtoul(field, NULL, 10) & FORKED_WITHOUT_EXEC);
#else
    return false;
#endif
}

static int64_t resource_limit(int resource) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return INT64_MAX;
    return (int64_t)limit.rlim_cur;
}

/* OpenMP's variables count KiB, unless a letter follows. */
static double bytes_in_unit(const char *unit) {
    if (strpbrk(unit, "tTpPeEzZyY")) return 0x1p40;
    if (strpbrk(unit, "gG")) return 0x1p30;
    if (strpbrk(unit, "mM")) return 0x1p20;
    return strpbrk(unit, "bB") && !strpbrk(unit, "kK") ? 1 : 0x1p10;
}

static double thread_stack_bytes(void) {
    const char *text = getenv("KMP_STACKSIZE");
    if (!text) text = getenv("OMP_STACKSIZE");
    if (!text) text = getenv("GOMP_STACKSIZE");
    char *unit = NULL;
    double size = text ? (double)strtoull(text, &unit, 10) : 0;
    if (unit && size > 0) return size * bytes_in_unit(unit);
    int64_t limit = resource_limit(RLIMIT_STACK);
    return limit == INT64_MAX ? 0x1p23 : (double)limit;
}

static bool has_room_for_stacks(int threads) {
    if (resource_limit(RLIMIT_AS) == INT64_MAX && resource_limit(RLIMIT_DATA) == INT64_MAX)
        return true;
    /* Twice over, which leaves the job room for the scratch space that it has yet to ask for. */
    double wanted = 2 * threads * thread_stack_bytes();
    if (wanted >= (double)PTRDIFF_MAX) return false;
    size_t bytes = (size_t)wanted;
    void *room = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return room != MAP_FAILED && munmap(room, bytes) == 0;
}

static void *pass_gate(void *gate) {
    pthread_mutex_lock(gate);
    pthread_mutex_unlock(gate);
    return NULL;
}

static bool can_start(int threads) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return false;
    double stack_bytes = thread_stack_bytes();
    pthread_attr_setstacksize(&attributes,
                              stack_bytes < 0x1p62 ? (size_t)stack_bytes : SIZE_MAX / 2);
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&gate);
    pthread_t trials[LF_MAX_THREADS];
    int started = 0;
    while (started < threads &&
           pthread_create(&trials[started], &attributes, pass_gate, &gate) == 0)
        started++;
    pthread_mutex_unlock(&gate);
    for (int i = 0; i < started; i++)
        pthread_join(trials[i], NULL);
    pthread_attr_destroy(&attributes);
    return started == threads;
}

bool lf_machine_has_room_for_threads(int threads) {
    if (!has_room_for_stacks(threads)) return false;
    /* A trial takes as long as the real start, so it is kept for when a limit may be near. */
    int64_t most = lf_min(resource_limit(RLIMIT_NPROC), machine()->tasks);
    int existing = count_threads();
    bool is_far =
        existing > 0 && most - existing > 2 * (int64_t)threads && thread_stack_bytes() < 0x1p30;
    return is_far || can_start(threads);
}

uint64_t lf_machine_memory(int processes) {
    int64_t bytes = lf_min(resource_limit(RLIMIT_AS), resource_limit(RLIMIT_DATA));
    return (uint64_t)lf_min(bytes, machine()->memory / processes);
}

int64_t lf_machine_cache(int level) {
    int64_t bytes = machine()->caches[level - 1];
    if (bytes > 0) return bytes;
    return level == 1 ? 32 << 10 : 512 << 10;
}

#ifdef __linux__
int lf_current_core(void) {
    return sched_getcpu();
}

void lf_leave_core(int core) {
    cpu_set_t allowed;
    if (core < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
    cpu_set_t others = allowed;
    CPU_CLR(core, &others);
    if (sched_setaffinity(0, sizeof others, &others) == 0)
        sched_setaffinity(0, sizeof allowed, &allowed);
}
#else
int lf_current_core(void) {
    return -1;
}

void lf_leave_core(int core) {
    (void)core;
}
#endif

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double lf_wall_seconds(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

double lf_thread_seconds(void) {
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}
