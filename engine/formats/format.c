/* The table of formats, and loading and saving through it. */
#include <strings.h>

#include "formats/formats.h"

static const struct {
    const char *name;
    const char *extension;
    lf_status (*read)(lf_reader *reader, lf_world *world);
    void (*write)(const lf_world *world, lf_output *output);
    bool binary;
} formats[] = {
    [LF_FORMAT_AUTO] = {"auto", NULL, NULL, NULL, false},
    [LF_FORMAT_MATRIX] = {"matrix", NULL, lf_read_matrix, lf_write_matrix, false},
    [LF_FORMAT_ASCII] = {"ascii", NULL, lf_read_ascii, lf_write_ascii, false},
    [LF_FORMAT_JSON] = {"json", ".json", lf_read_json, lf_write_json, false},
    [LF_FORMAT_PBM] = {"pbm", ".pbm", lf_read_pbm, lf_write_pbm, true},
    [LF_FORMAT_RLE] = {"rle", ".rle", NULL, lf_write_rle, false},
};

/* A matrix under one of these names would only confuse the program that opens it. */
static const char *const unwritable[] = {".gz", ".png", ".gif", ".cells", ".mc", ".lif", ".life"};

const char *lf_format_name(lf_format format) {
    return (size_t)format < LF_COUNT(formats) ? formats[format].name : NULL;
}

bool lf_format_is_binary(lf_format format) {
    return lf_format_name(format) && formats[format].binary;
}

static lf_status check_format(lf_format format, lf_error *error) {
    if (lf_format_name(format)) return LF_OK;
    return LF_FAIL(error, LF_ERROR_ARGUMENT, "there is no format number %d", (int)format);
}

lf_status lf_format_of_path(const char *path, lf_format *format, lf_error *error) {
    *format = LF_FORMAT_AUTO;
    const char *extension = strrchr(path, '.');
    if (!extension) return LF_OK;
    for (size_t i = 0; i < LF_COUNT(formats); i++)
        if (formats[i].extension && strcasecmp(extension, formats[i].extension) == 0)
            *format = (lf_format)i;
    for (size_t i = 0; i < LF_COUNT(unwritable); i++)
        if (strcasecmp(extension, unwritable[i]) == 0)
            return LF_FAIL(error, LF_ERROR_UNSUPPORTED,
                           "%s: cannot write %s files; use .txt, .json, .pbm or .rle", path,
                           unwritable[i]);
    return LF_OK;
}

static lf_status read_format(lf_reader *reader, lf_format format, lf_world *world) {
    LF_TRY(check_format(format, reader->error));
    if (format == LF_FORMAT_AUTO) LF_TRY(lf_sniff_format(reader, &format));
    if (!formats[format].read)
        return lf_reader_fail(reader, (lf_place){0},
                              "%s can be written but not read; use matrix, ascii, json or pbm",
                              formats[format].name);
    world->format = format;
    return formats[format].read(reader, world);
}

static lf_status read_world(lf_world **world, lf_source *source, lf_format format,
                            const lf_settings *settings, lf_error *error) {
    LF_TRY(lf_world_new(world, settings, error));
    lf_reader reader;
    lf_reader_init(&reader, source, &(*world)->job, error);
    lf_status status = read_format(&reader, format, *world);
    lf_reader_free(&reader);
    if (status != LF_OK) {
        lf_world_free(*world);
        *world = NULL;
    }
    return status;
}

lf_status lf_world_load(lf_world **world, const char *path, lf_format format,
                        const lf_settings *settings, lf_error *error) {
    *world = NULL;
    lf_settings own = settings ? *settings : lf_default_settings();
    lf_source source;
    LF_TRY(lf_source_open(&source, path, &own, error));
    lf_status status = read_world(world, &source, format, &own, error);
    lf_source_close(&source);
    return status;
}

lf_status lf_world_parse(lf_world **world, const void *bytes, size_t size, const char *name,
                         lf_format format, const lf_settings *settings, lf_error *error) {
    lf_settings own = settings ? *settings : lf_default_settings();
    lf_source source;
    lf_source_from_memory(&source, bytes, size, name, &own);
    return read_world(world, &source, format, &own, error);
}

lf_format lf_world_format(const lf_world *world) {
    return world->format;
}

lf_status lf_world_write(const lf_world *world, lf_output *output, lf_format format,
                         lf_error *error) {
    LF_TRY(check_format(format, error));
    formats[format == LF_FORMAT_AUTO ? world->format : format].write(world, output);
    return lf_output_status(output, error);
}

lf_status lf_world_save(const lf_world *world, const char *path, lf_format format,
                        lf_error *error) {
    if (format == LF_FORMAT_AUTO) LF_TRY(lf_format_of_path(path, &format, error));
    lf_output *output = NULL;
    LF_TRY(lf_output_open(&output, path, &world->job.settings, error));
    lf_status status = lf_world_write(world, output, format, error);
    if (status == LF_OK) status = lf_output_commit(output, error);
    lf_output_free(output);
    return status;
}
