#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/unix/cgroup.h"
#include "os/unix/unix.h"

enum { FD_PATH_SIZE = 32 };

const char lf_unix_utf8_locale[] = "C.UTF-8";

/* Of the first core, whose caches are numbered: data, instructions, and then level 2. */
static int64_t listed_cache(int index) {
    char path[64];
    char kibibytes[32];
    snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu0/cache/index%d/size", index);
    return lf_read_line(path, kibibytes, sizeof kibibytes) ? strtoll(kibibytes, NULL, 10) << 10 : 0;
}

void lf_unix_complete_offer(lf_offer *offer) {
    offer->quota_cores = lf_cgroup_cores(LF_THIS_CGROUP);
    offer->tasks = lf_cgroup_tasks(LF_THIS_CGROUP);
    offer->memory = lf_least(offer->memory, lf_cgroup_memory(LF_THIS_CGROUP));
    /* Only glibc tells, and not on every CPU. */
#ifdef _SC_LEVEL1_DCACHE_SIZE
    offer->caches[0] = sysconf(_SC_LEVEL1_DCACHE_SIZE);
    offer->caches[1] = sysconf(_SC_LEVEL2_CACHE_SIZE);
#endif
    for (int i = 0; i < 2; i++)
        if (offer->caches[i] <= 0) offer->caches[i] = listed_cache(2 * i);
}

int lf_unix_count_threads(void) {
    /* Three load averages, then "running/all". */
    char line[128];
    const char *slash = lf_read_line("/proc/loadavg", line, sizeof line) ? strchr(line, '/') : NULL;
    return slash ? (int)strtol(slash + 1, NULL, 10) : 0;
}

/* glibc has gettid() only from 2.30 on. */
static pid_t own_thread(void) {
    return (pid_t)syscall(SYS_gettid);
}

bool lf_os_thread_was_forked(void) {
    enum { FIELDS_BEFORE_FLAGS = 7, FORKED_WITHOUT_EXEC = 0x40 };
    char line[256];
    if (own_thread() != getpid() || !lf_read_line("/proc/self/stat", line, sizeof line))
        return false;
    char *field = strrchr(line, ')');
    for (int i = 0; i < FIELDS_BEFORE_FLAGS; i++)
        strsep(&field, " ");
    return field && (strtoul(field, NULL, 10) & FORKED_WITHOUT_EXEC);
}

int lf_os_current_core(void) {
    return sched_getcpu();
}

void lf_os_leave_core(int core) {
    cpu_set_t allowed;
    if (core < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
    cpu_set_t others = allowed;
    CPU_CLR(core, &others);
    if (sched_setaffinity(0, sizeof others, &others) == 0)
        sched_setaffinity(0, sizeof allowed, &allowed);
}

void lf_os_allowed_cores(uint8_t mask[LF_CORE_MASK_BYTES]) {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0) memset(&cores, 0xff, sizeof cores);
    memcpy(mask, &cores, LF_CORE_MASK_BYTES);
}

void lf_os_lower_thread_priority(int niceness) {
    setpriority(PRIO_PROCESS, (id_t)own_thread(), getpriority(PRIO_PROCESS, 0) + niceness);
}

int lf_os_init_condition(void *condition) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
    return CLOCK_MONOTONIC;
}

void lf_os_discard(void *pages, size_t size) {
    madvise(pages, size, MADV_DONTNEED);
}

void lf_unix_ask_for_huge_pages(void *pages, size_t size) {
    madvise(pages, size, MADV_HUGEPAGE);
}

void *lf_os_remap(void *pages, size_t size, size_t new_size) {
    char *moved = mremap(pages, size, new_size, MREMAP_MAYMOVE);
    if (moved == MAP_FAILED) return NULL;
    /* The rest of the last page stays mapped, and must be zero if the mapping grows again. */
    if (new_size < size) memset(moved + new_size, 0, -new_size % (size_t)sysconf(_SC_PAGESIZE));
    return moved;
}

bool lf_os_is_same_name(const char *first, const char *second) {
    return strcmp(first, second) == 0;
}

static const char *fd_path(int fd, char path[FD_PATH_SIZE]) {
    snprintf(path, FD_PATH_SIZE, "/proc/self/fd/%d", fd);
    return path;
}

int lf_unix_open_unnamed(const char *folder, int mode) {
    /* O_TMPFILE, which glibc names only from 2.19 on. An older kernel refuses it. */
    enum { UNNAMED = 020000000 | O_DIRECTORY };
    int fd = open(folder, UNNAMED | O_WRONLY | O_CLOEXEC, mode);
    char path[FD_PATH_SIZE];
    if (fd < 0 || access(fd_path(fd, path), F_OK) == 0) return fd;
    close(fd);
    return -1;
}

bool lf_unix_give_name(int unnamed, const char *path) {
    char own[FD_PATH_SIZE];
    return linkat(AT_FDCWD, fd_path(unnamed, own), AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

bool lf_unix_sync(int fd) {
    return fsync(fd) == 0;
}

bool lf_os_reserve(int fd, int64_t size) {
    return fallocate(fd, 0, 0, size) == 0 || errno == EOPNOTSUPP || errno == ENOSYS;
}

void lf_unix_name_library(char *file, size_t room, const char *library, int version) {
    snprintf(file, room, "lib%s.so.%d", library, version);
}

int lf_os_undelivered_bytes(int socket) {
    int bytes = 0;
    return ioctl(socket, TIOCOUTQ, &bytes) == 0 ? bytes : 0;
}

double lf_os_silent_seconds(int socket) {
    struct tcp_info info;
    if (getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info}) != 0)
        return INFINITY;
    return info.tcpi_last_data_recv / 1000.0;
}
