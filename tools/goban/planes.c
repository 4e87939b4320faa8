/* Writes a record for each move to a NumPy file, whose layout docs/go-training.md gives. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/program.h"
#include "io/npy.h"
#include "walk.h"

/* The header is padded to a fixed size, so that it can be written again with the final count. */
enum { HEADER_SIZE = 192, OUTCOME_HEADER_SIZE = 256, MOST_LABEL_BYTES = 12 };
enum { RECORDS, SKIPPED_GAMES };

typedef struct planes_file {
    grid_size size;
    bool only_counting;
    uint64_t promised; /* by the header as it stands */
} planes_file;

static int plane_count(const options *chosen) {
    return LF_TRAINING_PLANES + 2 * chosen->history;
}

static size_t plane_bytes(const options *chosen, grid_size size) {
    size_t points = (size_t)(size.width * size.height);
    return chosen->packed ? (points + 7) / 8 : points;
}

static int symmetry_count(const options *chosen, grid_size size) {
    return !chosen->symmetries ? 1 : size.width == size.height ? LF_SYMMETRIES : LF_SYMMETRIES / 2;
}

/* Returns its size. */
static size_t make_header(char header[OUTCOME_HEADER_SIZE], const planes_file *file,
                          const options *chosen) {
    char shape[64];
    if (chosen->packed)
        snprintf(shape, sizeof shape, "%zu", plane_bytes(chosen, file->size));
    else
        snprintf(shape, sizeof shape, "%" PRId64 ", %" PRId64, file->size.height, file->size.width);
    size_t size = chosen->outcome ? OUTCOME_HEADER_SIZE : HEADER_SIZE;
    lf_npy_header(
        header, size,
        "{'descr': [('planes', '|u1', (%d, %s)), ('move', '<i2')%s], "
        "'fortran_order': False, 'shape': (%" PRIu64 ",), }",
        plane_count(chosen), shape,
        chosen->outcome
            ? ", ('outcome', '|i1'), ('colour', '|u1'), ('game', '<i4'), ('number', '<i4')"
            : "",
        file->promised);
    return size;
}

static uint8_t *put_number(uint8_t *to, uint64_t number, int bytes) {
    for (int i = 0; i < bytes; i++)
        *to++ = (uint8_t)(number >> 8 * i);
    return to;
}

static lf_status write_record(visit *game, lf_move move, int symmetry, lf_point winner,
                              uint8_t *record, lf_error *error) {
    const options *chosen = game->chosen;
    const planes_file *file = game->games->context;
    lf_encoding encoding = {chosen->history, symmetry, chosen->packed};
    int label = 0;
    LF_TRY(lf_records_encode(game->records, move, &encoding, record, &label, error));
    uint8_t *end = record + (size_t)plane_count(chosen) * plane_bytes(chosen, file->size);
    end = put_number(end, (uint64_t)label, 2);
    if (chosen->outcome) {
        *end++ = (uint8_t)(winner == LF_POINT_EMPTY ? 0 : winner == move.colour ? 1 : -1);
        *end++ = (uint8_t)move.colour;
        end = put_number(end, game->serial, 4);
        end = put_number(end, lf_records_move_number(game->records), 4);
    }
    return visit_write(game, record, (size_t)(end - record), error);
}

/* From the first record on, nothing more is shared between games. */
static lf_status start_file(visit *game, lf_error *error) {
    const planes_file *file = game->games->context;
    const options *chosen = game->chosen;
    game->games->goes_in_order = false;
    if (file->only_counting) return LF_OK;
    game->games->bytes_a_move = (size_t)(plane_count(chosen) * symmetry_count(chosen, file->size)) *
                                plane_bytes(chosen, file->size);
    char header[OUTCOME_HEADER_SIZE];
    return visit_write(game, header, make_header(header, file, chosen), error);
}

static lf_status write_move(visit *game, lf_move move, lf_point winner, uint8_t *record,
                            lf_error *error) {
    const planes_file *file = game->games->context;
    if (move.x < file->size.width && move.y < file->size.height) {
        if (game->games->goes_in_order) LF_TRY(start_file(game, error));
        int symmetries = symmetry_count(game->chosen, file->size);
        for (int symmetry = 0; symmetry < symmetries && !file->only_counting; symmetry++)
            LF_TRY(write_record(game, move, symmetry, winner, record, error));
        game->counts[RECORDS] += (uint64_t)symmetries;
    }
    lf_verdict verdict = lf_records_play(game->records);
    if (verdict != LF_VERDICT_LEGAL && !file->only_counting)
        visit_warn(game, "%s: game %" PRIu64 ", move %" PRIu64 ": %s",
                   program_input_name(game->path), game->number,
                   lf_records_move_number(game->records), lf_verdict_name(verdict));
    return LF_OK;
}

static lf_status write_game(visit *game, lf_error *error) {
    planes_file *file = game->games->context;
    const options *chosen = game->chosen;
    lf_record_info info = {.is_legal = true};
    if ((chosen->outcome || chosen->skips_illegal) &&
        lf_records_info(game->records, &info, NULL) != LF_OK)
        return LF_OK;
    lf_move move;
    if ((chosen->skips_illegal && !info.is_legal) || !lf_records_next_move(game->records, &move))
        return LF_OK;
    grid_size size = {lf_records_width(game->records), lf_records_height(game->records)};
    if (file->size.width == 0) file->size = size;
    game->counts[SKIPPED_GAMES] =
        size.width != file->size.width || size.height != file->size.height;
    if (game->counts[SKIPPED_GAMES]) return LF_OK;
    uint8_t *record =
        malloc((size_t)plane_count(chosen) * plane_bytes(chosen, size) + MOST_LABEL_BYTES);
    if (!record) return LF_FAIL(error, LF_ERROR_MEMORY, "goban: out of memory");
    lf_status status;
    do
        status = write_move(game, move, info.winner, record, error);
    while (status == LF_OK && lf_records_next_move(game->records, &move));
    free(record);
    return status;
}

static void refuse_stream(const char *path) {
    if (strcmp(path, "-") == 0 || lf_os_facts(path).kind == LF_SPECIAL_FILE)
        program_wrong_call("planes cannot both read and write a stream: name a file for one");
}

/* A stream's header cannot be mended afterwards, so the games are read twice. */
static lf_status count_ahead(session *run, planes_file *file, lf_error *error) {
    for (const char **path = run->chosen->paths; *path; path++)
        refuse_stream(*path);
    if (run->chosen->list) refuse_stream(run->chosen->list);
    planes_file counted = {.size = file->size, .only_counting = true};
    walk games = {.visit = write_game, .context = &counted, .quiet = true, .goes_in_order = true};
    LF_TRY(walk_games(run, &games, error));
    file->promised = games.counts[RECORDS];
    return LF_OK;
}

lf_status write_planes(session *run, lf_error *error) {
    if (lf_output_is_terminal(run->output))
        program_wrong_call("planes are binary, and are not sent to a terminal");
    planes_file file = {.size = run->chosen->size};
    if (!lf_output_can_rewrite(run->output)) LF_TRY(count_ahead(run, &file, error));
    walk games = {.visit = write_game, .context = &file, .goes_in_order = true};
    LF_TRY(walk_games(run, &games, error));

    uint64_t skipped = games.counts[SKIPPED_GAMES];
    if (skipped > 0)
        program_warn("skipped %" PRIu64 " game%s not on a %" PRId64 "x%" PRId64
                     " board; --size picks another",
                     skipped, skipped == 1 ? "" : "s", file.size.width, file.size.height);
    if (games.counts[RECORDS] == 0)
        return LF_FAIL(error, LF_ERROR_INPUT, "goban: found no moves, so nothing is written");
    if (games.counts[RECORDS] == file.promised) return LF_OK;
    if (!lf_output_can_rewrite(run->output))
        return LF_FAIL(error, LF_ERROR_INPUT, "goban: the games changed while they were read");
    char header[OUTCOME_HEADER_SIZE];
    file.promised = games.counts[RECORDS];
    return lf_output_rewrite(run->output, 0, header, make_header(header, &file, run->chosen),
                             error);
}
