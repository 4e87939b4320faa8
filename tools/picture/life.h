/* Draws a Life world. */
#ifndef TOOLS_PICTURE_LIFE_H
#define TOOLS_PICTURE_LIFE_H

#include "image.h"

enum { TONES = 16, MOST_DEFAULT_SIDE = 4096 };

typedef struct life_view {
    lf_box squares;
    picture_scale scale;
} life_view;

/* Grows *cells, which starts as `NOTHING_SEEN`, by a world's grid or else its live cells. */
#define NOTHING_SEEN ((lf_box){INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN})
void life_extend_box(lf_box *cells, const lf_world *world);

/* The squares that hold those cells, with a margin on the infinite plane. */
lf_box life_squares(const lf_world *world, lf_box cells, int shift);

/* Without a scale, the longer side comes to between 400 and `most_side` pixels. */
life_view life_choose_view(const lf_world *world, lf_box cells, picture_scale scale, int most_side);

/* From 0 for an empty square to TONES - 1 for a full one, spread so that ash shows. */
void life_tones_of_shades(uint8_t *shades, size_t count);

/* On white. Live cells are dark, and the states after that fade from red through yellow to blue. */
void life_colour_of_state(int state, int states, uint8_t rgb[3]);

/* lf_world_read_window(), for a view that may reach past the range of coordinates. */
lf_status life_read_states(const lf_world *world, lf_box cells, uint8_t *states, lf_error *error);

/* The caller frees picture->pixels, after a failure too. */
lf_status life_draw(image *picture, const lf_world *world, const life_view *view, lf_error *error);

lf_status life_write_png(const lf_world *world, picture_scale scale, int most_side,
                         lf_output *output, lf_error *error);

#endif
