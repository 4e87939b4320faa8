/* The micro-benchmarks, in C so that the engine's headers need not be C++. */
#ifndef BENCH_MICRO_JOBS_H
#define BENCH_MICRO_JOBS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct micro_job {
    char name[64];
    const struct lf_kernels *kernels;
    int64_t (*run)(const struct lf_kernels *kernels); /* returns the cells that it handled */
} micro_job;

/* Each job with each kernel that this CPU runs; false past the last. */
bool micro_job_at(int index, micro_job *job);

#ifdef __cplusplus
}
#endif

#endif
