#include "life/formats/checkpoint.h"

#include <inttypes.h>
#include <stdio.h>

#include "life/checksum.h"

#define RECORD_START "life-fast checkpoint:"
#define RECORD_END " checksum="

enum { SEARCHED_BYTES = 1024, SEARCHED_LINES = 4 };

lf_status lf_checkpoint_record(const lf_world *world, char record[LF_RECORD_SIZE],
                               lf_error *error) {
    uint64_t checksum = 0;
    LF_TRY(lf_world_checksum(world, &checksum, error));
    char place[96];
    lf_box box = {0};
    if (world->edges == LF_EDGES_INFINITE) {
        lf_world_bounding_box(world, &box);
        snprintf(place, sizeof place, "position=%" PRId64 ",%" PRId64, box.xmin, box.ymin);
    } else {
        snprintf(place, sizeof place, "position=0,0 size=%" PRId64 "x%" PRId64, world->plane.width,
                 world->plane.height);
    }
    char rule[LF_RULE_TEXT_SIZE];
    snprintf(record, LF_RECORD_SIZE,
             RECORD_START " generation=%" PRIu64 " rule=%s edges=%s %s" RECORD_END "%016" PRIx64,
             world->generation, lf_rule_text(world->rule, rule), lf_edges_name(world->edges), place,
             checksum);
    return LF_OK;
}

static bool holds(lf_span line, const char *text) {
    return memmem(line.at, (size_t)lf_span_size(line), text, strlen(text)) != NULL;
}

bool lf_resembles_record(lf_span comment) {
    return lf_starts_with(comment, RECORD_START) ||
           (holds(comment, "position=") && holds(comment, RECORD_END));
}

/* Whether all the text could be how a checkpoint of this format starts. */
static bool is_cut_from_start(lf_span text, lf_format format) {
    const char *start = format == LF_FORMAT_MC    ? LF_CHECKPOINT_MACROCELL
                        : format == LF_FORMAT_RLE ? "#CXRLE Pos="
                                                  : "";
    size_t size = (size_t)lf_span_size(text);
    return size > 0 && size <= strlen(start) && memcmp(text.at, start, size) == 0;
}

bool lf_looks_like_checkpoint(lf_reader *reader, lf_format by_name) {
    lf_span text = lf_reader_window(reader, SEARCHED_BYTES);
    if (lf_starts_with(text, LF_CHECKPOINT_MACROCELL) || is_cut_from_start(text, by_name))
        return true;
    lf_span line;
    for (int i = 0; i < SEARCHED_LINES && lf_take_line(&text, &line); i++)
        if (lf_starts_with(line, "#C " RECORD_START) ||
            (holds(line, " position=") && holds(line, RECORD_END)))
            return true;
    return false;
}

static bool take_record(lf_list *comments, const char *record) {
    char line[LF_RECORD_SIZE + 2];
    size_t size = (size_t)snprintf(line, sizeof line, "C%s\n", record);
    char *text = comments->block.data;
    if (comments->count < size || memcmp(text, line, size) != 0) return false;
    comments->count -= size;
    memmove(text, text + size, comments->count);
    return true;
}

lf_status lf_check_checkpoint(lf_reader *reader, lf_world *world, lf_status status) {
    lf_error cause = {"what it holds does not match its record"};
    if (status == LF_OK) {
        char record[LF_RECORD_SIZE];
        LF_TRY(lf_reader_check(reader, lf_checkpoint_record(world, record, &cause), &cause));
        if (take_record(&world->comments, record)) return LF_OK;
    } else if (status != LF_ERROR_INPUT || !reader->error) {
        return status;
    } else {
        /* The message starts with the name, which is about to be given again. */
        const char *rest = reader->error->message;
        size_t named = strlen(reader->source->name);
        if (strncmp(rest, reader->source->name, named) == 0) rest += named + 1;
        lf_describe(&cause, "%s%s", *rest == ' ' ? "" : "line ", rest + (*rest == ' '));
    }
    return LF_FAIL(reader->error, LF_ERROR_INPUT,
                   "%.600s: this checkpoint is cut short or damaged: %s", reader->source->name,
                   cause.message);
}
