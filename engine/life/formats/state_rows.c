/* Grids of numbers that may hold more states than two. */
#include "drawn/row_scanner.h"
#include "life/formats/formats.h"

static const char SEPARATORS[] = " \t\r,;";

static bool is_digit(lf_span text) {
    return text.at < text.end && *text.at >= '0' && *text.at <= '9';
}

int lf_numeric_state(lf_span text, int states) {
    int state = lf_numeric_cell(text);
    if (state != LF_BAD_CELL || !is_digit(text)) return state;
    if (*text.at == '0' && is_digit((lf_span){text.at + 1, text.end})) return LF_BAD_CELL;
    /* The digits without their trailing zeros, times a power of ten. */
    int64_t digits = 0;
    int64_t power = 0;
    int64_t zeros = 0;
    for (bool is_fraction = false; is_digit(text) || (!is_fraction && lf_starts_with(text, "."));
         text.at++) {
        power -= is_fraction;
        is_fraction |= *text.at == '.';
        zeros += *text.at != '.';
        if (*text.at <= '0') continue;
        for (; zeros > 0 && digits < states; zeros--)
            digits *= 10;
        if (zeros > 0) return LF_BAD_CELL;
        digits += *text.at - '0';
    }
    int64_t exponent = 0;
    if (lf_starts_with(text, "e") || lf_starts_with(text, "E")) {
        text.at++;
        if (!lf_take_integer(&text, &exponent)) return LF_BAD_CELL;
    }
    for (power += zeros + exponent; power > 0 && digits > 0 && digits < states; power--)
        digits *= 10;
    return text.at == text.end && digits < states && (power == 0 || digits == 0) ? (int)digits
                                                                                 : LF_BAD_CELL;
}

static lf_span without_comment(lf_span line) {
    line = lf_trimmed(line);
    if (lf_is_comment(line, &lf_matrix_alphabet)) return (lf_span){line.at, line.at};
    if (lf_starts_with(line, "#")) return line;
    const char *hash = memchr(line.at, '#', (size_t)lf_span_size(line));
    return lf_trimmed((lf_span){line.at, hash ? hash : line.end});
}

bool lf_is_rows_of_numbers(lf_span text) {
    bool has_digit = false;
    for (lf_span line; lf_take_line(&text, &line);) {
        if (lf_starts_with(line, "#Life")) return false;
        line = without_comment(line);
        if (lf_starts_with(line, "#")) continue;
        for (; line.at < line.end; line.at++) {
            has_digit |= is_digit(line);
            if (!is_digit(line) && !strchr(SEPARATORS, *line.at) && *line.at != '"' &&
                !(has_digit && strchr(".eE+", *line.at)))
                return false;
        }
    }
    return has_digit;
}

lf_status lf_add_state_row(lf_reader *reader, lf_rows *rows, lf_place place, const lf_list *states,
                           int64_t row_bytes) {
    int64_t width = (int64_t)states->count;
    if (rows->height == 0) rows->width = width;
    if (width != rows->width) return lf_fail_ragged(reader, place, width, rows->width);
    LF_TRY(lf_add_row(reader, rows, row_bytes, (uint64_t *[2]){NULL}));
    lf_box row = {0, rows->height - 1, width - 1, rows->height - 1};
    lf_error cause;
    return lf_reader_check(
        reader, lf_world_write_window(rows->target, row, states->block.data, &cause), &cause);
}

static lf_span take_token(lf_span *line) {
    lf_span token = {line->at, line->at};
    while (token.end < line->end && !strchr(SEPARATORS, *token.end))
        token.end++;
    *line = lf_trimmed((lf_span){token.end, line->end});
    if (lf_starts_with(*line, ",") || lf_starts_with(*line, ";"))
        *line = lf_trimmed((lf_span){line->at + 1, line->end});
    bool is_quoted = lf_span_size(token) > 2 && *token.at == '"' && token.end[-1] == '"';
    return (lf_span){token.at + is_quoted, token.end - is_quoted};
}

/* Digits with nothing between them are cells, if they could be nothing else or are all 0s and 1s.
 */
static bool is_by_digit(lf_span line, int states) {
    for (; is_digit(line) && (states <= 10 || *line.at <= '1'); line.at++)
        continue;
    return line.at == line.end;
}

static lf_status read_row(lf_reader *reader, lf_span whole, int64_t number, int states,
                          lf_list *row) {
    lf_span line = without_comment(whole);
    bool by_digit = is_by_digit(line, states);
    lf_error cause;
    row->count = 0;
    LF_TRY(lf_reader_check(reader,
                           lf_list_reserve(row, (size_t)lf_span_size(line) + 1, 1, reader->budget,
                                           "reading a row", &cause),
                           &cause));
    while (line.at < line.end) {
        lf_span token = by_digit ? (lf_span){line.at, line.at + 1} : take_token(&line);
        line.at += by_digit;
        int state = token.at < token.end ? lf_numeric_state(token, states) : LF_BAD_CELL;
        char found[LF_QUOTE_SIZE];
        if (state == LF_BAD_CELL)
            return lf_reader_fail(reader, (lf_place){number, token.at - whole.at + 1},
                                  "expected 0 to %d, found %s", states - 1, lf_quote(token, found));
        LF_LIST_ITEMS(uint8_t, row)[row->count++] = (uint8_t)state;
    }
    return LF_OK;
}

lf_status lf_read_state_matrix(lf_reader *reader, lf_world *world) {
    lf_rows rows = lf_rows_into(world);
    lf_list row = {0};
    lf_span line;
    bool follows_gap = false;
    for (int64_t number; lf_reader_line(reader, &line, &number);) {
        follows_gap |= rows.height > 0 && lf_span_size(lf_trimmed(line)) == 0;
        if (read_row(reader, line, number, lf_world_states(world), &row) != LF_OK || row.count == 0)
            continue;
        if (follows_gap)
            lf_reader_warn(reader, (lf_place){number, 0},
                           "this row follows an empty line, but is read as part of the same grid");
        follows_gap = false;
        lf_add_state_row(reader, &rows, (lf_place){number, 0}, &row, lf_span_size(line) + 1);
    }
    lf_list_free(&row, reader->budget);
    LF_TRY(reader->status);
    return lf_finish_reading(reader, world);
}
