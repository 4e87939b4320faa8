/* Writes a record for each move to a NumPy file, whose layout docs/go.md gives. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "boards.h"
#include "common/program.h"
#include "files.h"
#include "io/npy.h"

/* The header is padded to a fixed size, so that it can be written again with the final count. */
enum { HEADER_SIZE = 192 };

typedef struct planes_file {
    grid_size size;
    bool only_counting;
    uint64_t positions, skipped_games;
    uint64_t promised; /* by the header as it stands */
} planes_file;

static void make_header(char header[HEADER_SIZE], const planes_file *file, bool packed) {
    char shape[64];
    if (packed)
        snprintf(shape, sizeof shape, "%" PRId64, (file->size.width * file->size.height + 7) / 8);
    else
        snprintf(shape, sizeof shape, "%" PRId64 ", %" PRId64, file->size.height, file->size.width);
    lf_npy_header(header, HEADER_SIZE,
                  "{'descr': [('planes', '|u1', (%d, %s)), ('move', '<i2')], "
                  "'fortran_order': False, 'shape': (%" PRIu64 ",), }",
                  LF_TRAINING_PLANES, shape, file->promised);
}

/* In place, as numpy.packbits() would each plane. Returns the new size. */
static size_t pack_planes(uint8_t *planes, size_t points) {
    uint8_t *to = planes;
    for (size_t plane = 0; plane < LF_TRAINING_PLANES; plane++) {
        for (size_t first = 0; first < points; first += 8) {
            const uint8_t *from = planes + plane * points + first;
            unsigned byte = 0;
            for (size_t i = 0; i < 8; i++)
                byte = byte << 1 | (from[i] & (first + i < points));
            *to++ = (uint8_t)byte;
        }
    }
    return (size_t)(to - planes);
}

static lf_status write_position(session *run, planes_file *file, lf_move move, lf_error *error) {
    if (file->positions == 0) {
        char header[HEADER_SIZE];
        make_header(header, file, run->chosen->packed);
        LF_TRY(lf_output_write(run->output, header, sizeof header, error));
    }
    uint8_t record[LF_TRAINING_PLANES * LF_MAX_BATCH_POINTS];
    size_t points = (size_t)(file->size.width * file->size.height);
    LF_TRY(lf_records_planes(run->records, move.colour, record, error));
    size_t size = LF_TRAINING_PLANES * points;
    memset(record + size, 0, 8);
    if (run->chosen->packed) size = pack_planes(record, points);
    size_t label = move.x == LF_PASS ? points : (size_t)(move.y * file->size.width + move.x);
    record[size++] = (uint8_t)label;
    record[size++] = (uint8_t)(label >> 8);
    return lf_output_write(run->output, record, size, error);
}

static lf_status write_game(session *run, const char *path, uint64_t game, void *context,
                            lf_error *error) {
    planes_file *file = context;
    grid_size size = {lf_records_width(run->records), lf_records_height(run->records)};
    lf_move move;
    if (!lf_records_next_move(run->records, &move)) return LF_OK;
    if (file->size.width == 0) file->size = size;
    if (size.width != file->size.width || size.height != file->size.height) {
        file->skipped_games++;
        return LF_OK;
    }
    do {
        bool has_label = move.x < size.width && move.y < size.height;
        if (has_label && !file->only_counting) LF_TRY(write_position(run, file, move, error));
        if (!file->only_counting) play_with_warning(run->records, path, game);
        file->positions += has_label;
    } while (lf_records_next_move(run->records, &move));
    return LF_OK;
}

/* A stream's header cannot be mended afterwards, so the games are read twice. */
static lf_status count_ahead(session *run, planes_file *file, lf_error *error) {
    for (const char **path = run->chosen->paths; *path; path++) {
        struct stat status;
        if (strcmp(*path, "-") == 0 ||
            (stat(*path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)))
            program_wrong_call("planes cannot both read and write a stream: name a file for one");
    }
    planes_file counted = {.size = file->size, .only_counting = true};
    LF_TRY(
        walk_games(run, &(walk){.visit = write_game, .context = &counted, .quiet = true}, error));
    file->promised = counted.positions;
    return LF_OK;
}

lf_status write_planes(session *run, lf_error *error) {
    if (lf_output_is_terminal(run->output))
        program_wrong_call("planes are binary, and are not sent to a terminal");
    planes_file file = {.size = run->chosen->size};
    if (!lf_output_can_rewrite(run->output)) LF_TRY(count_ahead(run, &file, error));
    LF_TRY(walk_games(run, &(walk){.visit = write_game, .context = &file}, error));

    if (file.skipped_games > 0)
        program_warn("skipped %" PRIu64 " game%s not on a %" PRId64 "x%" PRId64
                     " board; --size picks another",
                     file.skipped_games, file.skipped_games == 1 ? "" : "s", file.size.width,
                     file.size.height);
    if (file.positions == 0)
        return LF_FAIL(error, LF_ERROR_INPUT, "goban: found no moves, so nothing is written");
    if (file.positions == file.promised) return LF_OK;
    if (!lf_output_can_rewrite(run->output))
        return LF_FAIL(error, LF_ERROR_INPUT, "goban: the games changed while they were read");
    char header[HEADER_SIZE];
    file.promised = file.positions;
    make_header(header, &file, run->chosen->packed);
    return lf_output_rewrite(run->output, 0, header, sizeof header, error);
}
