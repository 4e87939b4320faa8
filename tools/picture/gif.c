#include "core/error.h"
#include "image.h"

#ifdef HAS_GIF
#include <cgif.h>
#include <stdlib.h>

/* In hundredths of a second. Browsers slow anything quicker down to a tenth. */
enum { LEAST_DELAY = 2, MOST_DELAY = UINT16_MAX };

/* cgif holds three frames and a window of one, two bytes a pixel for codes, and the packed codes
 * twice. With 16 colours at most, the two packed copies take under two bytes a pixel, and with
 * more colours under four. */
enum { CGIF_BYTES_A_PIXEL = 8, CGIF_TABLE_BYTES = 256 << 10 };

struct animation {
    CGIF *gif;
    lf_output *output;
    lf_status status;
    lf_error failure;
};

/* A failure sticks in the output, and is told later: cgif need not unwind. */
static int on_bytes(void *context, const uint8_t *bytes, const size_t size) {
    animation *film = context;
    film->status = lf_output_write(film->output, bytes, size, &film->failure);
    return 0;
}

static lf_status check(const animation *film, int result, lf_error *error) {
    if (film->status != LF_OK) return LF_FAIL(error, film->status, "%s", film->failure.message);
    if (result == CGIF_OK) return LF_OK;
    return LF_FAIL(error, LF_ERROR_IO, "cannot make the GIF: cgif failed with %d", result);
}

/* cgif 0.3 crashes if an allocation fails, so the room is tried first. */
static lf_status check_room(const image *frame, lf_error *error) {
    size_t bytes = (size_t)frame->width * (size_t)frame->height *
                       (CGIF_BYTES_A_PIXEL + (frame->colours > 16 ? 2 : 0)) +
                   CGIF_TABLE_BYTES;
    if (bytes > frame->spare_memory)
        return LF_FAIL(error, LF_ERROR_MEMORY,
                       "a GIF of %dx%d needs %.1f MiB of memory, but %.1f MiB is left; give a "
                       "smaller --scale",
                       frame->width, frame->height, (double)bytes / 0x1p20,
                       (double)frame->spare_memory / 0x1p20);
    void *volatile trial = malloc(bytes);
    if (!trial) return LF_FAIL_NO_MEMORY(error);
    free(trial);
    return LF_OK;
}

lf_status animation_start(animation **made, const image *first, lf_output *output,
                          lf_error *error) {
    *made = NULL;
    LF_TRY(check_room(first, error));
    animation *film = *made = calloc(1, sizeof *film);
    if (!film) return LF_FAIL_NO_MEMORY(error);
    film->output = output;
    CGIF_Config config = {.pGlobalPalette = (uint8_t *)first->palette,
                          .numGlobalPaletteEntries = (uint16_t)first->colours,
                          .attrFlags = CGIF_ATTR_IS_ANIMATED,
                          .width = (uint16_t)first->width,
                          .height = (uint16_t)first->height,
                          .pWriteFn = on_bytes,
                          .pContext = film};
#ifdef CGIF_GEN_KEEP_IDENT_FRAMES
    config.genFlags = CGIF_GEN_KEEP_IDENT_FRAMES;
#endif
    film->gif = cgif_newgif(&config);
    return check(film, film->gif ? CGIF_OK : CGIF_EALLOC, error);
}

lf_status animation_add(animation *film, const image *frame, double seconds, lf_error *error) {
    double delay = seconds * 100 + 0.5;
    CGIF_FrameConfig config = {.pImageData = frame->pixels,
                               .genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                               .delay = (uint16_t)(delay < LEAST_DELAY  ? LEAST_DELAY
                                                   : delay > MOST_DELAY ? MOST_DELAY
                                                                        : delay)};
    return check(film, cgif_addframe(film->gif, &config), error);
}

lf_status animation_finish(animation *film, lf_error *error) {
    lf_status status = film && film->gif ? check(film, cgif_close(film->gif), error) : LF_OK;
    free(film);
    return status;
}
#else
static lf_status fail_without_library(lf_error *error) {
    return LF_FAIL(error, LF_ERROR_UNSUPPORTED, "this build has no GIF: it needs cgif");
}

lf_status animation_start(animation **made, const image *first, lf_output *output,
                          lf_error *error) {
    (void)first, (void)output;
    *made = NULL;
    return fail_without_library(error);
}

lf_status animation_add(animation *film, const image *frame, double seconds, lf_error *error) {
    (void)film, (void)frame, (void)seconds;
    return fail_without_library(error);
}

lf_status animation_finish(animation *film, lf_error *error) {
    return film ? fail_without_library(error) : LF_OK;
}
#endif
