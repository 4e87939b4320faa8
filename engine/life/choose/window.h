/* Steps a world without end for a while, as a grid that holds its cells and a margin. */
#ifndef LF_LIFE_CHOOSE_WINDOW_H
#define LF_LIFE_CHOOSE_WINDOW_H

#include "life/store.h"

typedef struct lf_window {
    lf_box cells;
    int64_t generations;
    double seconds; /* that stepping took, without moving the cells */
} lf_window;

/* Takes so many generations of the run, on the run's topology. */
typedef lf_status lf_grid_stepper(lf_store *grid, lf_run *run, int64_t most, lf_error *error);

/* For a world whose live cells have this box. */
lf_window lf_window_around(lf_box box, const lf_run *run);

/* `plane` is sparse. It may stop short, but takes at least a generation. */
lf_status lf_step_window(lf_store *plane, lf_run *run, lf_window *window, lf_grid_stepper *step,
                         lf_error *error);

/* The whole run that way. */
lf_status lf_step_by_windows(lf_store **store, lf_run *run, lf_grid_stepper *step, lf_error *error);

#endif
