/* Reads a list of rows, each a list of cells, as JSON, Python or NumPy print one. It streams,
 * since a tree of JSON values would take hundreds of times the memory of the grid. */
#include "drawn/row_scanner.h"
#include "life/formats/formats.h"

enum { LONGEST_CELL = 64 };

/* The cells of the row being read, whose length is not known yet. */
typedef struct row_bits {
    lf_block words;
    int64_t cells;
} row_bits;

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

static lf_status read_cell(lf_reader *reader, int *value) {
    lf_span ahead = {reader->at, reader->end};
    if (lf_span_size(ahead) < LONGEST_CELL) ahead = lf_reader_look(reader, LONGEST_CELL);
    lf_span token = {ahead.at, ahead.at};
    while (token.end < ahead.end && lf_span_size(token) < LONGEST_CELL && !ends_cell(*token.end))
        token.end++;
    if (token.at == token.end) return lf_reader_unexpected(reader, "0, 1 or ']'");

    bool quoted = lf_span_size(token) > 2 && (*token.at == '"' || *token.at == '\'') &&
                  token.end[-1] == *token.at;
    *value = lf_numeric_cell((lf_span){token.at + quoted, token.end - quoted});
    if (*value == LF_BAD_CELL || lf_span_size(token) == LONGEST_CELL) {
        char found[LF_QUOTE_SIZE];
        return lf_reader_fail(reader, lf_reader_place(reader), "expected 0 or 1, found %s",
                              lf_quote(token, found));
    }
    lf_reader_skip(reader, lf_span_size(token));
    return LF_OK;
}

static lf_status append_cell(lf_reader *reader, row_bits *row, int value) {
    if ((size_t)row->cells == row->words.size * 8) {
        lf_error cause;
        lf_status status = lf_block_resize(&row->words, 2 * (double)row->words.size + 64,
                                           reader->budget, "reading a row", &cause);
        LF_TRY(lf_reader_check(reader, status, &cause));
    }
    uint64_t *word = (uint64_t *)row->words.data + row->cells / 64;
    *word = (row->cells % 64 ? *word : 0) | (uint64_t)value << (row->cells % 64);
    row->cells++;
    return LF_OK;
}

static lf_status read_row(lf_reader *reader, row_bits *row, lf_rows *grid) {
    lf_place place = lf_reader_place(reader);
    int64_t start = lf_reader_offset(reader);
    if (!take(reader, '[')) return lf_reader_unexpected(reader, "'[' to start a row, or ']'");
    for (row->cells = 0; !take(reader, ']'); take(reader, ',')) {
        int value = 0;
        LF_TRY(read_cell(reader, &value));
        LF_TRY(append_cell(reader, row, value));
    }

    if (row->cells == 0) return lf_reader_fail(reader, place, "this row has no cells");
    if (grid->height == 0) grid->width = row->cells;
    if (row->cells != grid->width) return lf_fail_ragged(reader, place, row->cells, grid->width);
    uint64_t *words[2];
    LF_TRY(lf_add_row(reader, grid, lf_reader_offset(reader) - start, words));
    memcpy(words[0], row->words.data, (size_t)lf_ceil_div(grid->width, 64) * sizeof(uint64_t));
    return LF_OK;
}

static lf_status read_rows(lf_reader *reader, row_bits *row, lf_rows *grid) {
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
    row_bits row = {0};
    lf_rows grid = lf_rows_into(world);
    lf_status status = read_rows(reader, &row, &grid);
    lf_block_free(&row.words, reader->budget);
    return status == LF_OK ? lf_finish_reading(reader, world) : status;
}
