/* Huge pages take a privilege that users lack, and a mapping cannot grow. */
#include <errno.h>
#include <malloc.h>

#include "os/windows/windows.h"

void *lf_os_allocate(size_t size) {
    return _aligned_malloc(size, LF_CACHE_LINE);
}

void lf_os_free(void *data) {
    _aligned_free(data);
}

void *lf_os_map(size_t size) {
    void *pages = VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    if (!pages) errno = ENOMEM;
    return pages;
}

void lf_os_unmap(void *pages, size_t size) {
    (void)size;
    VirtualFree(pages, 0, MEM_RELEASE);
}

void *lf_os_remap(void *pages, size_t size, size_t new_size) {
    (void)pages, (void)size, (void)new_size;
    errno = ENOSYS;
    return NULL;
}

void lf_os_discard(void *pages, size_t size) {
    VirtualFree(pages, size, MEM_DECOMMIT);
}

bool lf_os_make_executable(void *pages, size_t size) {
    return (VirtualProtect(pages, size, PAGE_EXECUTE_READ, &(DWORD){0}) &&
            FlushInstructionCache(GetCurrentProcess(), pages, size)) ||
           lf_windows_fail();
}
