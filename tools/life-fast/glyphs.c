#include "glyphs.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"

enum { FOREGROUND = 3, BACKGROUND };

glyph_shape glyph_shape_of(int level) {
    if (level < LEVEL_BRAILLE) return (glyph_shape){1, level == LEVEL_BLOCKS ? 2 : 1, 0};
    return (glyph_shape){2, 4, level - LEVEL_BRAILLE};
}

int glyphs_fit(const lf_world *world, lf_box cells, lf_terminal_size room) {
    int level = LEVEL_LETTERS;
    for (; level < FARTHEST_LEVEL; level++) {
        glyph_shape shape = glyph_shape_of(level);
        lf_box box = life_squares(world, cells, shape.shift);
        if ((uint64_t)box.xmax - (uint64_t)box.xmin < (uint64_t)room.columns * shape.across &&
            (uint64_t)box.ymax - (uint64_t)box.ymin < (uint64_t)room.rows * shape.down)
            break;
    }
    return level;
}

/* Where most squares hold a live cell, lighting them all would show nothing. So the dots are then
 * dithered by density, against the densest square. */
static void dither(uint8_t *shades, int width, int height) {
    static const int order[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    int count = width * height;
    int lit = 0;
    int densest = 0;
    for (int i = 0; i < count; i++) {
        lit += shades[i] > 0;
        if (shades[i] > densest) densest = shades[i];
    }
    if (lit < count / 2) return;
    for (int i = 0; i < count; i++)
        shades[i] = shades[i] * 16 > order[i / width % 4][i % width % 4] * densest;
}

/* `dots` has a bit for each square, column after column. */
static const char *glyph_of(unsigned dots, int level, char braille[4]) {
    static const char *const blocks[] = {" ", "▀", "▄", "█"};
    if (level == LEVEL_LETTERS) return dots ? "#" : ".";
    if (level == LEVEL_BLOCKS) return blocks[dots];
    /* Unicode numbers the bottom row last. */
    unsigned code = (dots & 0x87) | (dots >> 1 & 0x38) | (dots << 3 & 0x40);
    memcpy(braille, (char[]){(char)0xe2, (char)(0xa0 | code >> 6), (char)(0x80 | (code & 63)), 0},
           4);
    return braille;
}

static void put_colour(lf_output *output, int ground, int state, int states) {
    uint8_t rgb[3];
    life_colour_of_state(state, states, rgb);
    /* The 6x6x6 cube, which nearly every terminal has. Live cells keep the text's own colour. */
    if (state > 1)
        lf_output_printf(output, NULL, "\033[%d8;5;%dm", ground,
                         16 + rgb[0] / 43 * 36 + rgb[1] / 43 * 6 + rgb[2] / 43);
}

/* A glyph for one cell, or for two that lie one over the other. */
static void write_states(lf_output *output, int upper, int lower, int level, int states) {
    bool is_flipped = upper == 0 || lower == 1;
    int front = level == LEVEL_LETTERS || !is_flipped ? upper : lower;
    int back = level == LEVEL_LETTERS || upper == lower ? 0 : is_flipped ? upper : lower;
    unsigned dots = !front ? 0 : upper == lower ? 3 : is_flipped ? 2 : 1;
    put_colour(output, FOREGROUND, front, states);
    put_colour(output, BACKGROUND, back, states);
    lf_output_printf(output, NULL, "%s%s", glyph_of(dots, level, (char[4]){0}),
                     front > 1 || back > 1 ? "\033[m" : "");
}

static lf_status write_coloured(lf_output *output, const uint8_t *cells, int width, int height,
                                int level, int states, const char *line_end, lf_error *error) {
    int down = glyph_shape_of(level).down;
    for (int top = 0; top < height; top += down, cells += (ptrdiff_t)width * down) {
        for (int x = 0; x < width; x++)
            write_states(output, cells[x], down > 1 && top + 1 < height ? cells[width + x] : 0,
                         level, states);
        LF_TRY(lf_output_write(output, line_end, strlen(line_end), error));
    }
    return LF_OK;
}

static lf_status write_rows(lf_output *output, const uint8_t *shades, int width, int height,
                            int level, const char *line_end, lf_error *error) {
    glyph_shape shape = glyph_shape_of(level);
    for (int top = 0; top < height; top += shape.down) {
        for (int left = 0; left < width; left += shape.across) {
            unsigned dots = 0;
            for (int i = 0; i < shape.across * shape.down; i++) {
                int x = left + i / shape.down;
                int y = top + i % shape.down;
                dots |= (unsigned)(x < width && y < height && shades[y * width + x]) << i;
            }
            char braille[4];
            const char *glyph = glyph_of(dots, level, braille);
            lf_output_write(output, glyph, strlen(glyph), NULL);
        }
        LF_TRY(lf_output_write(output, line_end, strlen(line_end), error));
    }
    return LF_OK;
}

lf_status glyphs_write(lf_output *output, const lf_world *world, lf_box squares, int level,
                       const char *line_end, lf_error *error) {
    int shift = glyph_shape_of(level).shift;
    int width = (int)(squares.xmax - squares.xmin + 1);
    int height = (int)(squares.ymax - squares.ymin + 1);
    uint8_t *shades = malloc((size_t)width * (size_t)height);
    if (!shades) return LF_FAIL_NO_MEMORY(error);
    int states = lf_world_states(world);
    bool is_coloured = states > 2 && level < LEVEL_BRAILLE;
    lf_status status = is_coloured ? life_read_states(world, squares, shades, error)
                                   : lf_world_read_shades(world, squares, shift, shades, error);
    if (status == LF_OK && shift > 0) dither(shades, width, height);
    if (status == LF_OK)
        status = is_coloured
                     ? write_coloured(output, shades, width, height, level, states, line_end, error)
                     : write_rows(output, shades, width, height, level, line_end, error);
    free(shades);
    return status;
}
