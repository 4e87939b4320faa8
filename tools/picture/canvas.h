/* A few shapes, drawn to SVG or, with smooth edges, to pixels. Colours are 0xRRGGBB. */
#ifndef TOOLS_PICTURE_CANVAS_H
#define TOOLS_PICTURE_CANVAS_H

#include "image.h"

typedef struct canvas {
    lf_output *output;
    image raster; /* without pixels for SVG */
} canvas;

lf_status canvas_start(canvas *page, picture_format format, double width, double height,
                       uint64_t max_memory, lf_output *output, lf_error *error);

void canvas_box(canvas *page, double x, double y, double width, double height, uint32_t colour);

/* These two are centred on (x, y). `size` is the height of a digit. */
void canvas_disc(canvas *page, double x, double y, double radius, uint32_t colour);
void canvas_number(canvas *page, double x, double y, double size, int64_t number, uint32_t colour);

/* How wide such a number is, for a size of 1. */
double canvas_number_width(int64_t number);

/* Tells any failure since the start, and frees the canvas. */
lf_status canvas_finish(canvas *page, lf_error *error);

#endif
