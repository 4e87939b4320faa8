#include "drawn/row_scanner.h"

#include "core/bits.h"

enum { LONGEST_COMMENT_START = 48 };

const lf_alphabet lf_matrix_alphabet = {"a Life pattern", "dead cell", "0 or 1",
                                        {"0", "1"},       {"", ""},    .numeric = true};
const lf_alphabet lf_ascii_alphabet = {
    "a Life pattern", "dead cell", "'.' or '#'", {".", "#"}, {"-_·□░○⬜", "XxOo*@+■█●⬛"}};

static bool is_among(char c, const char *set) {
    for (; *set; set++)
        if (*set == c) return true;
    return false;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (unsigned char)c >= 0xc0;
}

static bool take(lf_span *text, const char *set) {
    bool found = text->at < text->end && is_among(*text->at, set);
    text->at += found;
    return found;
}

static bool take_all(lf_span *text, const char *set) {
    const char *start = text->at;
    while (take(text, set))
        continue;
    return text->at > start;
}

int lf_numeric_cell(lf_span text) {
    if (lf_span_size(text) == 1) return is_among(*text.at, "01") ? *text.at - '0' : LF_BAD_CELL;
    if (lf_is_word(text, "true")) return 1;
    if (lf_is_word(text, "false")) return 0;

    bool negative = take(&text, "-");
    if (!negative) take(&text, "+");
    bool one = take(&text, "1");
    if (!one && !take(&text, "0")) return LF_BAD_CELL;
    if (take(&text, ".,")) take_all(&text, "0");
    if (take(&text, "eE")) {
        take(&text, "+-");
        if (!take_all(&text, "0")) return LF_BAD_CELL;
    }
    return text.at == text.end && !(negative && one) ? one : LF_BAD_CELL;
}

int lf_mark_value(const lf_alphabet *alphabet, lf_span character) {
    for (int value = 0; alphabet->symbols[value]; value++)
        if (lf_is_among(character, alphabet->symbols[value])) return value;
    return LF_BAD_CELL;
}

static int symbol_value(const lf_alphabet *alphabet, char c) {
    return lf_mark_value(alphabet, (lf_span){&c, &c + 1});
}

/* The bytes of the blank that `text` starts with, or 0. Quotes count, since no cell holds one. */
static size_t blank_length(lf_span text) {
    /* No-break and zero-width spaces, the byte-order mark of an appended file, curly quotes. */
    static const char *const wide[] = {"\xc2\xa0", "\xe2\x80\x8b", "\xef\xbb\xbf", "\xe2\x80\x9c",
                                       "\xe2\x80\x9d"};
    if ((unsigned char)*text.at < 0x80)
        return *text.at <= '\'' && is_among(*text.at, " \t\"'\f\v\x1a");
    for (size_t i = 0; i < LF_COUNT(wide); i++)
        if (lf_starts_with(text, wide[i])) return strlen(wide[i]);
    return 0;
}

static void skip_blanks(lf_span *text) {
    for (size_t length; text->at < text->end && (length = blank_length(*text));)
        text->at += length;
}

/* Whether commas are decimal marks, as in "1,0;0,0": something else parts the cells. */
static bool has_decimal_commas(lf_span line) {
    if (!memchr(line.at, ',', (size_t)lf_span_size(line))) return false;
    bool parted = false;
    for (const char *c = line.at + 1; c + 1 < line.end; c++) {
        if (*c == ',' && (!is_digit(c[-1]) || !is_digit(c[1]) || c[1] == '1')) return false;
        parted |= (*c == ';' || *c == '\t') && (is_digit(c[1]) || c[1] == '"');
    }
    return parted;
}

static const char *separators(const lf_cell_scanner *scanner) {
    return scanner->decimal_commas || is_among(',', scanner->alphabet->symbols[0]) ? ";" : ",;";
}

/* Moves to the next cell. Returns where a cell was left out on the way, or NULL. */
static const char *skip_gap(lf_cell_scanner *scanner) {
    lf_span *rest = &scanner->rest;
    const char *start = rest->at;
    const char *left_out = NULL;
    bool after_cell = scanner->started;
    for (skip_blanks(rest); take(rest, separators(scanner)); skip_blanks(rest)) {
        if (!after_cell && !left_out) left_out = rest->at - 1;
        after_cell = false;
    }
    bool two_tabs = rest->at - start >= 2 && start[0] == '\t' && start[1] == '\t';
    return !left_out && two_tabs && scanner->started ? start + 1 : left_out;
}

static lf_span token_at(const lf_cell_scanner *scanner) {
    lf_span rest = scanner->rest;
    while (rest.at < rest.end && !blank_length(rest) && !is_among(*rest.at, separators(scanner)))
        rest.at++;
    return (lf_span){scanner->rest.at, rest.at};
}

lf_span lf_without_remark(lf_span line, const lf_alphabet *alphabet) {
    if (!alphabet->remark) return line;
    for (const char *c = line.at; (c = memchr(c, alphabet->remark[0], (size_t)(line.end - c))); c++)
        if (lf_starts_with((lf_span){c, line.end}, alphabet->remark))
            return (lf_span){line.at, lf_trimmed((lf_span){line.at, c}).end};
    return line;
}

lf_cell_scanner lf_scan_row(lf_span line, const lf_alphabet *alphabet) {
    lf_cell_scanner scanner = {.alphabet = alphabet, .rest = line, .by_character = true};
    if (!alphabet->numeric) return scanner;

    const char *comment = memchr(line.at, '#', (size_t)lf_span_size(line));
    if (comment && comment > line.at && is_among(comment[-1], " \t")) scanner.rest.end = comment;
    scanner.decimal_commas = has_decimal_commas(scanner.rest);

    /* A line of one token, like 0110, is a cell to each character, unless it is one like 1.0. */
    lf_cell_scanner ahead = scanner;
    skip_gap(&ahead);
    lf_span token = token_at(&ahead);
    ahead.rest.at = token.end;
    skip_gap(&ahead);
    bool fraction = lf_span_size(token) > 2 && token.at[1] == '.';
    scanner.by_character =
        ahead.rest.at == ahead.rest.end && !fraction && lf_numeric_cell(token) == LF_BAD_CELL;
    return scanner;
}

int lf_scan_cell(lf_cell_scanner *scanner) {
    const char *left_out = scanner->spaces_are_cells ? NULL : skip_gap(scanner);
    while (scanner->alphabet->skipped && take(&scanner->rest, scanner->alphabet->skipped))
        skip_blanks(&scanner->rest);
    scanner->started = true;
    if (scanner->rest.at == scanner->rest.end) return LF_END_OF_ROW;
    if (left_out) {
        scanner->cell = (lf_span){left_out, left_out};
        return LF_BAD_CELL;
    }
    scanner->cell = scanner->by_character ? lf_first_character(scanner->rest) : token_at(scanner);
    scanner->rest.at = scanner->cell.end;
    if (!scanner->by_character) return lf_numeric_cell(scanner->cell);
    if (scanner->spaces_are_cells && lf_is_among(scanner->cell, LF_SPACES)) return 0;
    return lf_mark_value(scanner->alphabet, scanner->cell);
}

lf_row_shape lf_measure_row(lf_span line, const lf_alphabet *alphabet) {
    lf_cell_scanner scanner = lf_scan_row(line, alphabet);
    lf_row_shape shape = {.by_character = scanner.by_character};
    bool seen[256] = {false};
    for (int value; (value = lf_scan_cell(&scanner)) != LF_END_OF_ROW; shape.cells++) {
        lf_span cell = scanner.cell;
        if (value != LF_BAD_CELL) {
            shape.good++;
            continue;
        }
        shape.near += !shape.by_character && lf_span_size(cell) == 1 && is_among(*cell.at, "OolI");
        for (; cell.at < cell.end; cell.at++) {
            shape.letters += is_letter(*cell.at);
            shape.digits += is_digit(*cell.at);
            shape.kinds += !seen[(unsigned char)*cell.at];
            seen[(unsigned char)*cell.at] = true;
        }
    }
    return shape;
}

bool lf_is_mostly_cells(lf_span line, const lf_alphabet *alphabet) {
    enum { ENOUGH_BYTES = 256 };
    line.end = line.at + lf_min(lf_span_size(line), ENOUGH_BYTES);
    lf_row_shape shape = lf_measure_row(line, alphabet);
    return shape.good > 0 && 2 * shape.good >= shape.cells;
}

/* In doubt it is a row: an error costs the user a minute, and a dropped row a wrong answer. */
bool lf_is_title(lf_row_shape shape, int64_t width) {
    int64_t cell_like = shape.good + shape.near;
    bool few_kinds = shape.kinds <= (cell_like > 0 ? 2 : 1);
    if (shape.cells == width && (few_kinds || (cell_like > 0 && !shape.by_character))) return false;
    if (shape.letters == 0) return cell_like == 0 && shape.digits == 0 && shape.cells > 2;
    if (shape.by_character) return 2 * cell_like <= shape.cells || shape.cells < width - 1;
    return shape.letters > cell_like && 2 * cell_like <= shape.cells &&
           cell_like < lf_max(width, 2);
}

/* Like "#N/A,1,0" or "####,1,0": a spreadsheet could not show the first cell. */
static bool is_row_with_lost_cell(lf_span line, const lf_alphabet *alphabet) {
    lf_cell_scanner scanner = {.alphabet = alphabet, .rest = line};
    lf_span first = token_at(&scanner);
    if (lf_span_size(first) < 2 || first.end == line.end || !is_among(*first.end, ",;\t") ||
        lf_numeric_cell((lf_span){first.at + 1, first.end}) != LF_BAD_CELL)
        return false;
    lf_row_shape rest = lf_measure_row((lf_span){first.end + 1, line.end}, alphabet);
    return rest.cells > 0 && (2 * rest.good >= rest.cells || rest.letters == 0);
}

/* Like "#o# <- dead": the words follow what can only be a row. */
static bool starts_as_row(lf_span line, const lf_alphabet *alphabet) {
    int64_t cells = 0;
    bool mixed = false;
    for (;
         line.at < line.end && (*line.at == ' ' || symbol_value(alphabet, *line.at) != LF_BAD_CELL);
         line.at++) {
        if (*line.at == ' ' && cells >= 3 && mixed) return true;
        cells += *line.at != ' ';
        mixed |= *line.at != ' ' && *line.at != '#';
    }
    return line.at == line.end;
}

bool lf_has_word(lf_span line, const lf_alphabet *alphabet) {
    lf_cell_scanner scanner = {.alphabet = alphabet, .rest = line};
    for (skip_gap(&scanner); scanner.rest.at < line.end; skip_gap(&scanner)) {
        lf_span token = token_at(&scanner);
        int64_t bad = 0;
        int64_t letters = 0;
        for (const char *c = token.at; c < token.end; c++) {
            bad += symbol_value(alphabet, *c) == LF_BAD_CELL;
            letters += is_letter(*c);
        }
        if (bad >= 2 || (bad == 1 && letters >= 2 && letters == lf_span_size(token))) return true;
        scanner.rest.at = token.end;
    }
    return false;
}

bool lf_is_comment(lf_span line, const lf_alphabet *alphabet) {
    skip_blanks(&line);
    if (lf_starts_with(line, "```")) return true;
    if (line.at == line.end || *line.at != '#') return false;
    if (alphabet->numeric) return !is_row_with_lost_cell(line, alphabet);

    /* A long row need not be read to its end to see that it is one. */
    line.end = line.at + lf_min(lf_span_size(line), LONGEST_COMMENT_START);
    if (starts_as_row(line, alphabet)) return false;
    take_all(&line, "#");
    if (line.at == line.end) return true;
    if (blank_length(line)) return lf_has_word(line, alphabet);
    lf_row_shape shape = lf_measure_row(line, alphabet);
    return shape.kinds >= 3 && 2 * shape.good < shape.cells;
}
