/* Reads a list of rows, each a list of cells, as JSON, Python or NumPy print one. It streams,
 * since a tree of JSON values would take hundreds of times the memory of the grid. */
#include "drawn/row_scanner.h"
#include "life/formats/formats.h"

enum { LONGEST_CELL = 64 };

/* Skips blanks and comments, and peeks. */
static int next_token(lf_reader *reader) {
    bool in_comment = false;
    for (;; lf_reader_next(reader)) {
        int c = lf_reader_peek(reader);
        in_comment = lf_starts_json_comment(c) || (in_comment && c != '\n' && c != LF_END_OF_INPUT);
        if (!in_comment && c != ' ' && c != '\n' && c != '\t') return c;
    }
}

static bool take(lf_reader *reader, char wanted) {
    bool found = next_token(reader) == wanted;
    if (found) lf_reader_next(reader);
    return found;
}

static bool ends_cell(char c) {
    return c == ',' || c == ' ' || c == ']' || c == '[' || c == '\n' || c == '\t' || c == '#';
}

static lf_status read_cell(lf_reader *reader, int states, int *value) {
    lf_span ahead = {reader->at, reader->end};
    if (lf_span_size(ahead) < LONGEST_CELL) ahead = lf_reader_look(reader, LONGEST_CELL);
    lf_span token = {ahead.at, ahead.at};
    while (token.end < ahead.end && lf_span_size(token) < LONGEST_CELL && !ends_cell(*token.end))
        token.end++;
    if (token.at == token.end) return lf_reader_unexpected(reader, "0, 1 or ']'");

    bool quoted = lf_span_size(token) > 2 && (*token.at == '"' || *token.at == '\'') &&
                  token.end[-1] == *token.at;
    *value = lf_numeric_state((lf_span){token.at + quoted, token.end - quoted}, states);
    if (*value == LF_BAD_CELL || lf_span_size(token) == LONGEST_CELL) {
        char found[LF_QUOTE_SIZE];
        return lf_reader_fail(reader, lf_reader_place(reader), "expected 0 %s %d, found %s",
                              states > 2 ? "to" : "or", states - 1, lf_quote(token, found));
    }
    lf_reader_skip(reader, lf_span_size(token));
    return LF_OK;
}

static lf_status read_row(lf_reader *reader, lf_list *row, lf_rows *grid) {
    lf_place place = lf_reader_place(reader);
    int64_t start = lf_reader_offset(reader);
    int states = lf_world_states(grid->target);
    if (!take(reader, '[')) return lf_reader_unexpected(reader, "'[' to start a row, or ']'");
    for (row->count = 0; !take(reader, ']'); take(reader, ',')) {
        int value = 0;
        LF_TRY(read_cell(reader, states, &value));
        lf_error cause;
        if (row->count == row->block.size)
            LF_TRY(lf_reader_check(
                reader, lf_list_reserve(row, 1, 1, reader->budget, "reading a row", &cause),
                &cause));
        LF_LIST_ITEMS(uint8_t, row)[row->count++] = (uint8_t)value;
    }
    if (row->count == 0) return lf_reader_fail(reader, place, "this row has no cells");
    return lf_add_state_row(reader, grid, place, row, lf_reader_offset(reader) - start);
}

static lf_status read_rows(lf_reader *reader, lf_list *row, lf_rows *grid) {
    if (!take(reader, '[')) return lf_reader_unexpected(reader, "'[' to start the list of rows");
    for (; !take(reader, ']'); take(reader, ','))
        LF_TRY(read_row(reader, row, grid));
    if (grid->height == 0) return lf_reader_fail(reader, (lf_place){0}, "the list has no rows");
    if (next_token(reader) != LF_END_OF_INPUT)
        return lf_reader_unexpected(reader, "nothing after the grid");
    return reader->status;
}

lf_status lf_read_json(lf_reader *reader, lf_world *world) {
    LF_TRY(lf_expect_text(reader));
    lf_list row = {0};
    lf_rows grid = lf_rows_into(world);
    lf_status status = read_rows(reader, &row, &grid);
    lf_list_free(&row, reader->budget);
    return status == LF_OK ? lf_finish_reading(reader, world) : status;
}
