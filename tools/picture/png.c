#include "core/error.h"
#include "image.h"

#ifdef HAS_PNG
#include <png.h>

typedef struct destination {
    lf_output *output;
    lf_status status;
    lf_error *error;
} destination;

static void on_error(png_structp png, png_const_charp message) {
    destination *to = png_get_error_ptr(png);
    if (to->status == LF_OK)
        to->status = LF_FAIL(to->error, LF_ERROR_IO, "cannot make the PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_bytes(png_structp png, png_bytep bytes, size_t size) {
    destination *to = png_get_io_ptr(png);
    to->status = lf_output_write(to->output, bytes, size, to->error);
    if (to->status != LF_OK) png_error(png, "");
}

/* Without this, libpng would take the destination for a FILE. */
static void on_flush(png_structp png) {
    (void)png;
}

static void encode(png_structp png, png_infop info, const image *picture) {
    if (setjmp(png_jmpbuf(png))) return;
    bool indexed = picture->channels == 1;
    int depth = !indexed || picture->colours > 16 ? 8 : picture->colours > 2 ? 4 : 1;
    png_set_IHDR(png, info, (png_uint_32)picture->width, (png_uint_32)picture->height, depth,
                 indexed ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (indexed) png_set_PLTE(png, info, (png_const_colorp)picture->palette, picture->colours);
    png_write_info(png, info);
    png_set_packing(png);
    size_t row_size = (size_t)picture->width * (size_t)picture->channels;
    for (int y = 0; y < picture->height; y++)
        png_write_row(png, picture->pixels + (size_t)y * row_size);
    png_write_end(png, NULL);
}

lf_status image_write_png(const image *picture, lf_output *output, lf_error *error) {
    destination to = {output, LF_OK, error};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &to, on_error, NULL);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (info) {
        png_set_write_fn(png, &to, on_bytes, on_flush);
        encode(png, info, picture);
    } else {
        to.status = LF_FAIL_NO_MEMORY(error);
    }
    png_destroy_write_struct(&png, &info);
    return to.status;
}
#else
lf_status image_write_png(const image *picture, lf_output *output, lf_error *error) {
    (void)picture, (void)output;
    return LF_FAIL(error, LF_ERROR_UNSUPPORTED, "this build has no PNG: it needs libpng");
}
#endif
