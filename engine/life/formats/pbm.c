#include "life/formats/pbm.h"

#include <inttypes.h>
#include <stdio.h>

#include "life/edges.h"
#include "life/formats/pattern.h"
#include "life/rules/automaton.h"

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
    lf_span rest = lf_span_of(text);
    return lf_take_integer(&rest, value) && rest.at == rest.end;
}

static bool parse_generation(const char *text, lf_world *world) {
    int64_t value = 0;
    bool good = parse_integer(text, &value) && value >= 0;
    lf_world_set_generation(world, (uint64_t)value);
    return good;
}

static bool parse_rule(const char *text, lf_pbm *file) {
    lf_automaton named;
    if (lf_automaton_read(&named, text, NULL) != LF_OK || lf_automaton_states(&named) > 2)
        return false;
    file->rule = named.rule;
    file->joins = named.topology.joins;
    file->has_rule = true;
    return true;
}

static bool parse_edges(const char *text, lf_edges *edges) {
    for (*edges = LF_EDGES_DEAD; lf_edges_name(*edges); ++*edges)
        if (strcmp(text, lf_edges_name(*edges)) == 0) return true;
    return false;
}

/* Unknown keys are skipped, which leaves room for later ones. */
static lf_status apply_record(lf_pbm *file, lf_place place, char *fields) {
    char *rest = NULL;
    for (char *key; (key = strtok_r(fields, " \t", &rest)); fields = NULL) {
        char *value = strchr(key, '=');
        if (!value) continue;
        *value++ = '\0';
        if ((strcmp(key, "generation") == 0 && !parse_generation(value, file->world)) ||
            (strcmp(key, "rule") == 0 && !parse_rule(value, file)) ||
            (strcmp(key, "x") == 0 && !parse_integer(value, &file->x)) ||
            (strcmp(key, "y") == 0 && !parse_integer(value, &file->y)) ||
            (strcmp(key, "edges") == 0 && !parse_edges(value, &file->edges)))
            return lf_reader_fail(file->reader, place, "the comment records an impossible %s, '%s'",
                                  key, value);
    }
    return LF_OK;
}

/* Stops before the line's end. */
static lf_status read_comment(lf_pbm *file) {
    lf_reader *reader = file->reader;
    lf_place place = {reader->line, 0};
    char text[LONGEST_RECORD] = "";
    size_t length = 0;
    for (int c; (c = lf_reader_peek(reader)) != LF_END_OF_INPUT && c != '\n' && c != '\r';) {
        if (length + 1 < sizeof text) text[length++] = (char)c;
        lf_reader_next(reader);
    }
    if (length > 2 && text[2] == ' ' && strchr("NOC", text[1]))
        return lf_pattern_hash_line(&(lf_pattern){reader, file->world},
                                    (lf_span){text, text + length}, place.line);
    if (strncmp(text, RECORD_MARK, strlen(RECORD_MARK)) != 0) return LF_OK;
    return apply_record(file, place, text + strlen(RECORD_MARK));
}

static lf_status skip_blanks_and_comments(lf_pbm *file) {
    lf_reader *reader = file->reader;
    for (int c; (c = lf_reader_peek(reader)) == '#' || is_blank(c);) {
        if (c == '#')
            LF_TRY(read_comment(file));
        else
            lf_reader_next(reader);
    }
    return LF_OK;
}

static lf_status read_side(lf_pbm *file, const char *name, int64_t *side) {
    lf_reader *reader = file->reader;
    LF_TRY(skip_blanks_and_comments(file));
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

lf_status lf_read_pbm_head(lf_pbm *file) {
    lf_reader *reader = file->reader;
    lf_span magic = lf_reader_look(reader, 2);
    if (lf_span_size(magic) < 2 || magic.at[0] != 'P' || (magic.at[1] != '1' && magic.at[1] != '4'))
        return lf_reader_unexpected(reader, "P1 or P4");
    file->is_raw = magic.at[1] == '4';
    lf_reader_skip(reader, 2);
    if (!file->is_raw) lf_reader_unify_newlines(reader);

    lf_topology grid = {LF_EDGES_DEAD};
    LF_TRY(read_side(file, "the width", &grid.width));
    LF_TRY(read_side(file, "the height", &grid.height));
    if (lf_reader_peek(reader) == '#') LF_TRY(read_comment(file));
    if (!is_blank(lf_reader_peek(reader)))
        return lf_reader_unexpected(reader, "a newline after the height");
    lf_reader_next(reader);
    lf_error cause;
    return lf_reader_check(reader, lf_world_start(file->world, grid, &cause), &cause);
}

static lf_status fail_cut_short(const lf_pbm *file, int64_t y) {
    return lf_reader_fail(file->reader, (lf_place){0},
                          "the file is cut short: it ends in row %" PRId64 " of %" PRId64, y + 1,
                          lf_world_height(file->world));
}

static lf_status read_plain_row(lf_pbm *file, int64_t y, int64_t width) {
    uint64_t *row = lf_world_edit_row(file->world, y);
    for (int64_t x = 0; x < width; x++) {
        LF_TRY(skip_blanks_and_comments(file));
        int c = lf_reader_peek(file->reader);
        if (c == LF_END_OF_INPUT) return fail_cut_short(file, y);
        if (c != '0' && c != '1') return lf_reader_unexpected(file->reader, "0 or 1");
        row[x / 64] |= (uint64_t)(c == '1') << (x % 64);
        lf_reader_next(file->reader);
    }
    return LF_OK;
}

static lf_status read_raw_row(lf_pbm *file, int64_t y, int64_t width) {
    lf_reader *reader = file->reader;
    uint64_t *row = lf_world_edit_row(file->world, y);
    int64_t bytes = lf_ceil_div(width, 8);
    for (int64_t done = 0; done < bytes;) {
        int64_t count = lf_min(lf_span_size(lf_reader_look(reader, 1)), bytes - done);
        if (count == 0) return fail_cut_short(file, y);
        memcpy((char *)row + done, reader->at, (size_t)count);
        lf_reader_skip(reader, count);
        done += count;
    }
    int64_t last = (width - 1) / 64;
    for (int64_t i = 0; i <= last; i++)
        row[i] = reverse_each_byte(lf_little_endian(row[i]));
    row[last] &= lf_low_bits(width - last * 64);
    return LF_OK;
}

lf_status lf_read_pbm_rows(lf_pbm *file) {
    lf_reader *reader = file->reader;
    lf_topology grid = lf_world_topology(file->world);
    for (int64_t y = 0; y < grid.height; y++)
        LF_TRY((file->is_raw ? read_raw_row : read_plain_row)(file, y, grid.width));

    LF_TRY(skip_blanks_and_comments(file));
    int after = lf_reader_peek(reader);
    if (!file->is_raw && (after == '0' || after == '1'))
        return lf_reader_fail(reader, lf_reader_place(reader), "more cells than the header says");
    if (after != LF_END_OF_INPUT)
        lf_reader_warn(reader, (lf_place){0}, "what follows the first image is skipped");
    return reader->status;
}

static lf_status join_edges(const lf_pbm *file, lf_error *error) {
    lf_topology joined = lf_world_topology(file->world);
    joined.joins = file->joins;
    if (joined.edges !=
            (file->joins.sides[0] || file->joins.sides[1] ? LF_EDGES_INFINITE : LF_EDGES_WRAP) ||
        (lf_is_grid(joined) &&
         lf_topology_resize(&joined, joined.width, joined.height, NULL) != LF_OK))
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "the comment records a topology that the image cannot have");
    return lf_world_bound(file->world, 0, 0, joined, error);
}

lf_status lf_place_pbm(lf_pbm *file) {
    lf_topology grid = lf_world_topology(file->world);
    bool is_infinite = file->edges == LF_EDGES_INFINITE;
    if (is_infinite && (file->x > LF_MAX_COORDINATE - grid.width + 1 ||
                        file->y > LF_MAX_COORDINATE - grid.height + 1))
        return lf_reader_fail(file->reader, (lf_place){0},
                              "the image leaves the range of coordinates");
    LF_TRY(lf_finish_reading(file->reader, file->world));
    lf_error cause;
    if (file->has_rule)
        LF_TRY(lf_reader_check(file->reader, lf_world_use_rule(file->world, &file->rule, &cause),
                               &cause));
    lf_status status = is_infinite
                           ? lf_world_move(file->world, LF_INFINITE_PLANE, file->x, file->y, &cause)
                           : lf_world_set_edges(file->world, file->edges, &cause);
    if (status == LF_OK && file->joins.shape) status = join_edges(file, &cause);
    return lf_reader_check(file->reader, status, &cause);
}

lf_status lf_read_pbm(lf_reader *reader, lf_world *world) {
    lf_pbm file = {reader, world};
    LF_TRY(lf_read_pbm_head(&file));
    LF_TRY(lf_read_pbm_rows(&file));
    return lf_place_pbm(&file);
}

void lf_write_pbm_head(const lf_writing *to) {
    const lf_world *world = to->world;
    char rule[LF_WORLD_RULE_TEXT_SIZE];
    lf_output_printf(to->output, NULL, "P4\n" RECORD_MARK "generation=%" PRIu64 " rule=%s edges=%s",
                     lf_world_generation(world), lf_world_rule_text(world, rule),
                     lf_edges_name(lf_world_edges(world)));
    lf_box box;
    if (lf_world_edges(world) == LF_EDGES_INFINITE && lf_world_bounding_box(world, &box))
        lf_output_printf(to->output, NULL, " x=%" PRId64 " y=%" PRId64, box.xmin, box.ymin);
    lf_output_text(to->output, "\n");
    lf_write_comments(to, "#N ", "#O ", "#C ");
    lf_output_printf(to->output, NULL, "%" PRId64 " %" PRId64 "\n", lf_world_width(to->grid),
                     lf_world_height(to->grid));
}

static void write_raw_row(lf_output *output, const uint64_t *row, int64_t bytes) {
    for (; bytes > 0; bytes -= LF_MOST_OUTPUT_ROOM, row += WORDS_A_PIECE) {
        int64_t words = lf_min(lf_ceil_div(bytes, 8), WORDS_A_PIECE);
        char *to = lf_output_room(output);
        for (int64_t i = 0; i < words; i++) {
            uint64_t word = lf_little_endian(reverse_each_byte(row[i]));
            memcpy(to + i * 8, &word, sizeof word);
        }
        lf_output_advance(output, (size_t)lf_min(words * 8, bytes));
    }
}

void lf_write_pbm_rows(const lf_world *grid, lf_output *output) {
    int64_t row_bytes = lf_ceil_div(lf_world_width(grid), 8);
    int64_t height = lf_world_height(grid);
    lf_output_expect(output, (uint64_t)(row_bytes * height));
    for (int64_t y = 0; y < height && lf_output_is_good(output); y++)
        write_raw_row(output, lf_world_row(grid, y), row_bytes);
}

lf_status lf_write_pbm(const lf_writing *to, lf_error *error) {
    lf_write_pbm_head(to);
    lf_write_pbm_rows(to->grid, to->output);
    return lf_output_status(to->output, error);
}
