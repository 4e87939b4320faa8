/* The random start. */
#ifndef LF_LIFE_SOUP_H
#define LF_LIFE_SOUP_H

#include "core/plane.h"
#include "kernels/job.h"

/* `density` is from 0 to 1. The plane is a grid's rows from `top` on. */
void lf_soup_fill(lf_plane *plane, int64_t top, double density, uint64_t seed, lf_job *job);

#endif
