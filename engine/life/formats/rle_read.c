/* Reads RLE, with Golly's extensions. */
#include <ctype.h>
#include <stdio.h>

#include "life/formats/pattern.h"

enum { MOST_TITLE_BYTES = 4096 };

typedef struct rle_reader {
    lf_pattern pattern;
    int64_t left, top; /* Pos */
    int64_t x, y;
    int64_t count; /* 0 for none yet */
    bool started, ended;
    char header[512]; /* its lines so far, until it is read */
    int64_t header_line;
    int64_t title_end; /* lines before this one are prose */
} rle_reader;

/* What follows "key =" in the line, or a span at NULL. */
static lf_span value_of(lf_span line, const char *key) {
    for (size_t length = strlen(key); (size_t)lf_span_size(line) > length; line.at++) {
        size_t same = 0;
        while (same < length && tolower((unsigned char)line.at[same]) == key[same])
            same++;
        lf_span rest = lf_trimmed((lf_span){line.at + length, line.end});
        if (same == length && lf_starts_with(rest, "=")) return (lf_span){rest.at + 1, rest.end};
    }
    return (lf_span){NULL, NULL};
}

static lf_status read_extension(rle_reader *rle, lf_span line, int64_t number) {
    lf_span position = value_of(line, "pos");
    if (position.at) {
        bool good = lf_take_integer(&position, &rle->left) && lf_starts_with(position, ",");
        position.at += good;
        if (!good || !lf_take_integer(&position, &rle->top))
            return lf_reader_fail(rle->pattern.reader, (lf_place){number, 0},
                                  "expected Pos=x,y within -2^62 to 2^62");
        rle->pattern.has_position = true;
    }
    lf_span generation = value_of(line, "gen");
    return generation.at ? lf_pattern_generation(&rle->pattern, generation, number) : LF_OK;
}

static lf_status read_header(rle_reader *rle, lf_span line, int64_t number) {
    lf_span sides[2] = {value_of(line, "x"), value_of(line, "y")};
    int64_t width = 0;
    int64_t height = 0;
    /* The size is only a hint, and often wrong. */
    if (sides[0].at && sides[1].at && lf_take_integer(&sides[0], &width) &&
        lf_take_integer(&sides[1], &height) && width > 0 && height > 0)
        lf_world_notes(rle->pattern.world)->frame =
            (lf_box){rle->left, rle->top, rle->left + (width - 1), rle->top + (height - 1)};
    lf_span rule = value_of(line, "rule");
    return rule.at ? lf_pattern_rule(&rle->pattern, rule, number) : LF_OK;
}

/* 1 for a live cell, 0 for a dead one, and -1 for neither. */
static int state_of(const rle_reader *rle, char c) {
    if (c == 'b' || c == '.') return 0;
    if (c >= 'A' && c <= 'X' && rle->pattern.is_history) return (c - 'A') % 2 == 0;
    if (c == 'B') return 0;
    return c == '*' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ? 1 : -1;
}

static lf_status read_item(rle_reader *rle, lf_span rest, lf_place place) {
    lf_reader *reader = rle->pattern.reader;
    char c = *rest.at;
    int64_t count = lf_max(rle->count, 1);
    int64_t *moved = c == '$' ? &rle->y : &rle->x;
    int state = state_of(rle, c);
    char found[LF_QUOTE_SIZE];
    if (c != '$' && state < 0)
        return lf_reader_fail(reader, place, "expected a count, b, o, $ or !, found %s",
                              lf_quote(lf_first_character(rest), found));
    if (state == 1) LF_TRY(lf_pattern_run(&rle->pattern, rle->x, rle->y, count, place));
    /* Dead cells may lie a little outside the range. */
    if (*moved > INT64_MAX - count)
        return lf_reader_fail(
            reader, place, "the pattern leaves the range of coordinates, which is -2^62 to 2^62");
    *moved += count;
    if (c == '$') rle->x = rle->left;
    rle->count = 0;
    return LF_OK;
}

static lf_status read_cells(rle_reader *rle, lf_span line, int64_t number) {
    if (!rle->started) {
        rle->x = rle->left;
        rle->y = rle->top;
        rle->started = true;
        LF_TRY(lf_pattern_expect_rows(&rle->pattern));
    }
    for (const char *c = line.at; c < line.end && !rle->ended; c++) {
        lf_place place = {number, c - line.at + 1};
        if (*c >= '0' && *c <= '9') {
            if (rle->count > (INT64_MAX - (*c - '0')) / 10)
                return lf_reader_fail(rle->pattern.reader, place, "a count is over 2^63");
            rle->count = rle->count * 10 + (*c - '0');
        } else if (*c == '!') {
            rle->ended = true;
        } else if (lf_starts_with((lf_span){c, line.end}, LF_NO_BREAK_SPACE)) {
            c++;
        } else if ((unsigned char)*c > ' ') {
            LF_TRY(read_item(rle, (lf_span){c, line.end}, place));
        }
    }
    return LF_OK;
}

static lf_span header_so_far(const rle_reader *rle) {
    return lf_trimmed((lf_span){rle->header, rle->header + strlen(rle->header)});
}

static lf_status finish_header(rle_reader *rle) {
    lf_status status =
        rle->header[0] ? read_header(rle, header_so_far(rle), rle->header_line) : LF_OK;
    rle->header[0] = '\0';
    return status;
}

static bool is_in_header(const rle_reader *rle, lf_span line) {
    lf_span header = header_so_far(rle);
    if (header.at == header.end) return lf_is_rle_header(line);
    return header.end[-1] == '=' || memchr(line.at, '=', (size_t)lf_span_size(line));
}

/* Pasting may break the header's line, or join the cells to it. Returns the cells. */
static lf_span add_to_header(rle_reader *rle, lf_span line, int64_t number) {
    const char *cells = line.at;
    while (cells < line.end && *cells != '$' && *cells != '!')
        cells++;
    while (cells < line.end && cells > line.at && cells[-1] > ' ')
        cells--;
    size_t used = strlen(rle->header);
    snprintf(rle->header + used, sizeof rle->header - used, " %.*s",
             (int)lf_min(cells - line.at, sizeof rle->header), line.at);
    rle->header_line = number;
    return (lf_span){cells, line.end};
}

static lf_status read_line(rle_reader *rle, lf_span whole, int64_t number) {
    lf_span line = lf_trimmed(whole);
    if (line.at == line.end || lf_starts_with(line, "```")) return LF_OK;
    if (!rle->started && lf_starts_with(line, "#CXRLE")) return read_extension(rle, line, number);
    if (!rle->started && lf_starts_with(line, "#r "))
        return lf_pattern_rule(&rle->pattern, (lf_span){line.at + 2, line.end}, number);
    if (*line.at == '#') return lf_pattern_hash_line(&rle->pattern, line);
    if (rle->ended) return LF_OK;
    if (number < rle->title_end) return lf_pattern_comment(&rle->pattern, 'C', line);
    if (!rle->started && is_in_header(rle, line)) whole = add_to_header(rle, line, number);
    if (whole.at == whole.end) return LF_OK;
    LF_TRY(finish_header(rle));
    return read_cells(rle, whole, number);
}

bool lf_is_rle_header(lf_span line) {
    return (lf_starts_with(line, "x") || lf_starts_with(line, "X")) &&
           lf_starts_with(lf_trimmed((lf_span){line.at + 1, line.end}), "=");
}

int64_t lf_find_rle_header(lf_span text) {
    text.end = text.at + lf_min(lf_span_size(text), MOST_TITLE_BYTES);
    lf_span line;
    for (int64_t number = 1; lf_take_line(&text, &line); number++) {
        line = lf_trimmed(line);
        if (lf_is_rle_header(line)) return value_of(line, "y").at ? number : 0;
        /* A header after the cells of one pattern belongs to another. */
        if (!lf_starts_with(line, "#") && memchr(line.at, '$', (size_t)lf_span_size(line)))
            return 0;
    }
    return 0;
}

lf_status lf_read_rle(lf_reader *reader, lf_world *world) {
    rle_reader rle = {.pattern = {reader, world}};
    LF_TRY(lf_pattern_start(&rle.pattern, false));
    rle.title_end = lf_find_rle_header(lf_reader_window(reader, MOST_TITLE_BYTES));
    lf_span line;
    for (int64_t number; lf_reader_line(reader, &line, &number);)
        LF_TRY(read_line(&rle, line, number));
    LF_TRY(finish_header(&rle));
    if (!rle.started && !rle.header_line)
        return lf_reader_fail(reader, (lf_place){0}, "the file is cut short: it has only comments");
    if (lf_world_notes(world)->is_checkpoint && !rle.ended)
        return lf_reader_fail(reader, (lf_place){0}, "its closing '!' is missing");
    if (rle.count > 0 && !rle.ended)
        return lf_reader_fail(reader, (lf_place){0}, "the file is cut short: it ends in a count");
    return lf_pattern_finish(&rle.pattern);
}
