/* Built as `grids` and as `patterns`. The first byte picks a format. What is read must step, and
 * come back the same from a format that keeps everything. */
#include "fuzz.h"

#ifdef FUZZ_PATTERNS
static const lf_format formats[] = {LF_FORMAT_AUTO, LF_FORMAT_RLE, LF_FORMAT_CELLS,
                                    LF_FORMAT_LIFE106, LF_FORMAT_MC};
#else
static const lf_format formats[] = {LF_FORMAT_AUTO, LF_FORMAT_MATRIX, LF_FORMAT_ASCII,
                                    LF_FORMAT_JSON, LF_FORMAT_PBM};
#endif

enum { MOST_TEXT = 1 << 16, MOST_CELLS = 1 << 16 };

typedef struct text {
    char bytes[MOST_TEXT];
    size_t size;
} text;

static lf_status append(void *user, const void *bytes, size_t size) {
    text *all = user;
    if (size > MOST_TEXT - all->size) return LF_ERROR_MEMORY;
    memcpy(all->bytes + all->size, bytes, size);
    all->size += size;
    return LF_OK;
}

static bool write_text(const lf_world *world, lf_format format, text *all) {
    lf_output *output = NULL;
    all->size = 0;
    bool worked = !lf_output_open_sink(&output, append, all, NULL, NULL) &&
                  !lf_world_write(world, output, format, NULL) && !lf_output_commit(output, NULL);
    lf_output_free(output);
    return worked;
}

static void check_round_trip(const lf_world *world, lf_format format) {
    static text written, before, after;
    if (!write_text(world, format, &written) || !write_text(world, LF_FORMAT_RLE, &before)) return;
    lf_settings settings = fuzz_settings();
    lf_world *again = NULL;
    lf_error error;
    lf_status status = lf_world_parse(&again, written.bytes, written.size, "again", LF_FORMAT_AUTO,
                                      &settings, &error);
    if (status == LF_ERROR_INPUT) fprintf(stderr, "%s\n", error.message);
    REQUIRE(status == LF_OK || status == LF_ERROR_MEMORY);
    if (again && write_text(again, LF_FORMAT_RLE, &after))
        REQUIRE(before.size == after.size && memcmp(before.bytes, after.bytes, after.size) == 0);
    lf_world_free(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size == 0) return 0;
    lf_settings settings = fuzz_settings();
    lf_format format = formats[(uint8_t)(bytes[0] - '0') % (sizeof formats / sizeof *formats)];
    lf_world *world = NULL;
    lf_error error;
    if (lf_world_parse(&world, bytes + 1, size - 1, "input", format, &settings, &error) != LF_OK) {
        require_printable(NULL, error.message);
    } else if (lf_world_population(world) < MOST_CELLS &&
               lf_world_width(world) * lf_world_height(world) < MOST_CELLS) {
        check_round_trip(world, size % 2 ? LF_FORMAT_RLE : LF_FORMAT_MC);
        if (lf_world_step(world, size % 3, &error) != LF_OK) require_printable(NULL, error.message);
    }
    lf_world_free(world);
    return 0;
}
