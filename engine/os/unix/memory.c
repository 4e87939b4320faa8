#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "os/unix/unix.h"

void *lf_os_allocate(size_t size) {
    void *data = NULL;
    return posix_memalign(&data, LF_CACHE_LINE, size) == 0 ? data : NULL;
}

void lf_os_free(void *data) {
    free(data);
}

static char *map_anywhere(size_t size) {
    char *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void *lf_os_map(size_t size) {
    if (size < LF_HUGE_PAGE) return map_anywhere(size);
    size += -size % (size_t)sysconf(_SC_PAGESIZE);
    char *mapping = map_anywhere(size + LF_HUGE_PAGE);
    if (!mapping) return NULL;
    size_t skipped = -(uintptr_t)mapping % LF_HUGE_PAGE;
    if (skipped) munmap(mapping, skipped);
    munmap(mapping + skipped + size, LF_HUGE_PAGE - skipped);
    lf_unix_ask_for_huge_pages(mapping + skipped, size);
    return mapping + skipped;
}

void lf_os_unmap(void *pages, size_t size) {
    munmap(pages, size);
}

bool lf_os_make_executable(void *pages, size_t size) {
    return mprotect(pages, size, PROT_READ | PROT_EXEC) == 0;
}
