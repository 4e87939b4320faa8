/* A run as an animated GIF. */
#ifndef TOOLS_PICTURE_FILM_H
#define TOOLS_PICTURE_FILM_H

#include "life.h"

/* Set the first three, and zero the rest. */
typedef struct film {
    uint64_t every;
    double delay;
    picture_scale scale;
    life_view view;
    animation *frames;
} film;

/* The box that holds every frame of a run. On the infinite plane that takes a rehearsal. */
lf_status film_find_box(lf_box *cells, const lf_world *world, uint64_t steps, uint64_t every,
                        lf_error *error);

/* Chooses one view for the whole run. */
lf_status film_plan(film *made, const lf_world *world, uint64_t steps, lf_error *error);

lf_status film_add(film *made, const lf_world *world, lf_output *output, lf_error *error);

/* Safe to call twice. */
lf_status film_finish(film *made, lf_error *error);

/* All of those, on a copy of the world. */
lf_status film_write(film *made, const lf_world *world, uint64_t steps, lf_output *output,
                     lf_error *error);

#endif
