/* Turns one line of a drawn grid into bits. */
#include "drawn/text_grid.h"

static int64_t row_words(const lf_text_grid *grid) {
    return lf_ceil_div(grid->rows->width, 64);
}

static lf_cell_scanner scan(const lf_text_grid *grid) {
    lf_cell_scanner scanner = lf_scan_row(grid->line, grid->alphabet);
    scanner.spaces_are_cells = grid->drawing->spaces == LF_SPACES_ARE_CELLS;
    return scanner;
}

lf_row_fault lf_find_row_fault(const lf_text_grid *grid) {
    lf_cell_scanner scanner = scan(grid);
    while (lf_scan_cell(&scanner) >= 0)
        continue;
    lf_row_fault first = {{grid->number, scanner.cell.at - grid->whole.at + 1}, "an empty cell"};
    if (lf_span_size(scanner.cell) > 0) lf_quote(scanner.cell, first.found);
    return first;
}

lf_status lf_fail_at_row_fault(const lf_text_grid *grid, const lf_row_fault *fault) {
    bool may_be_points = grid->alphabet->numeric && grid->rows->width == 2 &&
                         fault->found[1] >= '2' && fault->found[1] <= '9';
    return lf_reader_fail(grid->reader, fault->place, "expected %s, found %s%s",
                          grid->alphabet->expected, fault->found,
                          may_be_points ? "; if the lines are x and y, give --input-format life106"
                                        : "");
}

bool lf_pack_text_row(const lf_text_grid *grid, uint64_t *rows[2]) {
    if (grid->drawing->spaces == LF_SPACES_ARE_CELLS ||
        (unsigned char)(grid->spelling.symbols[0] | grid->spelling.symbols[1]) >= 0x80)
        return false;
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
    const lf_kernels *kernels = grid->job->kernels;
    return kernels->pack_text(rows[0], rows[1], last, line.at, spelling) &&
           kernels->pack_text(rows[0] + last, rows[1] ? rows[1] + last : NULL, 1, filled, spelling);
}

/* The start of a large grid may have had no live cell to show its mark. */
static int value_of_new_mark(lf_text_grid *grid, lf_span mark) {
    if (mark.at == mark.end || !lf_is_among(mark, grid->alphabet->others[1])) return LF_BAD_CELL;
    lf_choose_mark(grid->drawing, 1, mark);
    return 1;
}

static lf_status scan_row(lf_text_grid *grid, uint64_t *rows[2]) {
    int64_t width = grid->rows->width;
    for (int i = 0; i < 2 && rows[i]; i++)
        memset(rows[i], 0, (size_t)row_words(grid) * sizeof(uint64_t));
    lf_cell_scanner scanner = scan(grid);
    int64_t x = 0;
    for (int value; (value = lf_scan_cell(&scanner)) != LF_END_OF_ROW; x++) {
        if (value == LF_BAD_CELL) value = value_of_new_mark(grid, scanner.cell);
        if (value == LF_BAD_CELL) {
            lf_row_fault first = lf_find_row_fault(grid);
            return lf_fail_at_row_fault(grid, &first);
        }
        if (!grid->alphabet->numeric && lf_span_size(scanner.cell) == 1)
            grid->spelling.symbols[value] = *scanner.cell.at;
        uint64_t *row = rows[value == 2];
        if (row && x < width) row[x / 64] |= (uint64_t)(value > 0) << (x % 64);
    }
    /* Editors drop the spaces at the end of a line. */
    if (x == width || (x < width && scanner.spaces_are_cells)) return LF_OK;
    return lf_fail_ragged(grid->reader, (lf_place){grid->number, 0}, x, width);
}

lf_status lf_read_text_row(lf_text_grid *grid) {
    /* The rest of the file says nothing about one grid of several, until that proves large. */
    bool may_guess =
        !grid->alphabet->gaps_part_grids || grid->rows->height >= lf_large_grid_height(grid);
    uint64_t *rows[2] = {NULL, NULL};
    LF_TRY(
        lf_add_row(grid->reader, grid->rows, may_guess ? lf_span_size(grid->whole) + 1 : 0, rows));
    return lf_pack_text_row(grid, rows) ? LF_OK : scan_row(grid, rows);
}
