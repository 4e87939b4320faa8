/* Tells the rows of a grid without a frame from its titles and gaps. */
#include "drawn/text_grid.h"

enum { MOST_TITLES = 8 };

/* A line above the first good row. Only that row's width tells whether it is a title. */
typedef struct heading {
    lf_row_shape shape;
    bool is_ruled;
    lf_row_fault fault;
} heading;

typedef struct tabs {
    int64_t leading, all;
} tabs;

static bool is_blank_row(const lf_text_grid *grid) {
    const lf_drawing *drawing = grid->drawing;
    bool is_kept = drawing->keeps_empty_lines ? grid->number >= drawing->after_size_line
                                              : lf_span_size(grid->whole) == drawing->width;
    return drawing->spaces == LF_SPACES_ARE_CELLS && lf_span_size(lf_trimmed(grid->whole)) == 0 &&
           is_kept;
}

static bool is_ruled_line(const lf_text_grid *grid) {
    return !grid->alphabet->numeric && lf_is_ruled(grid->line) &&
           lf_measure_row(grid->line, grid->alphabet).good * 2 <
               lf_span_size(lf_trimmed(grid->line));
}

static lf_status skip_titles(const lf_text_grid *grid, const heading *headings, int count,
                             int64_t width) {
    for (int i = 0; i < count; i++)
        if (!headings[i].is_ruled && !lf_is_title(headings[i].shape, width))
            return lf_fail_at_row_fault(grid, &headings[i].fault);
    for (int i = 0; i < count; i++)
        lf_reader_warn(grid->reader, (lf_place){headings[i].fault.place.line, 0},
                       "this line is not a row of %s, so it is skipped as a title",
                       grid->alphabet->expected);
    return LF_OK;
}

static lf_status fail_without_row(const lf_text_grid *grid, const heading *first) {
    if (first->shape.letters < 2 || 2 * first->shape.good >= first->shape.cells)
        return lf_fail_at_row_fault(grid, &first->fault);
    return lf_reader_fail(grid->reader, first->fault.place, "this is not %s: expected %s, found %s",
                          grid->alphabet->subject, grid->alphabet->expected, first->fault.found);
}

/* Leaves the first row as the current line, and takes its width, if there is one. */
static lf_status find_first_row(lf_text_grid *grid, bool *is_ruled_above) {
    heading headings[MOST_TITLES];
    int count = 0;
    while (lf_next_grid_line(grid)) {
        if (!lf_line_holds_cells(grid) && !is_blank_row(grid)) continue;
        lf_row_shape shape = lf_measure_row(grid->line, grid->alphabet);
        if (shape.good == shape.cells) {
            grid->rows->width =
                grid->drawing->spaces == LF_SPACES_ARE_CELLS ? grid->drawing->width : shape.cells;
            *is_ruled_above = count > 0 && headings[count - 1].is_ruled;
            return skip_titles(grid, headings, count, grid->rows->width);
        }
        if (count == MOST_TITLES) break;
        headings[count++] = (heading){shape, is_ruled_line(grid), lf_find_row_fault(grid)};
    }
    return count > 0 ? fail_without_row(grid, headings) : grid->reader->status;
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
static lf_status check_indent(const lf_text_grid *grid, tabs first, int64_t first_number) {
    int64_t leading = after_tabs(grid->line).at - grid->line.at;
    if (leading == first.leading || count_tabs(grid->line).all != first.all) return LF_OK;
    lf_row_fault empty = {{grid->number, lf_min(leading, first.leading) + 1}, "an empty cell"};
    if (leading < first.leading) empty.place.line = first_number;
    return lf_fail_at_row_fault(grid, &empty);
}

/* Where spaces are cells, these are rows whose spaces an editor has dropped. */
static lf_status pass_empty_lines(lf_text_grid *grid, int64_t count, int64_t number, bool *warned) {
    if (grid->drawing->spaces == LF_SPACES_ARE_CELLS) {
        lf_text_grid empty = *grid;
        for (empty.line.end = empty.line.at; count > 0; count--)
            LF_TRY(lf_read_text_row(&empty));
    } else if (!*warned) {
        /* They may part two grids, or be rows whose dead cells were left blank. */
        lf_reader_warn(grid->reader, (lf_place){number, 0},
                       "empty lines between rows are skipped: this is read as one grid");
        *warned = true;
    }
    return LF_OK;
}

lf_status lf_read_bare_rows(lf_text_grid *grid) {
    bool is_ruled_above = false;
    LF_TRY(find_first_row(grid, &is_ruled_above));
    if (grid->rows->width == 0) return LF_OK;
    tabs first = count_tabs(grid->line);
    int64_t first_number = grid->number;
    /* Threads see each line by itself, so nothing above it may bear on what it is. */
    bool may_share =
        grid->rows->planes && !is_ruled_above && !grid->drawing->size[0] && !first.leading;
    int64_t shared_from = may_share ? lf_large_grid_height(grid) + 1 : INT64_MAX;
    int64_t empty_lines = 0;
    int64_t rule_line = 0;
    bool warned_of_gap = false;
    bool warned_of_text = false;
    do {
        if (!lf_line_holds_cells(grid) && !is_blank_row(grid)) {
            if (lf_is_empty_line(grid) && grid->alphabet->gaps_part_grids) break;
            empty_lines += lf_is_empty_line(grid);
        } else if (is_ruled_above && is_ruled_line(grid)) {
            rule_line = grid->number;
        } else if (rule_line) {
            return lf_reader_fail(grid->reader, (lf_place){rule_line, 0},
                                  "this line stands between two rows of the grid");
        } else if (lf_has_its_size(grid) && lf_has_word(grid->line, grid->alphabet)) {
            LF_TRY(lf_skip_grid_text(grid, grid->line, &warned_of_text));
        } else {
            if (empty_lines > 0)
                LF_TRY(pass_empty_lines(grid, empty_lines, grid->number - empty_lines,
                                        &warned_of_gap));
            empty_lines = 0;
            LF_TRY(check_indent(grid, first, first_number));
            LF_TRY(lf_read_text_row(grid));
            /* A failed try wastes work, so the next waits for an eighth more rows. */
            if (grid->rows->height >= shared_from && !lf_read_rows_together(grid))
                shared_from = grid->rows->height * 9 / 8;
        }
    } while (lf_next_grid_line(grid));
    return grid->reader->status;
}
