#include "life/formats/pattern.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

#include "life/formats/checkpoint.h"
#include "life/formats/rows.h"
#include "life/rules/birth_survival.h"

lf_span lf_trimmed(lf_span text) {
    while (text.at < text.end) {
        if ((unsigned char)*text.at <= ' ')
            text.at++;
        else if ((unsigned char)text.end[-1] <= ' ')
            text.end--;
        else if (lf_starts_with(text, LF_NO_BREAK_SPACE))
            text.at += 2;
        else if (lf_span_size(text) > 1 &&
                 lf_starts_with((lf_span){text.end - 2, text.end}, LF_NO_BREAK_SPACE))
            text.end -= 2;
        else
            break;
    }
    return text;
}

bool lf_take_integer(lf_span *text, int64_t *value) {
    lf_span rest = {lf_trimmed(*text).at, text->end};
    bool negative = lf_starts_with(rest, "-");
    rest.at += negative || lf_starts_with(rest, "+");
    const char *digits = rest.at;
    int64_t size = 0;
    for (; rest.at < rest.end && *rest.at >= '0' && *rest.at <= '9'; rest.at++) {
        if (size > LF_MAX_COORDINATE / 10) return false;
        size = size * 10 + (*rest.at - '0');
    }
    if (rest.at == digits || size > LF_MAX_COORDINATE) return false;
    *value = negative ? -size : size;
    *text = rest;
    return true;
}

lf_status lf_pattern_start(lf_pattern *pattern) {
    pattern->world->edges = LF_EDGES_INFINITE;
    return lf_expect_text(pattern->reader);
}

static lf_status read_grid(lf_pattern *pattern, lf_span text, int64_t line) {
    static const char *const others[] = {"Ka Klein bottle", "Ca cross-surface", "Sa sphere"};
    char quoted[LF_QUOTE_SIZE];
    lf_quote(text, quoted);
    int kind = text.at < text.end ? toupper((unsigned char)*text.at++) : 0;
    if (kind == 0) return LF_OK;
    int64_t size[2] = {-1, -1};
    lf_take_integer(&text, &size[0]);
    size[1] = size[0];
    if (lf_starts_with(text, ",")) {
        text.at++;
        lf_take_integer(&text, &size[1]);
    }
    const char *other = kind != 'T' && kind != 'P'                         ? "of an unknown kind"
                        : text.at < text.end || size[0] < 0 || size[1] < 0 ? "shifted or malformed"
                        : (size[0] == 0) != (size[1] == 0) ? "infinite in one direction"
                                                           : NULL;
    for (size_t i = 0; i < LF_COUNT(others); i++)
        if (kind == others[i][0]) other = others[i] + 1;
    if (other)
        return lf_reader_fail(pattern->reader, (lf_place){line, 0},
                              "the topology %s is %s; only a plane (:P) and a torus (:T) are run",
                              quoted, other);
    pattern->grid_edges = kind == 'T' ? LF_EDGES_WRAP : LF_EDGES_DEAD;
    pattern->grid_width = size[0];
    pattern->grid_height = size[1];
    return LF_OK;
}

lf_status lf_pattern_rule(lf_pattern *pattern, lf_span text, int64_t line) {
    static const char history[] = "History";
    text = lf_trimmed(text);
    text.end -= text.at < text.end && text.end[-1] == ',';
    const char *colon = memchr(text.at, ':', (size_t)lf_span_size(text));
    lf_span name = lf_trimmed((lf_span){text.at, colon ? colon : text.end});
    int64_t suffix = sizeof history - 1;
    pattern->is_history =
        lf_span_size(name) > suffix && strncasecmp(name.end - suffix, history, (size_t)suffix) == 0;
    char rule[128];
    snprintf(rule, sizeof rule, "%.*s",
             (int)lf_min(lf_span_size(name) - pattern->is_history * suffix, 127), name.at);
    /* Files may name only the births, or only the survivals. */
    size_t length = strlen(rule);
    if ((rule[0] == 'B' || rule[0] == 'S') && length < 16 &&
        strspn(rule + 1, "012345678") == length - 1)
        stpcpy(rule + length, rule[0] == 'B' ? "/S" : "/B");
    lf_error cause;
    if (rule[0] && lf_rule_parse(rule, &pattern->world->rule, &cause) != LF_OK)
        return lf_reader_fail(pattern->reader, (lf_place){line, 0}, "%s", cause.message);
    return colon ? read_grid(pattern, lf_trimmed((lf_span){colon + 1, text.end}), line) : LF_OK;
}

lf_status lf_pattern_generation(lf_pattern *pattern, lf_span text, int64_t line) {
    int64_t generation = 0;
    if (!lf_take_integer(&text, &generation) || generation < 0 ||
        (text.at<text.end && * text.at> ' '))
        return lf_reader_fail(pattern->reader, (lf_place){line, 0},
                              "expected a generation from 0 to 2^62");
    pattern->world->generation = (uint64_t)generation;
    return LF_OK;
}

lf_status lf_pattern_comment(lf_pattern *pattern, char tag, lf_span text) {
    lf_list *comments = &pattern->world->comments;
    text.at += lf_starts_with(text, " ");
    lf_span ink = lf_trimmed(text);
    text.end = ink.at < ink.end ? ink.end : text.at;
    /* A stray record would make whatever we write next look like a damaged checkpoint. */
    if (lf_resembles_record(text) && !(pattern->reader->is_checkpoint && comments->count == 0))
        return LF_OK;
    lf_error cause;
    lf_status status = lf_list_reserve(comments, (size_t)lf_span_size(text) + 2, 1,
                                       &pattern->world->job.budget, "its comments", &cause);
    LF_TRY(lf_reader_check(pattern->reader, status, &cause));
    char *kept = comments->block.data;
    kept[comments->count++] = tag;
    while (text.at < text.end) {
        uint32_t code = 0;
        int length = lf_utf8_decode(text.at, text.end, &code);
        bool is_control = length > 0 && lf_is_control(code) && code != '\t';
        kept[comments->count++] = (char)(is_control ? '?' : *text.at);
        text.at += is_control ? length : 1;
    }
    kept[comments->count++] = '\n';
    return LF_OK;
}

lf_status lf_pattern_hash_line(lf_pattern *pattern, lf_span line) {
    bool tagged = lf_span_size(line) >= 2 && line.at[1] && strchr("NOCcD", line.at[1]) &&
                  (lf_span_size(line) == 2 || line.at[2] <= ' ');
    char tag = (char)(tagged && (line.at[1] == 'N' || line.at[1] == 'O') ? line.at[1] : 'C');
    return lf_pattern_comment(pattern, tag, (lf_span){line.at + 1 + tagged, line.end});
}

lf_status lf_pattern_expect_rows(lf_pattern *pattern) {
    lf_world *world = pattern->world;
    if (pattern->grid_width == 0 || !pattern->has_position) return LF_OK;
    world->edges = pattern->grid_edges;
    return lf_start_rows(pattern->reader, &world->plane, pattern->grid_width, pattern->grid_height);
}

static lf_status add_to_grid(lf_pattern *pattern, int64_t x, int64_t y, int64_t length,
                             lf_place place) {
    lf_plane *plane = &pattern->world->plane;
    x += plane->width / 2;
    y += plane->height / 2;
    if (!lf_plane_contains(plane, x, y) || length > plane->width - x)
        return lf_reader_fail(pattern->reader, place,
                              "the pattern does not fit in a grid of %" PRId64 "x%" PRId64
                              " at its position",
                              plane->width, plane->height);
    uint64_t *row = lf_plane_edit(plane, y);
    for (int64_t end = x + length; x < end; x = (x | 63) + 1)
        row[x / 64] |= lf_low_bits(end - x) << (x % 64);
    return LF_OK;
}

lf_status lf_pattern_run(lf_pattern *pattern, int64_t x, int64_t y, int64_t length,
                         lf_place place) {
    if (lf_min(x, y) < -LF_MAX_COORDINATE || y > LF_MAX_COORDINATE ||
        x > LF_MAX_COORDINATE - length + 1)
        return lf_reader_fail(
            pattern->reader, place,
            "a cell lies outside the range of coordinates, which is -2^62 to 2^62");
    if (pattern->world->edges != LF_EDGES_INFINITE)
        return add_to_grid(pattern, x, y, length, place);
    lf_error cause;
    lf_status status = LF_OK;
    if (length > 64)
        status =
            lf_budget_check(&pattern->world->job.budget,
                            (double)length / 64 * sizeof(lf_sparse_tile), "the pattern", &cause);
    for (int64_t done = 0; done < length && status == LF_OK; done += 64)
        status = lf_world_add_word(pattern->world, x + done, y, lf_low_bits(length - done), &cause);
    return status == LF_OK ? LF_OK : lf_reader_check(pattern->reader, status, &cause);
}

lf_status lf_pattern_finish(lf_pattern *pattern) {
    lf_world *world = pattern->world;
    int64_t width = pattern->grid_width;
    int64_t height = pattern->grid_height;
    if (pattern->reader->status != LF_OK || width == 0 || world->edges != LF_EDGES_INFINITE)
        return pattern->reader->status;
    lf_error cause;
    lf_status status = pattern->has_position
                           ? lf_world_bound(world, -(width / 2), -(height / 2), width, height,
                                            pattern->grid_edges, &cause)
                           : lf_world_centre(world, lf_world_frame(world), width, height,
                                             pattern->grid_edges, &cause);
    return lf_reader_check(pattern->reader, status, &cause);
}

void lf_write_comments(const lf_world *world, lf_output *output, const char *name,
                       const char *author, const char *comment) {
    if (world->record) lf_output_printf(output, NULL, "%s%s\n", comment, world->record);
    if (world->comments.count == 0) return;
    lf_span rest = {world->comments.block.data,
                    (const char *)world->comments.block.data + world->comments.count};
    for (lf_span line; lf_take_line(&rest, &line);) {
        lf_output_text(output, *line.at == 'N' ? name : *line.at == 'O' ? author : comment);
        lf_output_write(output, line.at + 1, (size_t)lf_span_size(line), NULL);
    }
}

void lf_write_rule(const lf_world *world, lf_output *output) {
    char rule[LF_RULE_TEXT_SIZE];
    lf_output_text(output, lf_rule_text(world->rule, rule));
    if (world->edges != LF_EDGES_INFINITE)
        lf_output_printf(output, NULL, ":%c%" PRId64 ",%" PRId64,
                         world->edges == LF_EDGES_WRAP ? 'T' : 'P', world->plane.width,
                         world->plane.height);
}
