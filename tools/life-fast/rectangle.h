/* A rectangle of dots and stars lies on the infinite plane, which its author may not expect. */
#ifndef TOOLS_LIFE_FAST_RECTANGLE_H
#define TOOLS_LIFE_FAST_RECTANGLE_H

#include "options.h"

/* Says so if the pattern is outside its rectangle now, or soon will be within `steps`. Call it
 * before and after a run; it speaks only once. */
void rectangle_check(lf_world *world, const options *chosen, uint64_t steps);

#endif
