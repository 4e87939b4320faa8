/* Without OpenMP its pragmas do nothing, and these stand in for its calls. */
#ifndef LF_CORE_OPENMP_H
#define LF_CORE_OPENMP_H

#ifdef _OPENMP
#include <omp.h>
#define LF_HAS_THREADS true
#else
#define LF_HAS_THREADS false
#define omp_get_thread_num() 0
#define omp_get_num_threads() 1
#define omp_get_max_threads() 1
#define omp_get_thread_limit() 1
#endif

#endif
