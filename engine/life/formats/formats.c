/* The table of formats, and loading and saving through it. */
#include <strings.h>

#include "core/machine.h"
#include "life/formats/checkpoint.h"

static const struct {
    const char *name;
    const char *extension;
    lf_status (*read)(lf_reader *reader, lf_world *world);
    lf_grid_writer *write_grid;
    lf_pattern_writer *write_pattern;
} formats[] = {
    [LF_FORMAT_AUTO] = {"auto", NULL, NULL, NULL, NULL},
    [LF_FORMAT_MATRIX] = {"matrix", NULL, lf_read_matrix, lf_write_matrix, NULL},
    [LF_FORMAT_ASCII] = {"ascii", NULL, lf_read_ascii, lf_write_ascii, NULL},
    [LF_FORMAT_JSON] = {"json", ".json", lf_read_json, lf_write_json, NULL},
    [LF_FORMAT_PBM] = {"pbm", ".pbm", lf_read_pbm, lf_write_pbm, NULL},
    [LF_FORMAT_RLE] = {"rle", ".rle", lf_read_rle, NULL, lf_write_rle},
    [LF_FORMAT_CELLS] = {"cells", ".cells", lf_read_cells, lf_write_cells, NULL},
    [LF_FORMAT_LIFE106] = {"life106", ".lif", lf_read_life10x, NULL, lf_write_life106},
    [LF_FORMAT_MC] = {"mc", ".mc", lf_read_macrocell, NULL, lf_write_macrocell},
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
    return format == LF_FORMAT_PBM;
}

static lf_status check_format(lf_format format, lf_error *error) {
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
    return LF_OK;
}

static lf_status read_format(lf_reader *reader, lf_format format, lf_world *world) {
    LF_TRY(check_format(format, reader->error));
    lf_format by_name = LF_FORMAT_AUTO;
    lf_format_of_path(reader->source->name, &by_name, NULL);
    reader->is_checkpoint = lf_looks_like_checkpoint(reader, by_name);
    lf_status status = format == LF_FORMAT_AUTO ? lf_sniff_format(reader, by_name, &format) : LF_OK;
    world->format = format;
    if (status == LF_OK) status = formats[format].read(reader, world);
    return reader->is_checkpoint ? lf_check_checkpoint(reader, world, status) : status;
}

static lf_status read_world(const lf_remote_calls *remote, lf_world **world, lf_source *source,
                            lf_format format, const lf_settings *settings, lf_error *error) {
    LF_TRY(lf_world_new(world, settings, error));
    (*world)->job.remote = remote;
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
    return lf_world_load_at(NULL, world, path, format, settings, error);
}

lf_status lf_world_load_at(const lf_remote_calls *remote, lf_world **world, const char *path,
                           lf_format format, const lf_settings *settings, lf_error *error) {
    *world = NULL;
    lf_job job;
    LF_TRY(lf_job_init(&job, settings, error));
    lf_source source;
    LF_TRY(lf_source_open(&source, path, &job.settings, error));
    lf_status status = read_world(remote, world, &source, format, &job.settings, error);
    lf_source_close(&source);
    return status;
}

lf_status lf_world_parse(lf_world **world, const void *bytes, size_t size, const char *name,
                         lf_format format, const lf_settings *settings, lf_error *error) {
    *world = NULL;
    lf_job job;
    LF_TRY(lf_job_init(&job, settings, error));
    lf_source source;
    lf_source_from_memory(&source, bytes, size, name, &job.settings);
    lf_status status = read_world(NULL, world, &source, format, &job.settings, error);
    lf_source_close(&source);
    return status;
}

lf_format lf_world_format(const lf_world *world) {
    return world->format;
}

static lf_status write_infinite(const lf_world *world, lf_output *output, lf_format format,
                                lf_error *error) {
    bool too_many = (double)lf_world_population(world) > MOST_LISTED_CELLS;
    if (too_many && format != LF_FORMAT_MC)
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "the pattern has too many cells for %s; the format mc would do",
                       formats[format].name);
    if (formats[format].write_pattern) return formats[format].write_pattern(world, output, error);

    lf_box box = {0};
    lf_world_bounding_box(world, &box);
    double width = (double)box.xmax - (double)box.xmin + 1;
    double height = (double)box.ymax - (double)box.ymin + 1;
    if (width * height > MOST_BOX_CELLS || width > MOST_BOX_SIDE || height > MOST_BOX_SIDE)
        return LF_FAIL(
            error, LF_ERROR_INPUT,
            "the pattern spans %.0fx%.0f cells, too many for %s; the formats rle and mc would do",
            width, height, formats[format].name);
    lf_budget budget = world->job.budget;
    lf_plane plane;
    LF_TRY(lf_world_to_plane(world, box, &plane, &budget, error));
    formats[format].write_grid(world, &plane, output);
    lf_plane_free(&plane, &budget);
    return LF_OK;
}

lf_status lf_world_write(const lf_world *world, lf_output *output, lf_format format,
                         lf_error *error) {
    LF_TRY(check_format(format, error));
    if (format == LF_FORMAT_AUTO) format = world->format;
    if (world->edges == LF_EDGES_INFINITE)
        LF_TRY(write_infinite(world, output, format, error));
    else if (formats[format].write_pattern)
        LF_TRY(formats[format].write_pattern(world, output, error));
    else
        formats[format].write_grid(world, &world->plane, output);
    return lf_output_status(output, error);
}

static lf_status save(const lf_world *world, const char *path, lf_format format, lf_error *error) {
    lf_output *output = NULL;
    LF_TRY(lf_output_open(&output, path, &world->job.settings, error));
    output->file.syncs = world->record != NULL;
    lf_status status = lf_world_write(world, output, format, error);
    if (status == LF_OK) status = lf_output_commit(output, error);
    lf_output_free(output);
    return status;
}

lf_status lf_world_save(const lf_world *world, const char *path, lf_format format,
                        lf_error *error) {
    if (format == LF_FORMAT_AUTO) LF_TRY(lf_format_of_path(path, &format, error));
    return save(world, path, format, error);
}

lf_status lf_world_save_checkpoint(const lf_world *world, const char *path, lf_error *error) {
    lf_format format = LF_FORMAT_AUTO;
    lf_format_of_path(path, &format, NULL);
    if (format != LF_FORMAT_PBM && format != LF_FORMAT_RLE && format != LF_FORMAT_MC)
        return LF_FAIL(error, LF_ERROR_ARGUMENT,
                       "%s: a checkpoint is .pbm, .rle or .mc, or their .gz", path);
    char record[LF_RECORD_SIZE];
    LF_TRY(lf_checkpoint_record(world, record, error));
    /* Writing changes nothing, so it may share the world's cells. */
    lf_world recorded = *world;
    recorded.record = record;
    /* A world that has filled its budget is the one that most needs saving. */
    recorded.job.budget.limit = recorded.job.budget.used + lf_machine_memory();
    return save(&recorded, path, format, error);
}
