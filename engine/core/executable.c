#include "core/executable.h"

#include <string.h>

#include "os/os.h"

/* A cache line before the code holds the size of the mapping. */
enum { HEADER_BYTES = 64 };

void *lf_executable_copy(const void *code, size_t size) {
    size_t whole = HEADER_BYTES + size;
    char *mapping = lf_os_map(whole);
    if (!mapping) return NULL;
    memcpy(mapping, &whole, sizeof whole);
    memcpy(mapping + HEADER_BYTES, code, size);
    if (lf_os_make_executable(mapping, whole)) return mapping + HEADER_BYTES;
    lf_os_unmap(mapping, whole);
    return NULL;
}

void lf_executable_free(void *code) {
    if (!code) return;
    size_t whole = 0;
    memcpy(&whole, (char *)code - HEADER_BYTES, sizeof whole);
    lf_os_unmap((char *)code - HEADER_BYTES, whole);
}
