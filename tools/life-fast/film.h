/* A run as an animated GIF. */
#ifndef TOOLS_LIFE_FAST_FILM_H
#define TOOLS_LIFE_FAST_FILM_H

#include "options.h"

/* All zero before film_plan(). */
typedef struct film {
    life_view view;
    animation *frames;
} film;

/* Chooses one view for the whole run. On the infinite plane that takes a rehearsal. */
lf_status film_plan(film *made, const options *chosen, const lf_world *world, uint64_t steps,
                    lf_error *error);

lf_status film_add(film *made, const options *chosen, const lf_world *world, lf_output *output,
                   lf_error *error);

/* Safe to call twice. */
lf_status film_finish(film *made, lf_error *error);

#endif
