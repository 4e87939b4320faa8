/* Reads RLE, with Golly's extensions. */
#include <stdio.h>

#include "life/formats/pattern.h"

enum { MOST_TITLE_BYTES = 4096, LETTER_STATES = 24, PLAIN_BYTES = 128 };

typedef struct rle_reader {
    lf_pattern pattern;
    int64_t left, top; /* Pos */
    int64_t size[2];   /* that the header gives */
    int64_t x, y;
    int64_t right; /* of the rows above */
    int64_t count; /* 0 for none yet */
    int prefix;    /* from p to y, as 1 to 10: so many times 24 more for the next state */
    bool started, ended;
    char header[512]; /* its lines so far, until it is read */
    int64_t header_line;
    int64_t title_end; /* lines before this one are prose */
} rle_reader;

static lf_status read_extension(rle_reader *rle, lf_span line, int64_t number) {
    line.at += strlen("#CXRLE");
    for (lf_span key, value; lf_take_field(&line, &key, &value);) {
        if (lf_is_word(key, "gen")) {
            LF_TRY(lf_pattern_generation(&rle->pattern, value, number));
        } else if (lf_is_word(key, "pos")) {
            bool good = lf_take_integer(&value, &rle->left) && lf_starts_with(value, ",");
            value.at += good;
            if (!good || !lf_take_integer(&value, &rle->top))
                return lf_reader_fail(rle->pattern.reader, (lf_place){number, 0},
                                      "expected Pos=x,y within -2^62 to 2^62");
            rle->pattern.has_position = true;
        } else {
            lf_pattern_skip_text(&rle->pattern, (lf_span){key.at, value.end}, number);
        }
    }
    return LF_OK;
}

static lf_status read_header(rle_reader *rle, lf_span line, int64_t number) {
    LF_TRY(lf_read_rle_header(&rle->pattern, line, number, rle->size));
    /* The size is only a hint, and often wrong. */
    if (rle->size[0] > 0 && rle->size[1] > 0)
        lf_world_notes(rle->pattern.world)->frame = (lf_box){
            rle->left, rle->top, rle->left + (rle->size[0] - 1), rle->top + (rle->size[1] - 1)};
    return LF_OK;
}

static bool has_states(const rle_reader *rle) {
    return rle->pattern.is_marked || lf_world_states(rle->pattern.world) > 2;
}

/* Of a character other than b and o; -1 if it is no cell. With two states, most letters are alive.
 */
static int state_of(const rle_reader *rle, char c) {
    if (c >= 'A' && c <= 'X' && has_states(rle)) return rle->prefix * LETTER_STATES + c - 'A' + 1;
    if (rle->prefix) return -1;
    if (c == '.' || c == 'B') return 0;
    /* Without a header, any sentence with a '!' would be a pattern. */
    if (!rle->header_line && !strchr("xyzOA*", c)) return -1;
    return c == '*' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ? 1 : -1;
}

static bool is_prefix(const rle_reader *rle, char c) {
    return c >= 'p' && c <= (rle->pattern.is_marked ? 'p' : 'y') && !rle->prefix && has_states(rle);
}

static lf_status read_item(rle_reader *rle, lf_span rest, lf_place place) {
    lf_reader *reader = rle->pattern.reader;
    char c = *rest.at;
    int64_t count = lf_max(rle->count, 1);
    int64_t *moved = c == '$' ? &rle->y : &rle->x;
    int64_t state = c == 'b' && !rle->prefix ? 0 : c == 'o' && !rle->prefix ? 1 : state_of(rle, c);
    char found[LF_QUOTE_SIZE];
    if (rle->prefix && state < 0)
        return lf_reader_fail(reader, place, "expected a letter from A to X, found %s",
                              lf_quote(lf_first_character(rest), found));
    if (c != '$' && state < 0)
        return lf_reader_fail(reader, place, "%sexpected a count, b, o, $ or !, found %s",
                              rle->header_line ? "" : "this is not a Life pattern: ",
                              lf_quote(lf_first_character(rest), found));
    if (state > 1) LF_TRY(lf_pattern_state(&rle->pattern, &state, place));
    if (state > 0)
        LF_TRY(lf_pattern_run(&rle->pattern, &(lf_state_run){rle->x, rle->y, count, state}, place));
    /* Dead cells may lie a little outside the range. */
    if (*moved > INT64_MAX - count)
        return lf_reader_fail(
            reader, place, "the pattern leaves the range of coordinates, which is -2^62 to 2^62");
    *moved += count;
    if (c == '$') {
        rle->right = lf_max(rle->right, rle->x);
        rle->x = rle->left;
    }
    rle->count = rle->prefix = 0;
    return LF_OK;
}

/* Takes counts, b and o from *at on, which is nearly all of a large file. It lists the live runs
 * without branching, because no CPU can guess which of the three comes next. */
static lf_status read_plain_items(rle_reader *rle, lf_span line, int64_t number, const char **at) {
    struct {
        int64_t x, length, column;
    } runs[PLAIN_BYTES];
    int64_t x = rle->x;
    int64_t count = rle->count;
    int found = 0;
    const char *c = *at;
    if (rle->prefix || x > LF_MAX_COORDINATE) return LF_OK;
    for (const char *end = c + lf_min(line.end - c, PLAIN_BYTES); c < end; c++) {
        int64_t is_digit = -(int64_t)((unsigned)(*c - '0') < 10);
        int is_live = *c == 'o';
        if (is_live + (*c == 'b') == is_digit || count > INT32_MAX) break;
        int64_t length = count + (count == 0);
        runs[found].x = x;
        runs[found].length = length;
        runs[found].column = c - line.at + 1;
        found += is_live;
        x += length & ~is_digit;
        count = (count * 10 + (*c - '0')) & is_digit;
    }
    for (int i = 0; i < found; i++)
        LF_TRY(lf_pattern_run(&rle->pattern, &(lf_state_run){runs[i].x, rle->y, runs[i].length, 1},
                              (lf_place){number, runs[i].column}));
    rle->x = x;
    rle->count = count;
    *at = c;
    return LF_OK;
}

static lf_status read_cells(rle_reader *rle, lf_span line, int64_t number) {
    if (!rle->started) {
        rle->x = rle->right = rle->left;
        rle->y = rle->top;
        rle->started = true;
        LF_TRY(lf_pattern_expect_rows(&rle->pattern));
    }
    bool is_plain = !has_states(rle);
    for (const char *c = line.at; c < line.end && !rle->ended; c++) {
        if (is_plain) LF_TRY(read_plain_items(rle, line, number, &c));
        if (c == line.end) break;
        lf_place place = {number, c - line.at + 1};
        if (*c >= '0' && *c <= '9') {
            if (rle->count > (INT64_MAX - (*c - '0')) / 10)
                return lf_reader_fail(rle->pattern.reader, place, "a count is over 2^63");
            rle->count = rle->count * 10 + (*c - '0');
        } else if (*c == '!' && !rle->prefix) {
            rle->ended = true;
        } else if (lf_starts_with((lf_span){c, line.end}, LF_NO_BREAK_SPACE)) {
            c++;
        } else if (is_prefix(rle, *c)) {
            rle->prefix = *c - 'p' + 1;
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

static bool gives_rule(lf_span line) {
    lf_span key;
    return lf_take_field(&line, &key, &(lf_span){0}) && lf_is_word(key, "rule");
}

static lf_status read_line(rle_reader *rle, lf_span whole, int64_t number) {
    lf_span line = lf_trimmed(whole);
    if (line.at == line.end || lf_starts_with(line, "```")) return LF_OK;
    if (!rle->started && lf_starts_with(line, "#CXRLE")) return read_extension(rle, line, number);
    if (!rle->started && lf_starts_with(line, "#r "))
        return lf_pattern_rule(&rle->pattern, (lf_span){line.at + 2, line.end}, number);
    if (*line.at == '#') return lf_pattern_hash_line(&rle->pattern, line, number);
    if (rle->ended) return LF_OK;
    if (number < rle->title_end && gives_rule(line)) return read_header(rle, line, number);
    if (number < rle->title_end) return lf_pattern_comment(&rle->pattern, 'C', line);
    if (!rle->started && is_in_header(rle, line)) whole = add_to_header(rle, line, number);
    if (whole.at == whole.end) return LF_OK;
    LF_TRY(finish_header(rle));
    return read_cells(rle, whole, number);
}

static bool has_its_size(const rle_reader *rle) {
    return (uint64_t)rle->y - (uint64_t)rle->top + (rle->x > rle->left) == (uint64_t)rle->size[1] &&
           (uint64_t)lf_max(rle->right, rle->x) - (uint64_t)rle->left == (uint64_t)rle->size[0];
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
    if ((rle.count > 0 || rle.prefix) && !rle.ended)
        return lf_reader_fail(reader, (lf_place){0}, "the file is cut short: it ends in a count");
    if (!rle.ended && rle.size[0] > 0 && !(rle.started && has_its_size(&rle)))
        lf_reader_warn(
            reader, (lf_place){0},
            "the file may be cut short: it has no '!', and is not of the size in its header");
    return lf_pattern_finish(&rle.pattern);
}
