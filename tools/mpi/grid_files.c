/* Has the ranks read and write their own rows of a file. */
#include <string.h>

#include "band_files.h"
#include "grid.h"
#include "life/formats/pbm.h"
#include "orders.h"
#include "worlds.h"

/* Other ranks may have another working folder. */
static lf_status give_for_file(const lf_world *world, order *given, const char *path,
                               lf_error *error) {
    if (!lf_os_full_path(path, given->path))
        return LF_FAIL(error, LF_ERROR_IO, "its full path cannot be found");
    given->path_size = strlen(given->path) + 1;
    return grid_give(lf_world_store(world), given, error);
}

/* Whether other ranks would find the same bytes under its name. */
static bool is_plain_file(const lf_source *source) {
    return source->size > 0 && !source->gzip && !source->is_utf16 &&
           strcmp(source->name, "<stdin>") != 0 &&
           strncmp(source->name, "/dev/", strlen("/dev/")) != 0;
}

static lf_status read_pbm(lf_reader *reader, lf_world *world) {
    lf_pbm file = {reader, world};
    LF_TRY(lf_read_pbm_head(&file));
    row_file rows = {LF_FORMAT_PBM, lf_reader_offset(reader),
                     band_row_bytes(lf_world_width(world), LF_FORMAT_PBM)};
    int64_t spare =
        (int64_t)reader->source->size - rows.offset - rows.row_bytes * lf_world_height(world);
    if (file.is_raw && spare >= 0 && is_plain_file(reader->source)) {
        if (spare > 2)
            lf_reader_warn(reader, (lf_place){0}, "what follows the first image is skipped");
        lf_error cause;
        LF_TRY(lf_reader_check(
            reader,
            give_for_file(world, &(order){ORDER_READ, .file = rows}, reader->source->name, &cause),
            &cause));
    } else {
        LF_TRY(lf_read_pbm_rows(&file));
    }
    return lf_place_pbm(&file);
}

/* False if the file is not plainly regular, or anything fails. */
static bool read_regular_text(const lf_source *source, lf_world *world) {
    row_file rows = {lf_world_notes(world)->format};
    lf_topology size = {LF_EDGES_DEAD};
    return is_plain_file(source) && band_guess_text(source->name, &rows, &size) &&
           lf_world_start(world, size, NULL) == LF_OK &&
           give_for_file(world, &(order){ORDER_READ, .file = rows}, source->name, NULL) == LF_OK;
}

static lf_status read_world(lf_reader *reader, lf_world *world) {
    lf_format format = lf_world_notes(world)->format;
    if (lf_world_states(world) > 2) return lf_read_any_format(reader, world);
    if (format == LF_FORMAT_PBM) return read_pbm(reader, world);
    if (format == LF_FORMAT_MATRIX || format == LF_FORMAT_ASCII) {
        LF_TRY(lf_expect_text(reader));
        if (read_regular_text(reader->source, world)) return LF_OK;
    }
    return lf_read_any_format(reader, world);
}

/* Room is taken now, where a full disk still shows plainly. */
static bool share(lf_replacement *file, int64_t size) {
    return lf_replacement_share(file) && lf_os_reserve(file->fd, size) &&
           lf_os_seek(file->fd, size);
}

static lf_status write_world(const lf_writing *to, lf_error *error) {
    lf_output *output = to->output;
    row_file rows = {to->format, 0, band_row_bytes(lf_world_width(to->world), to->format)};
    if (rows.row_bytes == 0 || lf_world_states(to->world) > 2 || !lf_output_can_rewrite(output))
        return lf_write_any_format(to, error);
    if (to->format == LF_FORMAT_PBM) lf_write_pbm_head(to);
    LF_TRY(lf_output_flush(output, error));
    rows.offset = (int64_t)output->written;
    output->written += (uint64_t)(rows.row_bytes * lf_world_height(to->world));
    lf_error cause;
    if (!share(&output->file, (int64_t)output->written))
        output->status = lf_fail_with_errno(&output->failure, output->name, "write");
    else if (give_for_file(to->world,
                           &(order){ORDER_WRITE, .file = rows, .syncs = output->file.syncs},
                           output->file.temporary, &cause) != LF_OK)
        output->status =
            LF_FAIL(&output->failure, LF_ERROR_IO, "%s: %s", output->name, cause.message);
    return lf_output_status(output, error);
}

const lf_file_calls grid_file_calls = {read_world, write_world};
