#include "core/executable.h"

#include <string.h>
#include <sys/mman.h>

/* A cache line before the code holds the size of the mapping. */
enum { HEADER_BYTES = 64 };

void *lf_executable_copy(const void *code, size_t size) {
    size_t whole = HEADER_BYTES + size;
    char *mapping = mmap(NULL, whole, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) return NULL;
    memcpy(mapping, &whole, sizeof whole);
    memcpy(mapping + HEADER_BYTES, code, size);
    if (mprotect(mapping, whole, PROT_READ | PROT_EXEC) == 0) return mapping + HEADER_BYTES;
    munmap(mapping, whole);
    return NULL;
}

void lf_executable_free(void *code) {
    if (!code) return;
    size_t whole = 0;
    memcpy(&whole, (char *)code - HEADER_BYTES, sizeof whole);
    munmap((char *)code - HEADER_BYTES, whole);
}
