/* --watch on a terminal. */
#ifndef TOOLS_LIFE_FAST_WATCH_H
#define TOOLS_LIFE_FAST_WATCH_H

#include "picture/life.h"

/* Set the first two, and zero the rest. */
typedef struct watch {
    lf_output *output;
    double delay;

    bool started, paused, quit;
    bool steered; /* by keys; until then the view holds all that has been seen */
    lf_box seen;
    int level;
    int64_t x, y; /* the cell in the middle */
} watch;

/* Draws the world, and attends to keys until the next frame is due. */
lf_status watch_frame(watch *viewer, const lf_world *world, lf_error *error);

/* Gives the terminal back, with the last frame left on it. */
lf_status watch_finish(watch *viewer, const lf_world *world, lf_error *error);

#endif
