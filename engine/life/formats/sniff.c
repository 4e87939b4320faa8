/* Tells formats apart by their first bytes. */
#include <ctype.h>
#include <strings.h>

#include "io/npy.h"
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
static bool is_drawn(lf_span text, const lf_drawing *drawing) {
    const lf_alphabet *marks = drawing->has_marks[1] ? &drawing->alphabet : &lf_ascii_alphabet;
    int matrix = 0;
    int ascii = 0;
    bool hash_rows = false;
    lf_span line;
    while (matrix + ascii < VOTING_LINES && lf_take_line(&text, &line)) {
        if (lf_first_ink(line, 0) == '#')
            hash_rows = hash_rows || !lf_is_comment(line, &lf_ascii_alphabet);
        else if (lf_is_mostly_cells(drawing->frame ? lf_unframe(line).cells : line, marks))
            ascii++;
        else if (lf_is_mostly_cells(line, &lf_matrix_alphabet) &&
                 !(drawing->size[0] && lf_is_size_line(line)))
            matrix++;
    }
    return matrix == 0 ? ascii > 0 || hash_rows || (drawing->has_marks[0] && !drawing->has_title)
                       : ascii > matrix;
}

/* As bits in groups have. */
static bool has_leading_zero(lf_span line) {
    for (const char *c = line.at; c + 1 < line.end; c++)
        if (*c == '0' && isdigit((unsigned char)c[1]) &&
            (c == line.at || !isdigit((unsigned char)c[-1])))
            return true;
    return false;
}

/* One line that is not 0s and 1s is more likely a matrix's size or a typo. */
static bool is_point_list(lf_reader *reader, lf_span text, bool is_whole) {
    int beyond_one = 0;
    int64_t count = 0;
    lf_box size = {0};
    bool may_be_size = true;
    for (lf_span line; lf_take_line(&text, &line) && (is_whole || text.at < text.end);) {
        line = lf_trimmed(line);
        int64_t x = 0;
        int64_t y = 0;
        if (line.at == line.end || *line.at == '#') continue;
        if ((!lf_names_x_and_y(line) && !lf_parse_point(line, &x, &y)) || has_leading_zero(line))
            return false;
        beyond_one +=
            lf_names_x_and_y(line) || *line.at == '(' || lf_min(x, y) < 0 ? 2 : lf_max(x, y) > 1;
        if (count++ == 0)
            size = (lf_box){0, 0, x - 1, y - 1};
        else
            may_be_size &= lf_box_holds(size, (lf_box){x, y, x, y});
    }
    if (beyond_one > 1 && count > 2 && may_be_size)
        lf_reader_warn(reader, (lf_place){0},
                       "the first pair is read as a live cell; if it is the grid's size, take it "
                       "out and give --size");
    return beyond_one > 1;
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
        if (is_made_of(line, "01 ,;\t", "01", 0) || is_made_of(line, ".#XxO*- ", ".-", 0))
            return true;
    return false;
}

static lf_format tell_by_header(lf_span start, lf_span body) {
    lf_span first = lf_trimmed(start);
    if (lf_starts_with(first, "[M2]")) return LF_FORMAT_MC;
    if (lf_starts_with(first, "#MCell")) return LF_FORMAT_MCL;
    lf_span line;
    for (lf_span comments = {start.at, body.at}; lf_take_line(&comments, &line);) {
        line = lf_trimmed(line);
        if (lf_starts_with(line, "#CXRLE")) return LF_FORMAT_RLE;
        if (lf_starts_with(line, "#P ") && is_made_of(start, ".*", "*", '#'))
            return LF_FORMAT_LIFE106;
        if (lf_span_size(line) >= 9 && strncasecmp(line.at, "#Life 1.0", 9) == 0)
            return LF_FORMAT_LIFE106;
    }
    if (lf_take_line(&body, &line) && lf_is_rle_header(line)) return LF_FORMAT_RLE;
    if (lf_starts_with(first, "!")) return LF_FORMAT_CELLS;
    return lf_find_rle_header(start) && memchr(start.at, '!', (size_t)lf_span_size(start))
               ? LF_FORMAT_RLE
               : LF_FORMAT_AUTO;
}

static lf_format tell_by_marks(lf_reader *reader, int64_t sniffed) {
    lf_drawing drawing;
    lf_survey_drawing(reader, &lf_ascii_alphabet, &drawing);
    if (!is_drawn(lf_reader_window(reader, sniffed), &drawing)) return LF_FORMAT_MATRIX;
    return lf_is_plaintext(&drawing) ? LF_FORMAT_CELLS : LF_FORMAT_ASCII;
}

lf_status lf_sniff_format(lf_reader *reader, lf_format by_name, lf_format *format) {
    *format = LF_FORMAT_NPY;
    if (lf_starts_with(lf_reader_window(reader, LF_SNIFFED_BYTES), LF_NPY_MAGIC)) return LF_OK;
    if (lf_starts_with(lf_reader_window(reader, LF_SNIFFED_BYTES), "PK\3\4"))
        return lf_reader_fail(reader, (lf_place){0},
                              "this is a zip or .npz archive; give the file that is in it");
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

    if (is_json(body))
        *format = LF_FORMAT_JSON;
    else if (is_made_of(lf_starts_with(start, "#C ") || by_name == LF_FORMAT_CELLS ? body : start,
                        ".Oo*", by_name == LF_FORMAT_CELLS ? ".Oo*" : "Oo*", '!'))
        *format = LF_FORMAT_CELLS;
    else if (is_made_of(body, "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWX.$! \t",
                        "$!", '#') &&
             (by_name == LF_FORMAT_RLE || !has_grid_row(body)))
        *format = LF_FORMAT_RLE;
    else if (is_point_list(reader, body, lf_span_size(start) < LF_SNIFFED_BYTES))
        *format = LF_FORMAT_LIFE106;
    else
        *format = tell_by_marks(reader, lf_span_size(start));
    return LF_OK;
}
