#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "lifefast/settings.h"
#include "os/unix/unix.h"

static lf_offer found;

static void find_offer(void) {
    int64_t physical = (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    found = (lf_offer){.cores = sysconf(_SC_NPROCESSORS_ONLN),
                       .quota_cores = INT64_MAX,
                       .tasks = INT64_MAX,
                       .memory = physical > 0 ? physical : INT64_MAX};
    lf_unix_complete_offer(&found);
}

const lf_offer *lf_os_offer(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_offer);
    return &found;
}

static int64_t resource_limit(int resource) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return INT64_MAX;
    return (int64_t)limit.rlim_cur;
}

int64_t lf_os_memory_limit(void) {
    return lf_least(resource_limit(RLIMIT_AS), resource_limit(RLIMIT_DATA));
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
    if (lf_os_memory_limit() == INT64_MAX) return true;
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

bool lf_os_has_room_for_threads(int threads) {
    if (!has_room_for_stacks(threads)) return false;
    /* A trial takes as long as the real start, so it is kept for when a limit may be near. */
    int64_t most = lf_least(resource_limit(RLIMIT_NPROC), lf_os_offer()->tasks);
    int existing = lf_unix_count_threads();
    bool is_far =
        existing > 0 && most - existing > 2 * (int64_t)threads && thread_stack_bytes() < 0x1p30;
    return is_far || can_start(threads);
}

int64_t lf_os_process(void) {
    return getpid();
}

void lf_os_yield(void) {
    sched_yield();
}

void lf_os_nap(double seconds) {
    nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
}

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
