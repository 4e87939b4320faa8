/* A world as characters: a cell each, or blocks of 1x2, or braille of 2x4 squares. */
#ifndef TOOLS_LIFE_FAST_GLYPHS_H
#define TOOLS_LIFE_FAST_GLYPHS_H

#include "common/program.h"

#include "picture/life.h"

/* From near to far. Each level past braille halves the scale. */
enum {
    LEVEL_LETTERS,
    LEVEL_BLOCKS,
    LEVEL_BRAILLE,
    FARTHEST_LEVEL = LEVEL_BRAILLE + LF_MAX_SHADE_SHIFT
};

typedef struct glyph_shape {
    int across, down; /* squares in a character */
    int shift;
} glyph_shape;

glyph_shape glyph_shape_of(int level);

/* The nearest level at which these cells fit. */
int glyphs_fit(const lf_world *world, lf_box cells, lf_terminal_size room);

/* Writes the rows of characters that show these squares, each followed by `line_end`. */
lf_status glyphs_write(lf_output *output, const lf_world *world, lf_box squares, int level,
                       const char *line_end, lf_error *error);

#endif
