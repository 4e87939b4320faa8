/* Reads the matrix and ascii formats: a line to each row. */
#include "formats/cells.h"
#include "formats/formats.h"
#include "formats/rows.h"

enum { MOST_TITLES = 8 };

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
    lf_plane *plane;
    lf_span line;
    int64_t number, first_number; /* of this line, and of the first row */
} text_grid;

typedef struct tabs {
    int64_t leading, all;
} tabs;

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

/* Leaves the first row as the current line, and a plane of its width. */
static lf_status find_first_row(text_grid *grid) {
    heading headings[MOST_TITLES];
    int count = 0;
    while (lf_reader_line(grid->reader, &grid->line, &grid->number)) {
        if (!holds_cells(grid)) continue;
        lf_row_shape shape = lf_measure_row(grid->line, grid->alphabet);
        if (shape.good == shape.cells) {
            LF_TRY(skip_titles(grid, headings, count, shape.cells));
            return lf_plane_init(grid->plane, shape.cells, 0, &grid->reader->job->budget, NULL);
        }
        if (count == MOST_TITLES) break;
        headings[count++] = (heading){shape, find_fault(grid)};
    }
    if (count > 0) return fail_at(grid, &headings[0].fault);
    return lf_reader_fail(grid->reader, (lf_place){0}, "no grid: only comments and empty lines");
}

/* The vector path, for a row with one separator between its cells or none. */
static bool pack_regular_row(const text_grid *grid, uint64_t *row) {
    lf_span line = grid->line;
    while (line.at < line.end && *line.at == ' ')
        line.at++;
    while (line.at < line.end && (line.end[-1] == ' ' || line.end[-1] == ','))
        line.end--;

    int64_t width = grid->plane->width;
    lf_spelling spelling = {grid->alphabet->symbols[0][0], grid->alphabet->symbols[1][0], '\0'};
    int64_t step = lf_span_size(line) == width ? 1 : 2;
    if (step == 2) {
        if (lf_span_size(line) != 2 * width - 1) return false;
        spelling.separator = line.at[1];
        if (!spelling.separator || !strchr(" ,;\t", spelling.separator)) return false;
    }

    /* The last word's text is short, if only by a separator, so dead cells fill it up. */
    int64_t last = grid->plane->row_words - 1;
    const char *rest = line.at + last * 64 * step;
    char filled[128];
    for (size_t i = 0; i < sizeof filled; i += 2) {
        filled[i] = spelling.dead;
        filled[i + 1] = (char)(step == 2 ? spelling.separator : spelling.dead);
    }
    memcpy(filled, rest, (size_t)(line.end - rest));
    const lf_kernels *kernels = grid->reader->job->kernels;
    return kernels->pack_text(row, last, line.at, spelling) &&
           kernels->pack_text(row + last, 1, filled, spelling);
}

static lf_status scan_row(const text_grid *grid, uint64_t *row) {
    int64_t width = grid->plane->width;
    memset(row, 0, (size_t)grid->plane->row_words * sizeof *row);
    lf_cell_scanner scanner = lf_scan_row(grid->line, grid->alphabet);
    int64_t x = 0;
    for (int value; (value = lf_scan_cell(&scanner)) != LF_END_OF_ROW; x++) {
        if (value == LF_BAD_CELL) {
            fault first = find_fault(grid);
            return fail_at(grid, &first);
        }
        if (x < width) row[x / 64] |= (uint64_t)value << (x % 64);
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

static lf_status read_rows(text_grid *grid) {
    lf_plane *plane = grid->plane;
    tabs first = count_tabs(grid->line);
    grid->first_number = grid->number;
    int64_t empty_line = 0;
    do {
        if (!holds_cells(grid)) {
            if (!empty_line && !lf_is_comment(grid->line, grid->alphabet))
                empty_line = grid->number;
            continue;
        }
        /* It may part two grids, or be a row whose dead cells were left blank. Once is enough. */
        if (empty_line > 0) {
            lf_reader_warn(grid->reader, (lf_place){empty_line, 0},
                           "empty lines between rows are skipped: this is read as one grid");
            empty_line = -1;
        }
        LF_TRY(check_indent(grid, first));
        LF_TRY(lf_add_row(grid->reader, plane, lf_span_size(grid->line) + 1));
        uint64_t *row = lf_plane_row(plane, plane->height - 1);
        if (!pack_regular_row(grid, row)) LF_TRY(scan_row(grid, row));
    } while (lf_reader_line(grid->reader, &grid->line, &grid->number));
    return grid->reader->status;
}

static lf_status read_text_grid(lf_reader *reader, const lf_alphabet *alphabet, lf_plane *plane) {
    LF_TRY(lf_expect_text(reader));
    text_grid grid = {.reader = reader, .alphabet = alphabet, .plane = plane};
    LF_TRY(find_first_row(&grid));
    LF_TRY(read_rows(&grid));
    lf_plane_trim(plane, &reader->job->budget);
    return LF_OK;
}

lf_status lf_read_matrix(lf_reader *reader, lf_world *world) {
    return read_text_grid(reader, &lf_matrix_alphabet, &world->plane);
}

lf_status lf_read_ascii(lf_reader *reader, lf_world *world) {
    return read_text_grid(reader, &lf_ascii_alphabet, &world->plane);
}
