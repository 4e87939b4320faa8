/* Reads matrices, ascii grids and Go diagrams. */
#include "drawn/grid.h"

enum { MOST_TITLES = 8, LARGE_PLANE_WORDS = 1 << 14 };

/* Where a line first goes wrong as a row. */
typedef struct fault {
    lf_place place;
    char found[LF_QUOTE_SIZE];
} fault;

/* A line above the first good row. Only that row's width tells whether it is a title. */
typedef struct heading {
    lf_row_shape shape;
    fault fault;
} heading;

typedef struct text_grid {
    lf_reader *reader;
    const lf_alphabet *alphabet;
    const lf_kernels *kernels;
    lf_rows *rows;
    int plane_count;
    lf_spelling spelling; /* the symbols that the file was last seen to use */
    lf_span line;
    int64_t whole_size;           /* of the line with its remark */
    int64_t number, first_number; /* of this line, and of the first row */
} text_grid;

typedef struct tabs {
    int64_t leading, all;
} tabs;

static int64_t row_words(const text_grid *grid) {
    return lf_ceil_div(grid->rows->width, 64);
}

static bool next_line(text_grid *grid) {
    if (!lf_reader_line(grid->reader, &grid->line, &grid->number)) return false;
    grid->whole_size = lf_span_size(grid->line);
    grid->line = lf_without_remark(grid->line, grid->alphabet);
    return true;
}

static fault find_fault(const text_grid *grid) {
    lf_cell_scanner scanner = lf_scan_row(grid->line, grid->alphabet);
    while (lf_scan_cell(&scanner) >= 0)
        continue;
    fault first = {{grid->number, scanner.cell.at - grid->line.at + 1}, "an empty cell"};
    if (lf_span_size(scanner.cell) > 0) lf_quote(scanner.cell, first.found);
    return first;
}

static lf_status fail_at(const text_grid *grid, const fault *first) {
    return lf_reader_fail(grid->reader, first->place, "expected %s, found %s",
                          grid->alphabet->expected, first->found);
}

static bool holds_cells(const text_grid *grid) {
    /* Most rows show it by their first byte. */
    if (grid->line.at < grid->line.end && *grid->line.at >= '.' && *grid->line.at <= '9')
        return true;
    if (lf_is_comment(grid->line, grid->alphabet)) return false;
    lf_cell_scanner scanner = lf_scan_row(grid->line, grid->alphabet);
    return lf_scan_cell(&scanner) != LF_END_OF_ROW;
}

static lf_status skip_titles(const text_grid *grid, const heading *headings, int count,
                             int64_t width) {
    for (int i = 0; i < count; i++)
        if (!lf_is_title(headings[i].shape, width)) return fail_at(grid, &headings[i].fault);
    for (int i = 0; i < count; i++)
        lf_reader_warn(grid->reader, (lf_place){headings[i].fault.place.line, 0},
                       "this line is not a row of %s, so it is skipped as a title",
                       grid->alphabet->expected);
    return LF_OK;
}

/* Leaves the first row as the current line, and takes its width, if there is one. */
static lf_status find_first_row(text_grid *grid) {
    heading headings[MOST_TITLES];
    int count = 0;
    while (next_line(grid)) {
        if (!holds_cells(grid)) continue;
        lf_row_shape shape = lf_measure_row(grid->line, grid->alphabet);
        if (shape.good == shape.cells) {
            grid->rows->width = shape.cells;
            return skip_titles(grid, headings, count, shape.cells);
        }
        if (count == MOST_TITLES) break;
        headings[count++] = (heading){shape, find_fault(grid)};
    }
    return count > 0 ? fail_at(grid, &headings[0].fault) : grid->reader->status;
}

/* The vector path, for a row with one separator between its cells or none. */
static bool pack_regular_row(const text_grid *grid, uint64_t *rows[2]) {
    lf_span line = grid->line;
    while (line.at < line.end && *line.at == ' ')
        line.at++;
    while (line.at < line.end && (line.end[-1] == ' ' || line.end[-1] == ','))
        line.end--;

    int64_t width = grid->rows->width;
    lf_spelling spelling = grid->spelling;
    int64_t step = lf_span_size(line) == width ? 1 : 2;
    if (step == 2) {
        if (lf_span_size(line) != 2 * width - 1) return false;
        spelling.separator = line.at[1];
        if (!spelling.separator || !strchr(" ,;\t", spelling.separator)) return false;
    }

    /* The last word's text is short, if only by a separator, so dead cells fill it up. */
    int64_t last = row_words(grid) - 1;
    const char *rest = line.at + last * 64 * step;
    char filled[128];
    for (size_t i = 0; i < sizeof filled; i += 2) {
        filled[i] = spelling.symbols[0];
        filled[i + 1] = (char)(step == 2 ? spelling.separator : spelling.symbols[0]);
    }
    memcpy(filled, rest, (size_t)(line.end - rest));
    const lf_kernels *kernels = grid->kernels;
    return kernels->pack_text(rows[0], rows[1], last, line.at, spelling) &&
           kernels->pack_text(rows[0] + last, rows[1] ? rows[1] + last : NULL, 1, filled, spelling);
}

static lf_status scan_row(text_grid *grid, uint64_t *rows[2]) {
    int64_t width = grid->rows->width;
    for (int i = 0; i < grid->plane_count; i++)
        memset(rows[i], 0, (size_t)row_words(grid) * sizeof(uint64_t));
    lf_cell_scanner scanner = lf_scan_row(grid->line, grid->alphabet);
    int64_t x = 0;
    for (int value; (value = lf_scan_cell(&scanner)) != LF_END_OF_ROW; x++) {
        if (value == LF_BAD_CELL) {
            fault first = find_fault(grid);
            return fail_at(grid, &first);
        }
        if (!grid->alphabet->numeric) grid->spelling.symbols[value] = *scanner.cell.at;
        uint64_t *row = rows[value == 2];
        if (row && x < width) row[x / 64] |= (uint64_t)(value > 0) << (x % 64);
    }
    return x == width ? LF_OK : lf_fail_ragged(grid->reader, (lf_place){grid->number, 0}, x, width);
}

static lf_span after_tabs(lf_span line) {
    while (line.at < line.end && *line.at == '\t')
        line.at++;
    return line;
}

static tabs count_tabs(lf_span line) {
    tabs found = {.leading = after_tabs(line).at - line.at};
    for (; line.at < line.end; line.at++)
        found.all += *line.at == '\t';
    return found;
}

/* Tabs before a row are an indent, unless rows have the same columns and start in different ones.
 */
static lf_status check_indent(const text_grid *grid, tabs first) {
    int64_t leading = after_tabs(grid->line).at - grid->line.at;
    if (leading == first.leading || count_tabs(grid->line).all != first.all) return LF_OK;
    fault empty = {{grid->number, lf_min(leading, first.leading) + 1}, "an empty cell"};
    if (leading < first.leading) empty.place.line = grid->first_number;
    return fail_at(grid, &empty);
}

static lf_status read_row(text_grid *grid) {
    /* The rest of the file says nothing about one grid of several, until that proves large. */
    bool may_guess = !grid->alphabet->gaps_part_grids ||
                     grid->rows->height * row_words(grid) >= LARGE_PLANE_WORDS;
    uint64_t *rows[2] = {NULL, NULL};
    LF_TRY(lf_add_row(grid->reader, grid->rows, may_guess ? grid->whole_size + 1 : 0, rows));
    return pack_regular_row(grid, rows) ? LF_OK : scan_row(grid, rows);
}

static lf_status read_rows(text_grid *grid) {
    tabs first = count_tabs(grid->line);
    grid->first_number = grid->number;
    int64_t empty_line = 0;
    do {
        if (!holds_cells(grid)) {
            bool is_empty = grid->whole_size == lf_span_size(grid->line) &&
                            !lf_is_comment(grid->line, grid->alphabet);
            if (is_empty && grid->alphabet->gaps_part_grids) break;
            if (is_empty && !empty_line) empty_line = grid->number;
            continue;
        }
        /* It may part two grids, or be a row whose dead cells were left blank. Once is enough. */
        if (empty_line > 0) {
            lf_reader_warn(grid->reader, (lf_place){empty_line, 0},
                           "empty lines between rows are skipped: this is read as one grid");
            empty_line = -1;
        }
        LF_TRY(check_indent(grid, first));
        LF_TRY(read_row(grid));
    } while (next_line(grid));
    return grid->reader->status;
}

lf_status lf_read_text_grid(lf_reader *reader, const lf_alphabet *alphabet,
                            const lf_kernels *kernels, lf_rows *rows) {
    text_grid grid = {.reader = reader, .alphabet = alphabet, .kernels = kernels, .rows = rows};
    grid.plane_count = alphabet->symbols[2] ? 2 : 1;
    for (int value = 0; value <= grid.plane_count; value++)
        grid.spelling.symbols[value] = alphabet->symbols[value][0];
    LF_TRY(find_first_row(&grid));
    return rows->width > 0 ? read_rows(&grid) : LF_OK;
}
