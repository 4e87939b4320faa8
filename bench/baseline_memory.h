/* The baselines get huge pages too, so that the comparison is of methods. */
#ifndef BENCH_BASELINE_MEMORY_H
#define BENCH_BASELINE_MEMORY_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

/* Zeroed, and kept until the process ends. */
static inline void *allocate_huge(size_t bytes) {
    enum { HUGE_PAGE = 2 << 20 };
    bytes = (bytes / HUGE_PAGE + 2) * HUGE_PAGE;
    char *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        perror("mmap");
        exit(EXIT_FAILURE);
    }
    madvise(memory, bytes, MADV_HUGEPAGE);
    return memory + -(uintptr_t)memory % HUGE_PAGE;
}

#endif
