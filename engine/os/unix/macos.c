/* macOS has no huge pages to ask for, no unnamed files, and no say in which core runs a thread. */
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/sysctl.h>
#include <unistd.h>

#include "os/unix/unix.h"

const char lf_unix_utf8_locale[] = "UTF-8";

/* 0 if unknown. It may have 32 or 64 bits, and either is little-endian. */
static int64_t number_named(const char *name) {
    int64_t number = 0;
    return sysctlbyname(name, &number, &(size_t){sizeof number}, NULL, 0) == 0 ? number : 0;
}

void lf_unix_complete_offer(lf_offer *offer) {
    offer->caches[0] = number_named("hw.l1dcachesize");
    offer->caches[1] = number_named("hw.l2cachesize");
    /* The cores of Apple's own CPUs share theirs. */
    int64_t sharers = number_named("hw.perflevel0.cpusperl2");
    if (sharers > 2) offer->caches[1] /= sharers;
}

int lf_unix_count_threads(void) {
    return 0;
}

bool lf_os_thread_was_forked(void) {
    return false;
}

int lf_os_current_core(void) {
    return -1;
}

void lf_os_leave_core(int core) {
    (void)core;
}

void lf_os_allowed_cores(uint8_t mask[LF_CORE_MASK_BYTES]) {
    memset(mask, 0xff, LF_CORE_MASK_BYTES);
}

void lf_os_lower_thread_priority(int niceness) {
    pthread_set_qos_class_self_np(QOS_CLASS_DEFAULT, -niceness);
}

int lf_os_init_condition(void *condition) {
    pthread_cond_init(condition, NULL);
    return CLOCK_REALTIME;
}

void lf_os_discard(void *pages, size_t size) {
    madvise(pages, size, MADV_FREE);
}

void lf_unix_ask_for_huge_pages(void *pages, size_t size) {
    (void)pages, (void)size;
}

void *lf_os_remap(void *pages, size_t size, size_t new_size) {
    (void)pages, (void)size, (void)new_size;
    errno = ENOSYS;
    return NULL;
}

bool lf_os_is_same_name(const char *first, const char *second) {
    return strcasecmp(first, second) == 0;
}

int lf_unix_open_unnamed(const char *folder, int mode) {
    (void)folder, (void)mode;
    return -1;
}

bool lf_unix_give_name(int unnamed, const char *path) {
    (void)unnamed, (void)path;
    errno = ENOSYS;
    return false;
}

/* Here fsync() leaves the bytes in the drive's cache. Not every file system has the other. */
bool lf_unix_sync(int fd) {
    return fcntl(fd, F_FULLFSYNC) == 0 || fsync(fd) == 0;
}

bool lf_os_reserve(int fd, int64_t size) {
    fstore_t room = {.fst_flags = F_ALLOCATEALL, .fst_posmode = F_PEOFPOSMODE, .fst_length = size};
    return fcntl(fd, F_PREALLOCATE, &room) == 0 || errno != ENOSPC;
}

void lf_unix_name_library(char *file, size_t room, const char *library, int version) {
    snprintf(file, room, "lib%s.%d.dylib", library, version);
}

int lf_os_undelivered_bytes(int socket) {
    int bytes = 0;
    return getsockopt(socket, SOL_SOCKET, SO_NWRITE, &bytes, &(socklen_t){sizeof bytes}) == 0
               ? bytes
               : 0;
}

double lf_os_silent_seconds(int socket) {
    (void)socket;
    return INFINITY;
}
