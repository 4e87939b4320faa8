/* Netpbm's bitmaps, with black for alive. P1 and P4 are read, and P4 is written:
 *
 *     P4
 *     # life-fast generation=10 rule=B3/S23 edges=dead
 *     70 3
 *     (rows of whole bytes, with the leftmost cell in the top bit) */
#include <inttypes.h>
#include <stdio.h>

#include "life/formats/pattern.h"
#include "life/formats/rows.h"

#define RECORD_MARK "# life-fast "

enum { WORDS_A_PIECE = LF_MOST_OUTPUT_ROOM / 8, LONGEST_RECORD = 4096 };

/* Between our order and PBM's, in either direction. */
static uint64_t reverse_each_byte(uint64_t word) {
    word = (word & 0x5555555555555555) << 1 | (word >> 1 & 0x5555555555555555);
    word = (word & 0x3333333333333333) << 2 | (word >> 2 & 0x3333333333333333);
    return (word & 0x0f0f0f0f0f0f0f0f) << 4 | (word >> 4 & 0x0f0f0f0f0f0f0f0f);
}

static bool is_blank(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static bool parse_integer(const char *text, int64_t *value) {
    lf_span rest = {text, text + strlen(text)};
    return lf_take_integer(&rest, value) && rest.at == rest.end;
}

static bool parse_generation(const char *text, uint64_t *generation) {
    int64_t value = 0;
    bool good = parse_integer(text, &value) && value >= 0;
    *generation = (uint64_t)value;
    return good;
}

static bool parse_edges(const char *text, lf_edges *edges) {
    for (*edges = LF_EDGES_DEAD; lf_edges_name(*edges); ++*edges)
        if (strcmp(text, lf_edges_name(*edges)) == 0) return true;
    return false;
}

/* Unknown keys are skipped, which leaves room for later ones. */
static lf_status apply_record(lf_reader *reader, lf_place place, char *fields, lf_world *world) {
    for (char *value; (value = strsep(&fields, " \t"));) {
        const char *key = strsep(&value, "=");
        if (!value) continue;
        if ((strcmp(key, "generation") == 0 && !parse_generation(value, &world->generation)) ||
            (strcmp(key, "rule") == 0 && lf_rule_parse(value, &world->rule, NULL) != LF_OK) ||
            (strcmp(key, "x") == 0 && !parse_integer(value, &world->frame.xmin)) ||
            (strcmp(key, "y") == 0 && !parse_integer(value, &world->frame.ymin)) ||
            (strcmp(key, "edges") == 0 && !parse_edges(value, &world->edges)))
            return lf_reader_fail(reader, place, "the comment records an impossible %s, '%s'", key,
                                  value);
    }
    return LF_OK;
}

/* Stops before the line's end. */
static lf_status read_comment(lf_reader *reader, lf_world *world) {
    lf_place place = {reader->line, 0};
    char text[LONGEST_RECORD] = "";
    size_t length = 0;
    for (int c; (c = lf_reader_peek(reader)) != LF_END_OF_INPUT && c != '\n' && c != '\r';) {
        if (length + 1 < sizeof text) text[length++] = (char)c;
        lf_reader_next(reader);
    }
    if (length > 2 && text[2] == ' ' && strchr("NOC", text[1]))
        return lf_pattern_hash_line(&(lf_pattern){reader, world}, (lf_span){text, text + length});
    if (strncmp(text, RECORD_MARK, strlen(RECORD_MARK)) != 0) return LF_OK;
    return apply_record(reader, place, text + strlen(RECORD_MARK), world);
}

static lf_status skip_blanks_and_comments(lf_reader *reader, lf_world *world) {
    for (int c; (c = lf_reader_peek(reader)) == '#' || is_blank(c);) {
        if (c == '#')
            LF_TRY(read_comment(reader, world));
        else
            lf_reader_next(reader);
    }
    return LF_OK;
}

static lf_status read_side(lf_reader *reader, lf_world *world, const char *name, int64_t *side) {
    LF_TRY(skip_blanks_and_comments(reader, world));
    lf_place place = lf_reader_place(reader);
    int c = lf_reader_peek(reader);
    if (c < '0' || c > '9') return lf_reader_unexpected(reader, name);
    for (*side = 0; c >= '0' && c <= '9'; c = lf_reader_peek(reader)) {
        if (*side >= INT64_MAX / 10) return lf_reader_fail(reader, place, "%s is too large", name);
        *side = *side * 10 + (c - '0');
        lf_reader_next(reader);
    }
    return *side > 0 ? LF_OK : lf_reader_fail(reader, place, "%s must be at least 1", name);
}

static lf_status fail_cut_short(lf_reader *reader, const lf_plane *plane, int64_t y) {
    return lf_reader_fail(reader, (lf_place){0},
                          "the file is cut short: it ends in row %" PRId64 " of %" PRId64, y + 1,
                          plane->height);
}

static lf_status read_plain_row(lf_reader *reader, lf_world *world, int64_t y) {
    for (int64_t x = 0; x < world->plane.width; x++) {
        LF_TRY(skip_blanks_and_comments(reader, world));
        int c = lf_reader_peek(reader);
        if (c == LF_END_OF_INPUT) return fail_cut_short(reader, &world->plane, y);
        if (c != '0' && c != '1') return lf_reader_unexpected(reader, "0 or 1");
        lf_plane_edit(&world->plane, y)[x / 64] |= (uint64_t)(c == '1') << (x % 64);
        lf_reader_next(reader);
    }
    return LF_OK;
}

static lf_status read_raw_row(lf_reader *reader, lf_plane *plane, int64_t y) {
    uint64_t *row = lf_plane_edit(plane, y);
    int64_t bytes = lf_ceil_div(plane->width, 8);
    for (int64_t done = 0; done < bytes;) {
        int64_t count = lf_min(lf_span_size(lf_reader_look(reader, 1)), bytes - done);
        if (count == 0) return fail_cut_short(reader, plane, y);
        memcpy((char *)row + done, reader->at, (size_t)count);
        lf_reader_skip(reader, count);
        done += count;
    }
    for (int64_t i = 0, words = plane->row_words; i < words; i++)
        row[i] = reverse_each_byte(lf_little_endian(row[i]));
    row[plane->row_words - 1] &= lf_plane_last_mask(plane);
    return LF_OK;
}

static lf_status read_header(lf_reader *reader, lf_world *world, bool *raw) {
    lf_span magic = lf_reader_look(reader, 2);
    if (lf_span_size(magic) < 2 || magic.at[0] != 'P' || (magic.at[1] != '1' && magic.at[1] != '4'))
        return lf_reader_unexpected(reader, "P1 or P4");
    *raw = magic.at[1] == '4';
    lf_reader_skip(reader, 2);
    if (!*raw) lf_reader_unify_newlines(reader);

    int64_t width = 0;
    int64_t height = 0;
    LF_TRY(read_side(reader, world, "the width", &width));
    LF_TRY(read_side(reader, world, "the height", &height));
    if (lf_reader_peek(reader) == '#') LF_TRY(read_comment(reader, world));
    if (!is_blank(lf_reader_peek(reader)))
        return lf_reader_unexpected(reader, "a newline after the height");
    lf_reader_next(reader);

    return lf_start_rows(reader, &world->plane, width, height);
}

static lf_status read_in_parallel(lf_reader *reader, lf_plane *plane) {
    lf_row_file file = {reader->source->name, LF_FORMAT_PBM, lf_reader_offset(reader)};
    int64_t row_bytes = lf_row_bytes(plane->width, LF_FORMAT_PBM);
    int64_t size = (int64_t)reader->source->size - file.offset;
    if (size / row_bytes < plane->height) return fail_cut_short(reader, plane, size / row_bytes);
    if (size > plane->height * row_bytes + 2)
        lf_reader_warn(reader, (lf_place){0}, "what follows the first image is skipped");
    lf_error cause;
    return lf_reader_check(reader, plane->remote->calls->read(plane, &file, &cause), &cause);
}

/* The record's position waits in the world's frame until the cells are read. */
static lf_status place_cells(lf_reader *reader, lf_world *world) {
    lf_plane *plane = &world->plane;
    lf_box at = world->frame;
    world->frame = LF_EMPTY_BOX;
    if (reader->status != LF_OK || world->edges != LF_EDGES_INFINITE) return reader->status;
    if (at.xmin > LF_MAX_COORDINATE - plane->width + 1 ||
        at.ymin > LF_MAX_COORDINATE - plane->height + 1)
        return lf_reader_fail(reader, (lf_place){0}, "the image leaves the range of coordinates");
    lf_error cause;
    lf_status status = lf_world_add_plane(world, plane, at.xmin, at.ymin, &cause);
    lf_plane_free(plane, &world->job.budget);
    *plane = (lf_plane){0};
    return lf_reader_check(reader, status, &cause);
}

lf_status lf_read_pbm(lf_reader *reader, lf_world *world) {
    world->frame = (lf_box){0};
    bool raw = false;
    LF_TRY(read_header(reader, world, &raw));
    if (raw && world->plane.remote && lf_source_is_plain_file(reader->source)) {
        LF_TRY(read_in_parallel(reader, &world->plane));
        return place_cells(reader, world);
    }
    for (int64_t y = 0; y < world->plane.height; y++)
        LF_TRY(raw ? read_raw_row(reader, &world->plane, y) : read_plain_row(reader, world, y));

    LF_TRY(skip_blanks_and_comments(reader, world));
    int after = lf_reader_peek(reader);
    if (!raw && (after == '0' || after == '1'))
        return lf_reader_fail(reader, lf_reader_place(reader), "more cells than the header says");
    if (after != LF_END_OF_INPUT)
        lf_reader_warn(reader, (lf_place){0}, "what follows the first image is skipped");
    return place_cells(reader, world);
}

static void write_raw_row(lf_output *output, const lf_plane *plane, int64_t y) {
    const uint64_t *row = lf_plane_fetch(plane, y);
    int64_t bytes = lf_ceil_div(plane->width, 8);
    for (int64_t first = 0; first < plane->row_words; first += WORDS_A_PIECE) {
        int64_t words = lf_min(plane->row_words - first, WORDS_A_PIECE);
        char *to = lf_output_room(output);
        for (int64_t i = 0; i < words; i++) {
            uint64_t word = lf_little_endian(reverse_each_byte(row[first + i]));
            memcpy(to + i * 8, &word, sizeof word);
        }
        lf_output_advance(output, (size_t)lf_min(words * 8, bytes - first * 8));
    }
}

void lf_write_pbm_rows(const lf_plane *plane, lf_output *output) {
    lf_output_expect(output, (uint64_t)(lf_ceil_div(plane->width, 8) * plane->height));
    for (int64_t y = 0; y < plane->height && lf_output_is_good(output); y++)
        write_raw_row(output, plane, y);
}

void lf_write_pbm(const lf_world *world, const lf_plane *plane, lf_output *output) {
    char rule[LF_RULE_TEXT_SIZE];
    lf_output_printf(output, NULL, "P4\n" RECORD_MARK "generation=%" PRIu64 " rule=%s edges=%s",
                     world->generation, lf_rule_text(world->rule, rule),
                     lf_edges_name(world->edges));
    lf_box box;
    if (world->edges == LF_EDGES_INFINITE && lf_world_bounding_box(world, &box))
        lf_output_printf(output, NULL, " x=%" PRId64 " y=%" PRId64, box.xmin, box.ymin);
    lf_output_text(output, "\n");
    lf_write_comments(world, output, "#N ", "#O ", "#C ");
    lf_output_printf(output, NULL, "%" PRId64 " %" PRId64 "\n", plane->width, plane->height);
    if (!lf_write_in_parallel(plane, LF_FORMAT_PBM, output)) lf_write_pbm_rows(plane, output);
}
