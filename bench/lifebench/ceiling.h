#ifndef BENCH_CEILING_H
#define BENCH_CEILING_H

#include <lifefast/lifefast.h>

/* The cell updates a second that the threads would reach if they ran nothing but the gates of a
 * Life circuit for the kernel's instruction set. */
double measure_ceiling(lf_kernel kernel, int threads);

#endif
