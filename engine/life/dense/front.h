/* How far a thread has got in its slab. A thread that has run out of slabs looks at the others'
 * fronts, and cuts off the lower part of the slab that would end last. */
#ifndef LF_LIFE_DENSE_FRONT_H
#define LF_LIFE_DENSE_FRONT_H

#include "life/dense/slab.h"

typedef struct lf_front {
    _Alignas(64) _Atomic bool is_locked;
    int thread;
    int64_t reached; /* rows before this one are being loaded, or have been */
    int64_t left;    /* rows from there on that can be cut off */
    double done;     /* panel rows in this pass, which shows the thread's pace */
    lf_slab slab;
} lf_front;

/* Before the threads start. */
void lf_front_clear(lf_front *front, int thread);

void lf_front_start(lf_front *front, const lf_slab *slab);

/* Claims the rows before `end`, and shortens `slab` if it has been cut meanwhile. */
void lf_front_advance(lf_front *front, lf_slab *slab, int64_t end);

/* Whether there was a `part` worth taking for the thread `own`. Its halos go in one of the plan's
 * spare rooms, of which `cuts` counts those in use. */
bool lf_front_take_part(lf_front *fronts, int count, int own, _Atomic int *cuts, lf_slab *part);

/* Of `left` rows, how many to cut off so that both threads end together. */
int64_t lf_rows_to_take(const lf_plan *plan, int64_t left, double holders_pace, double takers_pace);

#endif
