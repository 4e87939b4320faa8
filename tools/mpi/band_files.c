#include "band_files.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "life/formats/pbm.h"
#include "os/os.h"
#include "ranks.h"

/* Files go in pieces, so that memory stays small and counts fit an int. */
enum { PIECE_BYTES = 1 << 20, MOST_CALL_BYTES = 1 << 30, HEADER_ROOM = 64 };

typedef struct open_file {
    MPI_File handle;
    MPI_Offset offset;
    lf_status status;
    lf_error *error;
} open_file;

/* MPI's own text for a failure seldom gives the cause. */
static lf_status check(open_file *file, int code, const char *what) {
    if (code == MPI_SUCCESS || file->status != LF_OK) return file->status;
    char cause[MPI_MAX_ERROR_STRING] = "";
    MPI_Error_string(code, cause, &(int){0});
    return file->status =
               LF_FAIL(file->error, LF_ERROR_IO, "rank %d cannot %s: %s", ranks_own(), what, cause);
}

static lf_status open_own(open_file *file, const char *path, int mode) {
    return check(file, MPI_File_open(MPI_COMM_SELF, path, mode, MPI_INFO_NULL, &file->handle),
                 strchr(path, ':') ? "open it, perhaps for the colon in its path"
                                   : "open it, which takes a folder that all ranks share");
}

/* Returns how many bytes were moved, which is fewer at the end of the file or of the disk. */
static size_t move_bytes(open_file *file, void *bytes, size_t size, bool writes) {
    size_t done = 0;
    for (int count = 1; done < size && count > 0 && file->status == LF_OK; done += (size_t)count) {
        MPI_Status result;
        char *at = (char *)bytes + done;
        count = (int)lf_min((int64_t)(size - done), MOST_CALL_BYTES);
        if (check(file,
                  writes
                      ? MPI_File_write_at(file->handle, file->offset, at, count, MPI_BYTE, &result)
                      : MPI_File_read_at(file->handle, file->offset, at, count, MPI_BYTE, &result),
                  writes ? "write; the disk may be full" : "read") != LF_OK)
            break;
        MPI_Get_count(&result, MPI_BYTE, &count);
        count = (int)lf_max(count, 0);
        file->offset += count;
    }
    return done;
}

static void note_doubt(void *is_doubtful, const char *message) {
    (void)message;
    *(bool *)is_doubtful = true;
}

/* Leaves *piece NULL unless it is plainly a grid. Only a lack of memory is a failure. */
static lf_status parse_piece(lf_world **piece, const char *bytes, size_t size, lf_format format,
                             lf_error *error) {
    bool is_doubtful = false;
    lf_settings settings = {
        .threads = 1, .max_memory = UINT64_MAX, .on_warning = note_doubt, .user = &is_doubtful};
    if (lf_world_parse(piece, bytes, size, "", format, &settings, NULL) == LF_ERROR_MEMORY)
        return LF_FAIL_NO_MEMORY(error);
    if (is_doubtful) {
        lf_world_free(*piece);
        *piece = NULL;
    }
    return LF_OK;
}

/* A piece of a PBM is given a header of its own. */
static lf_status read_piece(band *own, open_file *file, lf_format format, char *bytes, int64_t y,
                            int64_t rows, size_t size) {
    bool is_text = format != LF_FORMAT_PBM;
    size_t header = is_text ? 0
                            : (size_t)snprintf(bytes, HEADER_ROOM, "P4\n%" PRId64 " %" PRId64 "\n",
                                               own->shape.width, rows);
    size_t got = move_bytes(file, bytes + header, size, false);
    LF_TRY(file->status);
    bool ends_well = !is_text || own->top + y + rows == own->shape.height ||
                     (got == size && bytes[size - 1] == '\n');
    lf_world *piece = NULL;
    if (ends_well) LF_TRY(parse_piece(&piece, bytes, header + got, format, file->error));
    bool is_right =
        piece && lf_world_width(piece) == own->shape.width && lf_world_height(piece) == rows;
    if (is_right)
        memcpy(lf_world_edit_row(own->world, y), band_cells(piece).words,
               (size_t)(rows * band_cells(piece).row_words) * sizeof(uint64_t));
    lf_world_free(piece);
    if (is_right) return LF_OK;
    return LF_FAIL(file->error, LF_ERROR_INPUT, "rank %d cannot read rows from %" PRId64 " on",
                   ranks_own(), own->top + y + 1);
}

lf_status band_read(band *own, const char *path, row_file file, lf_error *error) {
    int64_t row_bytes = file.row_bytes;
    open_file input = {.offset = file.offset + own->top * row_bytes, .error = error};
    LF_TRY(open_own(&input, path, MPI_MODE_RDONLY));
    int64_t height = lf_world_height(own->world);
    int64_t most_rows = lf_max(PIECE_BYTES / row_bytes, 1);
    char *bytes = malloc((size_t)(most_rows * row_bytes) + HEADER_ROOM);
    lf_status status = bytes ? LF_OK : LF_FAIL_NO_MEMORY(error);
    for (int64_t y = 0; y < height && status == LF_OK; y += most_rows) {
        int64_t rows = lf_min(most_rows, height - y);
        status = read_piece(own, &input, file.format, bytes, y, rows, (size_t)(rows * row_bytes));
    }
    free(bytes);
    MPI_File_close(&input.handle);
    return status;
}

static lf_status write_bytes(void *user, const void *bytes, size_t size) {
    open_file *file = user;
    if (move_bytes(file, (void *)bytes, size, true) < size)
        check(file, MPI_ERR_IO, "write; the disk may be full");
    return file->status;
}

lf_status band_write(const band *own, const char *path, row_file file, bool syncs,
                     lf_error *error) {
    open_file out = {.offset = file.offset + own->top * file.row_bytes, .error = error};
    LF_TRY(open_own(&out, path, MPI_MODE_WRONLY));
    lf_output *output = NULL;
    lf_status status = lf_output_open_sink(&output, write_bytes, &out, NULL, error);
    if (status == LF_OK) {
        if (file.format == LF_FORMAT_PBM)
            lf_write_pbm_rows(own->world, output);
        else
            lf_world_write(own->world, output, file.format, NULL);
        lf_output_commit(output, NULL);
    }
    lf_output_free(output);
    if (syncs) check(&out, MPI_File_sync(out.handle), "write; the disk may be full");
    check(&out, MPI_File_close(&out.handle), "write; the disk may be full");
    return status == LF_OK ? out.status : status;
}

int64_t band_row_bytes(int64_t width, lf_format format) {
    switch (format) {
    case LF_FORMAT_PBM: return lf_ceil_div(width, 8);
    case LF_FORMAT_MATRIX: return 2 * width;
    case LF_FORMAT_ASCII: return width + 1;
    default: return 0;
    }
}

bool band_guess_text(const char *path, row_file *file, lf_topology *size) {
    FILE *input = fopen(path, "re");
    if (!input) return false;
    char *line = NULL;
    file->row_bytes = getline(&line, &(size_t){0}, input);
    lf_file_facts whole = lf_os_facts_of(fileno(input));
    bool is_sized = file->row_bytes > 0 && whole.kind != LF_NO_FILE;
    fclose(input);
    lf_world *row = NULL;
    if (is_sized) parse_piece(&row, line, (size_t)file->row_bytes, file->format, &(lf_error){0});
    free(line);
    if (!row) return false;
    size->width = lf_world_width(row);
    size->height = lf_ceil_div((int64_t)whole.size, file->row_bytes);
    lf_world_free(row);
    return true;
}
