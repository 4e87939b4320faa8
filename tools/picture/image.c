#include "image.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/error.h"

picture_format picture_format_of_path(const char *path) {
    const char *extension = path ? strrchr(path, '.') : NULL;
    if (!extension) return NO_PICTURE;
    if (strcasecmp(extension, ".png") == 0) return PICTURE_PNG;
    if (strcasecmp(extension, ".gif") == 0) return PICTURE_GIF;
    return strcasecmp(extension, ".svg") == 0 ? PICTURE_SVG : NO_PICTURE;
}

lf_status image_create(image *made, double width, double height, int channels, uint64_t max_memory,
                       lf_error *error) {
    *made = (image){.channels = channels};
    if (width > MOST_IMAGE_SIDE || height > MOST_IMAGE_SIDE || width * height > MOST_IMAGE_PIXELS)
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "the picture would be %.0fx%.0f pixels, but the limit is %d a side and "
                       "2^28 in all; give a smaller --scale",
                       width, height, MOST_IMAGE_SIDE);
    if (width * height * channels > (double)max_memory)
        return LF_FAIL(error, LF_ERROR_MEMORY,
                       "a picture of %.0fx%.0f needs %.1f MiB of memory, but %.1f MiB is left",
                       width, height, width * height * channels / 0x1p20,
                       (double)max_memory / 0x1p20);
    made->width = (int)width;
    made->height = (int)height;
    made->spare_memory = max_memory - (uint64_t)(width * height * channels);
    made->pixels = calloc((size_t)made->width * (size_t)made->height, (size_t)channels);
    return made->pixels ? LF_OK : LF_FAIL_NO_MEMORY(error);
}
