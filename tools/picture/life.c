#include "life.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "life/box.h"

enum { ZOOMED_SIDE = 800, LEAST_ZOOM_WITH_LINES = 6 };
static const uint8_t INK[3] = {16, 24, 40};

void life_extend_box(lf_box *cells, const lf_world *world) {
    lf_box box = {0, 0, lf_world_width(world) - 1, lf_world_height(world) - 1};
    if (lf_world_edges(world) == LF_EDGES_INFINITE && !lf_world_bounding_box(world, &box)) return;
    if (box.xmin < cells->xmin) cells->xmin = box.xmin;
    if (box.ymin < cells->ymin) cells->ymin = box.ymin;
    if (box.xmax > cells->xmax) cells->xmax = box.xmax;
    if (box.ymax > cells->ymax) cells->ymax = box.ymax;
}

lf_box life_squares(const lf_world *world, lf_box cells, int shift) {
    int margin = lf_world_edges(world) == LF_EDGES_INFINITE;
    if (cells.xmin > cells.xmax) cells = (lf_box){0};
    return (lf_box){(cells.xmin >> shift) - margin, (cells.ymin >> shift) - margin,
                    (cells.xmax >> shift) + margin, (cells.ymax >> shift) + margin};
}

/* Unsigned, since a box may be over 2^63 wide. */
static double span(int64_t first, int64_t last) {
    return (double)((uint64_t)last - (uint64_t)first) + 1;
}

static double longer_side(lf_box box) {
    return fmax(span(box.xmin, box.xmax), span(box.ymin, box.ymax));
}

life_view life_choose_view(const lf_world *world, lf_box cells, picture_scale scale,
                           int most_side) {
    if (scale.zoom == 0) {
        while (longer_side(life_squares(world, cells, scale.shift)) > most_side)
            scale.shift++;
        double side = longer_side(life_squares(world, cells, scale.shift));
        scale.zoom = (int)fmax(1, ZOOMED_SIDE / side);
    }
    return (life_view){life_squares(world, cells, scale.shift), scale};
}

void life_tones_of_shades(uint8_t *shades, size_t count) {
    uint8_t tones[256] = {0};
    for (int shade = 1; shade < 256; shade++)
        tones[shade] = (uint8_t)(1.5 + (TONES - 2) * sqrt((shade - 1) / 254.0));
    for (size_t i = 0; i < count; i++)
        shades[i] = tones[shades[i]];
}

void life_colour_of_state(int state, int states, uint8_t rgb[3]) {
    static const uint8_t stops[][3] = {
        {214, 48, 49}, {245, 176, 39}, {96, 190, 150}, {170, 205, 240}};
    double place = state > 2 ? 3.0 * (state - 2) / fmax(states - 3, 3) : 0;
    int stop = (int)fmin(place, 2);
    for (int i = 0; i < 3; i++) {
        double mixed = stops[stop][i] + (place - stop) * (stops[stop + 1][i] - stops[stop][i]);
        rgb[i] = state == 0 ? 255 : state == 1 ? INK[i] : (uint8_t)lround(mixed);
    }
}

lf_status life_read_states(const lf_world *world, lf_box cells, uint8_t *states, lf_error *error) {
    if (lf_box_is_in_range(cells, 0)) return lf_world_read_window(world, cells, states, error);
    LF_TRY(lf_world_read_shades(world, cells, 0, states, error));
    for (int64_t i = 0; i < lf_box_width(cells) * lf_box_height(cells); i++) {
        int64_t x = cells.xmin + i % lf_box_width(cells);
        int64_t y = cells.ymin + i / lf_box_width(cells);
        if (states[i]) LF_TRY(lf_world_read_window(world, (lf_box){x, y, x, y}, &states[i], error));
    }
    return LF_OK;
}

/* Their colour follows those of the states, if the palette has room for it. */
static bool has_lines(picture_scale scale, int states) {
    return scale.shift == 0 && scale.zoom >= LEAST_ZOOM_WITH_LINES && states < 256;
}

/* Dark on white. The least tone is already well clear of white, so that a lone cell shows. */
static void set_palette(image *picture, picture_scale scale, int states) {
    int tones = scale.shift == 0 ? states : TONES;
    for (int tone = 0; tone < tones; tone++) {
        life_colour_of_state(tone, tones, picture->palette[tone]);
        double share = 0.25 + 0.75 * tone / (tones - 1);
        for (int channel = 0; scale.shift > 0 && tone > 0 && channel < 3; channel++)
            picture->palette[tone][channel] = (uint8_t)(255.5 - share * (255 - INK[channel]));
    }
    if (has_lines(scale, states)) memset(picture->palette[states], 224, 3);
    picture->colours = tones + has_lines(scale, states);
}

/* In place, from the end back, since the squares lie at the start of the pixels. */
static void enlarge(image *picture, picture_scale scale, int states) {
    size_t zoom = (size_t)scale.zoom;
    size_t width = (size_t)picture->width;
    bool lines = has_lines(scale, states);
    for (size_t y = (size_t)picture->height; y-- > 0;) {
        const uint8_t *squares = picture->pixels + y / zoom * (width / zoom);
        for (size_t x = width; x-- > 0;) {
            bool on_line = lines && (x % zoom == zoom - 1 || y % zoom == zoom - 1);
            picture->pixels[y * width + x] = on_line ? (uint8_t)states : squares[x / zoom];
        }
    }
}

lf_status life_draw(image *picture, const lf_world *world, const life_view *view, lf_error *error) {
    picture_scale scale = view->scale;
    double width = span(view->squares.xmin, view->squares.xmax);
    double height = span(view->squares.ymin, view->squares.ymax);
    LF_TRY(image_create(picture, width * scale.zoom, height * scale.zoom, 1,
                        lf_world_settings(world).max_memory - lf_world_memory(world), error));
    int states = lf_world_states(world);
    set_palette(picture, scale, states);
    if (scale.shift == 0) {
        LF_TRY(life_read_states(world, view->squares, picture->pixels, error));
    } else {
        LF_TRY(lf_world_read_shades(world, view->squares, scale.shift, picture->pixels, error));
        life_tones_of_shades(picture->pixels, (size_t)(width * height));
    }
    if (scale.zoom > 1) enlarge(picture, scale, states);
    return LF_OK;
}

lf_status life_write_png(const lf_world *world, picture_scale scale, int most_side,
                         lf_output *output, lf_error *error) {
    lf_box cells = NOTHING_SEEN;
    life_extend_box(&cells, world);
    life_view view = life_choose_view(world, cells, scale, most_side);
    image picture;
    lf_status status = life_draw(&picture, world, &view, error);
    if (status == LF_OK) status = image_write_png(&picture, output, error);
    free(picture.pixels);
    return status;
}
