/* Images of palette indices, and their files. Each writer fails if the build lacks its library. */
#ifndef TOOLS_PICTURE_IMAGE_H
#define TOOLS_PICTURE_IMAGE_H

#include <lifefast/lifefast.h>

enum { MOST_IMAGE_SIDE = 32768, MOST_IMAGE_PIXELS = 1 << 28 };

typedef enum picture_format { NO_PICTURE, PICTURE_PNG, PICTURE_GIF, PICTURE_SVG } picture_format;

/* A square of 2^shift cells a side is drawn `zoom` pixels wide. A zoom of 0 means none chosen. */
typedef struct picture_scale {
    int zoom, shift;
} picture_scale;

typedef struct image {
    int width, height;
    int channels; /* 1 for indices into `palette`, or 3 for red, green and blue */
    uint8_t *pixels;
    uint64_t spare_memory; /* what the limit leaves for its writer */
    int colours;
    uint8_t palette[256][3];
} image;

/* By the extension. `path` may be NULL. */
picture_format picture_format_of_path(const char *path);

/* The caller frees made->pixels, which start as zero. */
lf_status image_create(image *made, double width, double height, int channels, uint64_t max_memory,
                       lf_error *error);

lf_status image_write_png(const image *picture, lf_output *output, lf_error *error);

/* An animation of images that all have the first one's size and palette. */
typedef struct animation animation;

lf_status animation_start(animation **made, const image *first, lf_output *output, lf_error *error);
lf_status animation_add(animation *film, const image *frame, double seconds, lf_error *error);

/* Frees it too, and accepts NULL. */
lf_status animation_finish(animation *film, lf_error *error);

#endif
