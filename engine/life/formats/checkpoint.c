#include "life/formats/checkpoint.h"

#include <inttypes.h>
#include <stdio.h>

#define RECORD_START "life-fast checkpoint:"
#define RECORD_END " checksum="

enum { SEARCHED_BYTES = 1024, SEARCHED_LINES = 4 };

static lf_status make_record(const lf_world *world, const char *rule, char record[LF_RECORD_SIZE],
                             lf_error *error) {
    uint64_t checksum = 0;
    LF_TRY(lf_world_checksum(world, &checksum, error));
    char place[96];
    lf_box box = {0};
    if (lf_world_edges(world) == LF_EDGES_INFINITE) {
        lf_world_bounding_box(world, &box);
        snprintf(place, sizeof place, "position=%" PRId64 ",%" PRId64, box.xmin, box.ymin);
    } else {
        snprintf(place, sizeof place, "position=0,0 size=%" PRId64 "x%" PRId64,
                 lf_world_width(world), lf_world_height(world));
    }
    snprintf(
        record, LF_RECORD_SIZE,
        RECORD_START " generation=%" PRIu64 " rule=%.255s edges=%s %s" RECORD_END "%016" PRIx64,
        lf_world_generation(world), rule, lf_edges_name(lf_world_edges(world)), place, checksum);
    return LF_OK;
}

lf_status lf_checkpoint_record(const lf_world *world, char record[LF_RECORD_SIZE],
                               lf_error *error) {
    char rule[LF_WORLD_RULE_TEXT_SIZE];
    return make_record(world, lf_world_rule_text(world, rule), record, error);
}

static lf_status count_quad(void *count, const lf_quad *quad, lf_error *error) {
    (void)quad, (void)error;
    ++*(double *)count;
    return LF_OK;
}

double lf_checkpoint_reading_bytes(const lf_world *world, lf_format format) {
    /* Stores grow by doubling, and a macrocell is a tree before it is anything else. */
    enum { BUFFERS = 256 << 10, BYTES_A_QUAD = 104, BYTES_A_BLOCK = 2 * LF_BLOCK_BYTES + 64 };
    lf_topology topology = lf_world_topology(world);
    lf_box box = lf_extent_of(topology);
    if (!lf_is_grid(topology) && !lf_world_bounding_box(world, &box)) return 0;
    double blocks = lf_box_area(lf_blocks_of(box, 0));
    double grid = ((double)((uint64_t)box.xmax - (uint64_t)box.xmin) / 8 + 8) *
                  lf_world_job(world)->planes *
                  ((double)((uint64_t)box.ymax - (uint64_t)box.ymin) + 1);
    if (lf_is_grid(topology))
        return BUFFERS + grid + (format == LF_FORMAT_MC ? blocks * 86 * BYTES_A_QUAD : 0);
    if (format != LF_FORMAT_MC)
        return BUFFERS + lf_world_blocks(world) * BYTES_A_BLOCK * lf_world_job(world)->planes +
               (format == LF_FORMAT_PBM ? grid : 0);
    double quads = 0;
    lf_world_list_quads(world, count_quad, &quads, (lf_budget){UINT64_MAX}, NULL);
    return BUFFERS + quads * BYTES_A_QUAD;
}

static bool holds(lf_span line, const char *text) {
    return lf_find(line, text) != NULL;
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

/* The rule as the first comment spells it if that is the world's rule, and else as we do. */
static const char *recorded_spelling(const lf_world *world, char text[LF_RECORD_SIZE]) {
    const lf_list *comments = &lf_world_notes(world)->comments;
    char first[LF_RECORD_SIZE] = "";
    if (comments->count > 0)
        memcpy(first, comments->block.data,
               (size_t)lf_min((int64_t)comments->count, sizeof first - 1));
    const char *field = strstr(first, " rule=");
    lf_any_rule rule;
    char usual[LF_WORLD_RULE_TEXT_SIZE];
    char recorded[LF_ANY_RULE_TEXT_SIZE];
    lf_world_rule_text(world, usual);
    bool is_same = field && sscanf(field, " rule=%255s", text) == 1 &&
                   lf_any_rule_parse(text, &rule, NULL) == LF_OK &&
                   strcmp(lf_any_rule_text(&rule, recorded), usual) == 0;
    return is_same ? text : memcpy(text, usual, sizeof usual);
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
        char rule[LF_RECORD_SIZE];
        LF_TRY(lf_reader_check(
            reader, make_record(world, recorded_spelling(world, rule), record, &cause), &cause));
        if (take_record(&lf_world_notes(world)->comments, record)) return LF_OK;
    } else if (status != LF_ERROR_INPUT || !reader->error ||
               lf_source_is_past_limit(reader->source)) {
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
