/* The random start. */
#ifndef LF_LIFE_SOUP_H
#define LF_LIFE_SOUP_H

#include "core/plane.h"
#include "kernels/job.h"

/* `density` is from 0 to 1. */
void lf_soup_fill(lf_plane *plane, double density, uint64_t seed, lf_job *job);

#endif
