/* Tells formats apart by their first bytes. */
#include <strings.h>

#include "drawn/row_scanner.h"
#include "life/formats/pattern.h"

enum { MOST_SNIFFED_BYTES = 512 << 10, VOTING_LINES = 64 };

static bool is_pbm(lf_span start) {
    if (!lf_starts_with(start, "P1") && !lf_starts_with(start, "P4")) return false;
    int next = lf_first_ink(start, 2);
    return next == '#' || (next >= '0' && next <= '9') || next == LF_END_OF_INPUT;
}

/* What is left after the comments and empty lines at the top. */
static lf_span past_comments(lf_span text) {
    lf_span line;
    for (lf_span rest = text; lf_take_line(&rest, &line); text = rest) {
        int first = lf_first_ink(line, 0);
        if (!lf_starts_json_comment(first) && first != LF_END_OF_INPUT) break;
    }
    while (text.at < text.end && (*text.at == ' ' || *text.at == '\t'))
        text.at++;
    return text;
}

/* A title such as "[glider]" or "[2024] run" is not. */
static bool is_json(lf_span body) {
    if (!lf_starts_with(body, "[")) return false;
    int next = lf_first_ink(body, 1);
    return next <= '1' || next == '[' || next == ']';
}

/* Lines vote, so that neither a title nor a typo decides. A line like "###" is a row of an ascii
 * grid only if nothing speaks for a matrix. */
static lf_format matrix_or_ascii(lf_span text) {
    int matrix = 0;
    int ascii = 0;
    bool hash_rows = false;
    lf_span line;
    while (matrix + ascii < VOTING_LINES && lf_take_line(&text, &line)) {
        if (lf_first_ink(line, 0) == '#')
            hash_rows = hash_rows || !lf_is_comment(line, &lf_ascii_alphabet);
        else if (lf_is_mostly_cells(line, &lf_matrix_alphabet))
            matrix++;
        else if (lf_is_mostly_cells(line, &lf_ascii_alphabet))
            ascii++;
    }
    if (matrix == 0) return ascii > 0 || hash_rows ? LF_FORMAT_ASCII : LF_FORMAT_MATRIX;
    return ascii > matrix ? LF_FORMAT_ASCII : LF_FORMAT_MATRIX;
}

/* Whether the lines but comments are all of these bytes, with at least one of `telling`. Text
 * after RLE's '!' does not count. */
static bool is_made_of(lf_span text, const char *bytes, const char *telling, char comment) {
    bool told = false;
    for (lf_span line; lf_take_line(&text, &line);) {
        line = lf_trimmed(line);
        if (line.at < line.end && *line.at == comment) continue;
        for (const char *c = line.at; c < line.end; c++) {
            if (!strchr(bytes, *c)) return false;
            if (*c == '!') return true;
            told |= strchr(telling, *c) != NULL;
        }
    }
    return told;
}

/* So that a grid under a title like "Hello!" is not taken for RLE. */
static bool has_grid_row(lf_span text) {
    for (lf_span line; lf_take_line(&text, &line);)
        if (is_made_of(line, "01 ,;\t", "01", 0) || is_made_of(line, ".# ", ".", 0)) return true;
    return false;
}

static lf_format tell_by_header(lf_span start, lf_span body) {
    lf_span first = lf_trimmed(start);
    if (lf_starts_with(first, "[M2]")) return LF_FORMAT_MC;
    lf_span line;
    for (lf_span comments = {start.at, body.at}; lf_take_line(&comments, &line);) {
        line = lf_trimmed(line);
        if (lf_starts_with(line, "#CXRLE")) return LF_FORMAT_RLE;
        if (lf_span_size(line) >= 9 && strncasecmp(line.at, "#Life 1.0", 9) == 0)
            return LF_FORMAT_LIFE106;
    }
    if (lf_take_line(&body, &line) && lf_is_rle_header(line)) return LF_FORMAT_RLE;
    if (lf_starts_with(first, "#P ") && is_made_of(start, ".*", "*", '#')) return LF_FORMAT_LIFE106;
    if (lf_starts_with(first, "!")) return LF_FORMAT_CELLS;
    return lf_find_rle_header(start) && memchr(start.at, '!', (size_t)lf_span_size(start))
               ? LF_FORMAT_RLE
               : LF_FORMAT_AUTO;
}

lf_status lf_sniff_format(lf_reader *reader, lf_format by_name, lf_format *format) {
    if (is_pbm(lf_reader_window(reader, LF_SNIFFED_BYTES))) {
        *format = LF_FORMAT_PBM;
        return LF_OK;
    }
    LF_TRY(lf_expect_text(reader));
    lf_span start = lf_reader_window(reader, LF_SNIFFED_BYTES);
    if (lf_span_size(past_comments(start)) == 0)
        start = lf_reader_window(reader, MOST_SNIFFED_BYTES);
    lf_span body = past_comments(start);
    *format = tell_by_header(start, body);
    if (*format != LF_FORMAT_AUTO) return LF_OK;
    if (lf_starts_with(start, "#MCell"))
        return lf_reader_fail(reader, (lf_place){0},
                              "MCell files are not read; Golly can save one as RLE");

    if (is_json(body))
        *format = LF_FORMAT_JSON;
    else if (is_made_of(lf_starts_with(start, "#C ") || by_name == LF_FORMAT_CELLS ? body : start,
                        ".Oo*", by_name == LF_FORMAT_CELLS ? ".Oo*" : "Oo*", '!'))
        *format = LF_FORMAT_CELLS;
    else if (is_made_of(body, "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWX.$! \t",
                        "$!", '#') &&
             (by_name == LF_FORMAT_RLE || !has_grid_row(body)))
        *format = LF_FORMAT_RLE;
    else
        *format = matrix_or_ascii(start);
    return LF_OK;
}
