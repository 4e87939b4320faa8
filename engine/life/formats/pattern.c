#include "life/formats/pattern.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

#include "core/utf8.h"
#include "life/edges.h"
#include "life/formats/checkpoint.h"

lf_status lf_pattern_start(lf_pattern *pattern, bool as_tree) {
    LF_TRY(lf_expect_text(pattern->reader));
    pattern->topology = pattern->filled = LF_INFINITE_PLANE;
    pattern->is_marked = lf_world_any_rule(pattern->world)->is_history;
    lf_error cause;
    lf_status status = as_tree ? lf_world_start_tree(pattern->world, &cause)
                               : lf_world_start(pattern->world, LF_INFINITE_PLANE, &cause);
    return lf_reader_check(pattern->reader, status, &cause);
}

void lf_pattern_skip_text(const lf_pattern *pattern, lf_span text, int64_t line) {
    char quoted[LF_QUOTE_SIZE];
    lf_reader_warn(pattern->reader, (lf_place){line, 0}, "%s means nothing here, and is skipped",
                   lf_quote(lf_trimmed(text), quoted));
}

static lf_status hand_over_word(lf_pattern *pattern) {
    if (!pattern->word) return LF_OK;
    lf_patch patch = {{pattern->x, pattern->y, pattern->x + 63, pattern->y},
                      pattern->words,
                      1,
                      lf_world_job(pattern->world)->planes - 1,
                      1};
    lf_error cause;
    lf_status status = lf_world_add(pattern->world, &patch, &cause);
    pattern->word = 0;
    memset(pattern->words, 0, sizeof pattern->words);
    return status == LF_OK ? LF_OK : lf_reader_check(pattern->reader, status, &cause);
}

static lf_status use_rule(lf_pattern *pattern, lf_span text, lf_error *cause) {
    const char *colon = memchr(text.at, ':', (size_t)lf_span_size(text));
    lf_span name = lf_trimmed((lf_span){text.at, colon ? colon : text.end});
    lf_span grid = lf_trimmed((lf_span){colon ? colon + 1 : text.end, text.end});
    char spelt[LF_LONGEST_RULE + 2];
    snprintf(spelt, sizeof spelt, "%.*s", (int)lf_min(lf_span_size(name), sizeof spelt), name.at);
    lf_any_rule rule = *lf_world_any_rule(pattern->world);
    if (spelt[0]) LF_TRY(lf_any_rule_parse(spelt, &rule, cause));
    if (grid.at < grid.end) LF_TRY(lf_topology_parse(grid, &pattern->topology, cause));
    if (!spelt[0]) return LF_OK;
    pattern->is_marked = lf_marked_rule_suffix(spelt) > 0;
    pattern->row = NULL;
    if (lf_names_history(spelt)) rule = lf_with_history(rule);
    return lf_world_use_rule(pattern->world, &rule, cause);
}

/* Whether a word after a blank or a comma could be more of the rule, as "S23", "H" or "20" could.
 */
static bool goes_on_as_rule(lf_span word) {
    if (lf_starts_with(word, "//")) return false;
    if (!isalpha((unsigned char)*word.at)) return true;
    if (lf_span_size(word) >= 2 && toupper((unsigned char)*word.at) == 'N' &&
        strchr("MNCmnc", word.at[1]))
        word.at++;
    return strchr("BSHVCGMNbshvcgmn", *word.at) &&
           (word.at + 1 == word.end || !isalpha((unsigned char)word.at[1]));
}

/* Where other words start. Those after a name, as in "Life without death", are part of it. */
static const char *find_remark(lf_span text) {
    bool has_counts = false;
    bool awaits_grid = false;
    for (const char *c = text.at; c < text.end; c++) {
        bool is_parted =
            c > text.at && (c[-1] == ',' || c[-1] == ';' || (c[-1] == ' ' && has_counts));
        if (c > text.at &&
            (*c == '(' || *c == '#' ||
             (is_parted && !awaits_grid && !goes_on_as_rule((lf_span){c, text.end}))))
            return c;
        has_counts |= isdigit((unsigned char)*c) || *c == '/' || *c == ',';
        awaits_grid = *c == ':' || (awaits_grid && *c == ' ');
    }
    return text.end;
}

bool lf_is_rule(lf_span text) {
    char spelt[LF_LONGEST_RULE + 2];
    snprintf(spelt, sizeof spelt, "%.*s", (int)lf_min(lf_span_size(text), sizeof spelt), text.at);
    return strlen(spelt) > 1 && lf_any_rule_parse(spelt, &(lf_any_rule){0}, NULL) == LF_OK;
}

lf_status lf_pattern_rule(lf_pattern *pattern, lf_span text, int64_t line) {
    text = lf_trimmed(text);
    lf_span remark = {find_remark(text), text.end};
    for (text.end = remark.at; text.end > text.at && strchr(" ,;-", text.end[-1]);)
        text.end--;
    LF_TRY(hand_over_word(pattern));
    lf_error cause;
    lf_status status = use_rule(pattern, text, &cause);
    if (status == LF_ERROR_MEMORY) return lf_reader_check(pattern->reader, status, &cause);
    if (status != LF_OK)
        return lf_reader_fail(pattern->reader, (lf_place){line, 0}, "%s", cause.message);
    if (remark.at < remark.end) lf_pattern_skip_text(pattern, remark, line);
    return LF_OK;
}

/* Whether the line is "#R" or "#Rule" and a rule, to which it is then cut. */
static bool take_rule_line(lf_span *line) {
    if (!lf_starts_with(*line, "#R") && !lf_starts_with(*line, "#r")) return false;
    lf_span rest = {line->at + 2, line->end};
    if (lf_span_size(rest) > 3 && strncasecmp(rest.at, "ule", 3) == 0)
        rest.at += 3 + (rest.at[3] == 's' || rest.at[3] == 'S');
    while (rest.at < rest.end && strchr(" \t:=", *rest.at))
        rest.at++;
    /* Other programs put a position there, and "#Random soup" is a comment. */
    const char *counts = rest.at + (rest.at < rest.end && strchr("BbSs", *rest.at));
    bool has_slash = memchr(rest.at, '/', (size_t)lf_span_size(rest));
    bool looks_like_counts =
        counts < rest.end &&
        (*counts == '/' || (isdigit((unsigned char)*counts) && (has_slash || counts > rest.at)));
    if (!looks_like_counts && !lf_is_rule(rest)) return false;
    *line = rest;
    return true;
}

lf_status lf_pattern_generation(lf_pattern *pattern, lf_span text, int64_t line) {
    int64_t generation = 0;
    if (!lf_take_integer(&text, &generation) || generation < 0 ||
        (text.at<text.end && * text.at> ' '))
        return lf_reader_fail(pattern->reader, (lf_place){line, 0},
                              "expected a generation from 0 to 2^62");
    lf_world_set_generation(pattern->world, (uint64_t)generation);
    return LF_OK;
}

lf_status lf_pattern_comment(lf_pattern *pattern, char tag, lf_span text) {
    lf_notes *notes = lf_world_notes(pattern->world);
    lf_list *comments = &notes->comments;
    text.at += lf_starts_with(text, " ");
    lf_span ink = lf_trimmed(text);
    text.end = ink.at < ink.end ? ink.end : text.at;
    /* A stray record would make whatever we write next look like a damaged checkpoint. */
    if (lf_resembles_record(text) && !(notes->is_checkpoint && comments->count == 0)) return LF_OK;
    lf_error cause;
    lf_status status = lf_list_reserve(comments, (size_t)lf_span_size(text) + 2, 1,
                                       pattern->reader->budget, "its comments", &cause);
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

lf_status lf_pattern_hash_line(lf_pattern *pattern, lf_span line, int64_t number) {
    if (take_rule_line(&line)) return lf_pattern_rule(pattern, line, number);
    bool tagged = lf_span_size(line) >= 2 && line.at[1] && strchr("NOCcD", line.at[1]) &&
                  (lf_span_size(line) == 2 || line.at[2] <= ' ');
    char tag = (char)(tagged && (line.at[1] == 'N' || line.at[1] == 'O') ? line.at[1] : 'C');
    return lf_pattern_comment(pattern, tag, (lf_span){line.at + 1 + tagged, line.end});
}

lf_status lf_pattern_expect_rows(lf_pattern *pattern) {
    if (!lf_is_grid(pattern->topology) || !pattern->has_position) return LF_OK;
    pattern->filled = pattern->topology;
    lf_error cause;
    return lf_reader_check(pattern->reader, lf_world_start(pattern->world, pattern->filled, &cause),
                           &cause);
}

static lf_status add_to_grid(lf_pattern *pattern, lf_state_run run, lf_place place) {
    int64_t width = pattern->filled.width;
    int64_t height = pattern->filled.height;
    int64_t left = run.x + width / 2;
    int64_t y = run.y + height / 2;
    if (left < 0 || y < 0 || y >= height || run.length > width - left)
        return lf_reader_fail(pattern->reader, place,
                              "the pattern does not fit in a grid of %" PRId64 "x%" PRId64
                              " at its position",
                              width, height);
    if (!pattern->row || pattern->y != y)
        pattern->row = lf_world_edit_row(pattern->world, pattern->y = y);
    for (uint64_t bits = (uint64_t)run.state; bits; bits &= bits - 1) {
        uint64_t *row = pattern->row + __builtin_ctzll(bits) * ((width + 63) >> 6);
        for (int64_t x = left, end = x + run.length; x < end; x = (x | 63) + 1)
            row[x >> 6] |= lf_low_bits(end - x) << (x & 63);
    }
    return LF_OK;
}

static lf_status add_to_plane(lf_pattern *pattern, lf_state_run run) {
    lf_error cause;
    if (run.length > 64)
        LF_TRY(lf_reader_check(pattern->reader,
                               lf_budget_check(pattern->reader->budget,
                                               (double)run.length / 64 * LF_BLOCK_BYTES,
                                               "the pattern", &cause),
                               &cause));
    for (int64_t x = run.x, end = x + run.length; x < end; x = (x | 63) + 1) {
        if (pattern->y != run.y || pattern->x != (x & ~63)) LF_TRY(hand_over_word(pattern));
        pattern->x = x & ~63;
        pattern->y = run.y;
        uint64_t cells = lf_low_bits(end - x) << (x & 63);
        pattern->word |= cells;
        for (int plane = 0; run.state >> plane; plane++)
            pattern->words[plane] |= cells & -(uint64_t)(run.state >> plane & 1);
    }
    return LF_OK;
}

lf_status lf_pattern_state(lf_pattern *pattern, int64_t *state, lf_place place) {
    int states = lf_world_states(pattern->world);
    pattern->has_boundary |= pattern->is_marked && *state == LF_BOUNDARY_STATE;
    if (*state < states) return LF_OK;
    if (!pattern->is_marked)
        return lf_reader_fail(pattern->reader, place,
                              "a cell has state %" PRId64 ", but the rule has %d states", *state,
                              states);
    *state %= 2;
    return LF_OK;
}

lf_status lf_pattern_run(lf_pattern *pattern, const lf_state_run *run, lf_place place) {
    if (lf_min(run->x, run->y) < -LF_MAX_COORDINATE || run->y > LF_MAX_COORDINATE ||
        run->x > LF_MAX_COORDINATE - run->length + 1)
        return lf_reader_fail(
            pattern->reader, place,
            "a cell lies outside the range of coordinates, which is -2^62 to 2^62");
    return pattern->filled.width ? add_to_grid(pattern, *run, place) : add_to_plane(pattern, *run);
}

/* As Golly does: the size that the file gives is centred, and without one that fits, the pattern
 * starts at the top left. */
static lf_status place_in_grid(lf_world *world, lf_topology grid, lf_error *error) {
    lf_box frame = lf_world_notes(world)->frame;
    int64_t size[2] = {lf_side_of(grid, 0), lf_side_of(grid, 1)};
    if (!lf_box_is_empty(frame) && (!size[0] || frame.xmax < size[0]) &&
        (!size[1] || frame.ymax < size[1]))
        size[0] = lf_box_width(frame), size[1] = lf_box_height(frame);
    lf_status status = lf_world_bound(world, size[0] / 2 - grid.width / 2,
                                      size[1] / 2 - grid.height / 2, grid, error);
    return status == LF_ERROR_INPUT ? lf_world_centre(world, grid, error) : status;
}

/* Only state 6 bears on the live cells, so without it a pattern runs as one of two states. */
static lf_status drop_marks(const lf_pattern *pattern) {
    lf_world *world = pattern->world;
    bool has_marks = lf_world_any_rule(world)->is_history;
    if (pattern->has_boundary && !has_marks)
        lf_reader_warn(
            pattern->reader, (lf_place){0},
            "cells of state 6 are run as dead ones, but in Golly they kill their neighbours");
    if (!has_marks || pattern->has_boundary || lf_world_notes(world)->is_checkpoint) return LF_OK;
    lf_error cause;
    lf_any_rule plain = lf_without_history(lf_world_any_rule(world));
    return lf_reader_check(pattern->reader, lf_world_use_rule(world, &plain, &cause), &cause);
}

lf_status lf_pattern_finish(lf_pattern *pattern) {
    LF_TRY(pattern->reader->status);
    LF_TRY(hand_over_word(pattern));
    LF_TRY(lf_finish_reading(pattern->reader, pattern->world));
    LF_TRY(drop_marks(pattern));
    lf_topology grid = pattern->topology;
    if (!lf_has_edges(grid) || lf_is_grid(pattern->filled)) return LF_OK;
    lf_error cause;
    lf_status status = pattern->has_position ? lf_world_bound(pattern->world, -(grid.width / 2),
                                                              -(grid.height / 2), grid, &cause)
                                             : place_in_grid(pattern->world, grid, &cause);
    return lf_reader_check(pattern->reader, status, &cause);
}

void lf_write_comments(const lf_writing *to, const char *name, const char *author,
                       const char *comment) {
    if (to->record[0]) lf_output_printf(to->output, NULL, "%s%s\n", comment, to->record);
    const lf_list *comments = &lf_world_notes(to->world)->comments;
    if (comments->count == 0) return;
    lf_span rest = {comments->block.data, (const char *)comments->block.data + comments->count};
    for (lf_span line; lf_take_line(&rest, &line);) {
        lf_output_text(to->output, *line.at == 'N' ? name : *line.at == 'O' ? author : comment);
        lf_output_write(to->output, line.at + 1, (size_t)lf_span_size(line), NULL);
    }
}

void lf_write_rule(const lf_writing *to) {
    char rule[LF_ANY_RULE_TEXT_SIZE];
    char grid[LF_TOPOLOGY_TEXT_SIZE];
    lf_output_text(to->output, lf_any_rule_text(lf_world_any_rule(to->world), rule));
    lf_output_text(to->output, lf_topology_text(lf_world_topology(to->world), grid));
}
