#include "life/formats/formats.h"

#include <strings.h>

/* What a format spells out. */
typedef enum extent { WHOLE_ROWS, LIVE_CELLS, DISTINCT_SQUARES } extent;

static const struct {
    const char *name;
    const char *extension;
    lf_format_reader *read;
    lf_format_writer *write;
    extent extent;
    bool holds_states;
} formats[] = {
    [LF_FORMAT_AUTO] = {"auto"},
    [LF_FORMAT_MATRIX] = {"matrix", NULL, lf_read_matrix, lf_write_matrix, WHOLE_ROWS, true},
    [LF_FORMAT_ASCII] = {"ascii", NULL, lf_read_ascii, lf_write_ascii, WHOLE_ROWS},
    [LF_FORMAT_JSON] = {"json", ".json", lf_read_json, lf_write_json, WHOLE_ROWS, true},
    [LF_FORMAT_PBM] = {"pbm", ".pbm", lf_read_pbm, lf_write_pbm, WHOLE_ROWS},
    [LF_FORMAT_RLE] = {"rle", ".rle", lf_read_rle, lf_write_rle, LIVE_CELLS, true},
    [LF_FORMAT_CELLS] = {"cells", ".cells", lf_read_cells, lf_write_cells, WHOLE_ROWS},
    [LF_FORMAT_LIFE106] = {"life106", ".lif", lf_read_life10x, lf_write_life106, LIVE_CELLS},
    [LF_FORMAT_MC] = {"mc", ".mc", lf_read_macrocell, lf_write_macrocell, DISTINCT_SQUARES, true},
    [LF_FORMAT_NPY] = {"npy", ".npy", lf_read_npy, lf_write_npy, WHOLE_ROWS, true},
    [LF_FORMAT_MCL] = {"mcl", ".mcl", lf_read_mcell},
};

/* Past these, writing out an infinite world is surely a mistake. */
static const double MOST_BOX_CELLS = 0x1p32;
static const double MOST_BOX_SIDE = 0x1p26;
static const double MOST_LISTED_CELLS = 0x1p32;

/* A matrix under one of these names would only confuse the program that opens it. */
static const char *const unwritable[] = {".png", ".gif", ".svg"};

const char *lf_format_name(lf_format format) {
    return (size_t)format < LF_COUNT(formats) ? formats[format].name : NULL;
}

bool lf_format_is_binary(lf_format format) {
    return format == LF_FORMAT_PBM || format == LF_FORMAT_NPY;
}

lf_status lf_check_format(lf_format format, lf_error *error) {
    if (lf_format_name(format)) return LF_OK;
    return LF_FAIL(error, LF_ERROR_ARGUMENT, "there is no format number %d", (int)format);
}

/* A ".gz" after it is passed over. */
static bool has_extension(const char *path, const char *extension) {
    size_t length = strlen(path) - (lf_is_gzip_name(path) ? strlen(".gz") : 0);
    return extension && length >= strlen(extension) &&
           strncasecmp(path + length - strlen(extension), extension, strlen(extension)) == 0;
}

lf_status lf_format_of_path(const char *path, lf_format *format, lf_error *error) {
    *format = has_extension(path, ".life") ? LF_FORMAT_LIFE106 : LF_FORMAT_AUTO;
    for (size_t i = 0; i < LF_COUNT(formats); i++)
        if (has_extension(path, formats[i].extension)) *format = (lf_format)i;
    for (size_t i = 0; i < LF_COUNT(unwritable); i++)
        if (has_extension(path, unwritable[i]))
            return LF_FAIL(error, LF_ERROR_UNSUPPORTED,
                           "%s: %s is a picture, which is not written here or compressed", path,
                           unwritable[i]);
    if (has_extension(path, ".npz"))
        return LF_FAIL(error, LF_ERROR_UNSUPPORTED,
                       "%s: .npz archives are not written; name it .npy", path);
    return LF_OK;
}

lf_status lf_check_writable(const lf_world *world, lf_format format, lf_error *error) {
    LF_TRY(lf_check_format(format, error));
    if (format == LF_FORMAT_AUTO) return LF_OK;
    if (!formats[format].write)
        return LF_FAIL(error, LF_ERROR_ARGUMENT,
                       "%s is read but not written; the format rle would do", formats[format].name);
    if (lf_world_states(world) == 2 || formats[format].holds_states) return LF_OK;
    return LF_FAIL(
        error, LF_ERROR_ARGUMENT,
        "%s holds only two states, but the rule has %d; the formats rle, mc, matrix, json "
        "and npy would do",
        formats[format].name, lf_world_states(world));
}

lf_format lf_world_format(const lf_world *world) {
    lf_format format = lf_world_notes(world)->format;
    if (lf_check_writable(world, format, NULL) == LF_OK) return format;
    return format == LF_FORMAT_ASCII || format == LF_FORMAT_PBM ? LF_FORMAT_MATRIX : LF_FORMAT_RLE;
}

lf_status lf_read_any_format(lf_reader *reader, lf_world *world) {
    return formats[lf_world_notes(world)->format].read(reader, world);
}

static lf_status write_bounding_box(const lf_writing *to, lf_error *error) {
    lf_box box = {0};
    lf_world_bounding_box(to->world, &box);
    double width = (double)box.xmax - (double)box.xmin + 1;
    double height = (double)box.ymax - (double)box.ymin + 1;
    if (width * height > MOST_BOX_CELLS || width > MOST_BOX_SIDE || height > MOST_BOX_SIDE)
        return LF_FAIL(
            error, LF_ERROR_INPUT,
            "the pattern spans %.0fx%.0f cells, too many for %s; the formats rle and mc would do",
            width, height, formats[to->format].name);
    lf_world *grid = NULL;
    LF_TRY(lf_world_crop(&grid, to->world, box, to->room, error));
    lf_writing cropped = *to;
    cropped.grid = grid;
    lf_status status = formats[to->format].write(&cropped, error);
    lf_world_free(grid);
    return status;
}

lf_status lf_write_any_format(const lf_writing *to, lf_error *error) {
    bool is_infinite = lf_world_edges(to->world) == LF_EDGES_INFINITE;
    extent written = formats[to->format].extent;
    if (is_infinite && written != DISTINCT_SQUARES &&
        (double)lf_world_population(to->world) > MOST_LISTED_CELLS)
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "the pattern has too many cells for %s; the format mc would do",
                       formats[to->format].name);
    return (is_infinite && written == WHOLE_ROWS ? write_bounding_box
                                                 : formats[to->format].write)(to, error);
}
