#include "faults.h"

#include <dirent.h>
#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_BYTES_A_CALL = 3000 };

void (*faults_on_strike)(void);
bool faults_refuse_execution;
long faults_refusals;

static fault_kind armed;
static long calls_left;
static atomic_long held, streams;

void faults_arm(fault_kind kind, long spared) {
    armed = kind;
    calls_left = spared;
}

bool faults_disarm(void) {
    armed = NO_FAULT;
    return calls_left < 0;
}

long faults_held(void) {
    return held;
}

long faults_streams_opened(void) {
    return streams;
}

bool faults_strike(fault_kind kind) {
    if (kind != armed || calls_left-- != 0) return false;
    if (faults_on_strike) faults_on_strike();
    errno = kind == FAULT_IN_MEMORY ? ENOMEM : EIO;
    return true;
}

static long pages(size_t size) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    return (long)((size + page - 1) / page);
}

static size_t cut_short(size_t size) {
    return armed == FAULT_IN_FILES && size > MOST_BYTES_A_CALL ? MOST_BYTES_A_CALL : size;
}

#define WRAP(type, name, ...)                                                                      \
    type __real_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)

WRAP(void *, malloc, size_t size) {
    return faults_strike(FAULT_IN_MEMORY) ? NULL : ((void)held++, __real_malloc(size));
}

WRAP(void *, calloc, size_t count, size_t size) {
    return faults_strike(FAULT_IN_MEMORY) ? NULL : ((void)held++, __real_calloc(count, size));
}

WRAP(void *, realloc, void *block, size_t size) {
    return faults_strike(FAULT_IN_MEMORY) ? NULL
                                          : ((void)(held += !block), __real_realloc(block, size));
}

WRAP(int, posix_memalign, void **block, size_t alignment, size_t size) {
    return faults_strike(FAULT_IN_MEMORY)
               ? ENOMEM
               : ((void)held++, __real_posix_memalign(block, alignment, size));
}

WRAP(DIR *, opendir, const char *path) {
    return faults_strike(FAULT_IN_MEMORY) ? NULL : __real_opendir(path);
}

WRAP(FILE *, fopen64, const char *path, const char *mode) {
    streams++;
    return __real_fopen64(path, mode);
}

WRAP(void, free, void *block) {
    held -= block != NULL;
    __real_free(block);
}

WRAP(void *, mmap64, void *at, size_t size, int access, int flags, int fd, off_t offset) {
    if (faults_strike(FAULT_IN_MEMORY)) return MAP_FAILED;
    held += pages(size);
    return __real_mmap64(at, size, access, flags, fd, offset);
}

WRAP(void *, mremap, void *at, size_t size, size_t new_size, int flags) {
    if (faults_strike(FAULT_IN_MEMORY)) return MAP_FAILED;
    held += pages(new_size) - pages(size);
    return __real_mremap(at, size, new_size, flags);
}

WRAP(int, mprotect, void *at, size_t size, int access) {
    if (!faults_refuse_execution) return __real_mprotect(at, size, access);
    faults_refusals++;
    errno = EACCES;
    return -1;
}

WRAP(int, munmap, void *at, size_t size) {
    held -= pages(size);
    return __real_munmap(at, size);
}

WRAP(ssize_t, read, int fd, void *bytes, size_t size) {
    return faults_strike(FAULT_IN_FILES) ? -1 : __real_read(fd, bytes, cut_short(size));
}

WRAP(ssize_t, write, int fd, const void *bytes, size_t size) {
    /* There is nowhere to report that a message was lost. */
    if (fd == STDERR_FILENO) return __real_write(fd, bytes, size);
    return faults_strike(FAULT_IN_FILES) ? -1 : __real_write(fd, bytes, cut_short(size));
}

WRAP(ssize_t, pwrite64, int fd, const void *bytes, size_t size, off_t offset) {
    return faults_strike(FAULT_IN_FILES) ? -1 : __real_pwrite64(fd, bytes, cut_short(size), offset);
}

WRAP(int, fsync, int fd) {
    return faults_strike(FAULT_IN_FILES) ? -1 : __real_fsync(fd);
}

WRAP(int, rename, const char *from, const char *to) {
    return faults_strike(FAULT_IN_FILES) ? -1 : __real_rename(from, to);
}
