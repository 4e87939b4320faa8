/* The random start. */
#ifndef LF_LIFE_SOUP_H
#define LF_LIFE_SOUP_H

#include "kernels/job.h"
#include "life/patch.h"

/* `density` is from 0 to 1. The patch is whole rows of a grid. Each of the rounds fills a share of
 * every thread's band, so that a page is first touched by the thread that will step it. */
void lf_soup_fill(const lf_patch *rows, double density, uint64_t seed, lf_job *job, int64_t round,
                  int64_t rounds);

#endif
