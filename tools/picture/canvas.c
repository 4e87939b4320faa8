#include "canvas.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "io/output.h"

/* Each digit is one stroke, through points (x, y) of a grid 6 wide and 9 high. */
static const char *const strokes[] = {
    "30 11 03 06 18 39 58 66 63 51 30",
    "12 40 49",
    "02 11 30 51 62 63 09 69",
    "01 20 40 62 53 34 55 67 49 29 08",
    "49 40 06 66",
    "60 10 04 33 54 66 58 39 08",
    "50 30 11 04 06 18 39 58 66 54 33 05",
    "00 60 29",
    "34 13 02 11 30 51 62 53 34 15 07 18 39 58 67 55 34",
    "19 39 58 65 63 51 30 11 03 15 36 64",
};
static const double DIGIT_HEIGHT = 9;
static const double DIGIT_WIDTH = 6;
static const double DIGIT_PITCH = 8.2;
static const double STROKE_RADIUS = 0.75;

lf_status canvas_start(canvas *page, picture_format format, double width, double height,
                       uint64_t max_memory, lf_output *output, lf_error *error) {
    *page = (canvas){.output = output};
    if (format == PICTURE_PNG)
        return image_create(&page->raster, width, height, 3, max_memory, error);
    return lf_output_printf(
        output, error,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
        "viewBox=\"0 0 %.0f %.0f\" font-family=\"sans-serif\" "
        "font-weight=\"bold\" text-anchor=\"middle\">\n",
        width, height, width, height);
}

static void blend(image *raster, int x, int y, double cover, uint32_t colour) {
    if (x < 0 || y < 0 || x >= raster->width || y >= raster->height || cover <= 0) return;
    uint8_t *pixel = raster->pixels + ((size_t)y * (size_t)raster->width + (size_t)x) * 3;
    for (int channel = 0; channel < 3; channel++) {
        int wanted = (int)(colour >> (16 - 8 * channel) & 0xff);
        pixel[channel] =
            (uint8_t)(cover >= 1 ? wanted
                                 : 0.5 + pixel[channel] + cover * (wanted - pixel[channel]));
    }
}

static double overlap(int pixel, double start, double length) {
    return fmin(pixel + 1, start + length) - fmax(pixel, start);
}

void canvas_box(canvas *page, double x, double y, double width, double height, uint32_t colour) {
    if (!page->raster.pixels) {
        lf_output_printf(page->output, NULL,
                         "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" fill=\"#%06x\"/>\n", x,
                         y, width, height, colour);
        return;
    }
    for (int row = (int)y; row < y + height; row++)
        for (int column = (int)x; column < x + width; column++)
            blend(&page->raster, column, row, overlap(column, x, width) * overlap(row, y, height),
                  colour);
}

void canvas_disc(canvas *page, double x, double y, double radius, uint32_t colour) {
    if (!page->raster.pixels) {
        lf_output_printf(page->output, NULL,
                         "<circle cx=\"%g\" cy=\"%g\" r=\"%g\" fill=\"#%06x\"/>\n", x, y, radius,
                         colour);
        return;
    }
    for (int row = (int)(y - radius); row < y + radius; row++) {
        for (int column = (int)(x - radius); column < x + radius; column++) {
            double dx = column + 0.5 - x;
            double dy = row + 0.5 - y;
            blend(&page->raster, column, row, radius + 0.5 - sqrt(dx * dx + dy * dy), colour);
        }
    }
}

static double distance_to_stroke(const char *stroke, double x, double y) {
    double least = INFINITY;
    for (; stroke[2]; stroke += 3) {
        double from_x = x - (stroke[0] - '0');
        double from_y = y - (stroke[1] - '0');
        double dx = stroke[3] - stroke[0];
        double dy = stroke[4] - stroke[1];
        double along = fmin(1, fmax(0, (from_x * dx + from_y * dy) / (dx * dx + dy * dy)));
        from_x -= along * dx;
        from_y -= along * dy;
        least = fmin(least, from_x * from_x + from_y * from_y);
    }
    return sqrt(least);
}

static void draw_digit(image *raster, double left, double top, double unit, int digit,
                       uint32_t colour) {
    for (int row = (int)(top - unit) - 1; row < top + (DIGIT_HEIGHT + 1) * unit + 1; row++) {
        for (int column = (int)(left - unit) - 1; column < left + (DIGIT_WIDTH + 1) * unit + 1;
             column++) {
            double distance = distance_to_stroke(strokes[digit], (column + 0.5 - left) / unit,
                                                 (row + 0.5 - top) / unit);
            blend(raster, column, row, (STROKE_RADIUS - distance) * unit + 0.5, colour);
        }
    }
}

double canvas_number_width(int64_t number) {
    return snprintf(NULL, 0, "%" PRId64, number) * DIGIT_PITCH / DIGIT_HEIGHT;
}

void canvas_number(canvas *page, double x, double y, double size, int64_t number, uint32_t colour) {
    if (!page->raster.pixels) {
        lf_output_printf(page->output, NULL,
                         "<text x=\"%g\" y=\"%g\" font-size=\"%.3g\" fill=\"#%06x\">%" PRId64
                         "</text>\n",
                         x, y + size / 2, size * 1.4, colour, number);
        return;
    }
    char digits[24];
    int count = snprintf(digits, sizeof digits, "%" PRId64, number);
    double unit = size / DIGIT_HEIGHT;
    double left = x - ((count - 1) * DIGIT_PITCH + DIGIT_WIDTH) * unit / 2;
    for (int i = 0; i < count; i++)
        draw_digit(&page->raster, left + i * DIGIT_PITCH * unit, y - size / 2, unit,
                   digits[i] - '0', colour);
}

lf_status canvas_finish(canvas *page, lf_error *error) {
    lf_status status = page->raster.pixels ? image_write_png(&page->raster, page->output, error)
                                           : lf_output_printf(page->output, error, "</svg>\n");
    free(page->raster.pixels);
    return status;
}
