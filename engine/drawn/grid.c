/* Tells a drawn grid's rows from the lines around them. */
#include "drawn/text_grid.h"

enum { MOST_TITLES = 8 };

/* A line above the first good row. Only that row's width tells whether it is a title. */
typedef struct heading {
    lf_row_shape shape;
    lf_row_fault fault;
} heading;

typedef struct tabs {
    int64_t leading, all;
} tabs;

static bool next_line(lf_text_grid *grid) {
    const lf_drawing *drawing = grid->drawing;
    do {
        if (!lf_reader_line(grid->reader, &grid->whole, &grid->number)) return false;
    } while (drawing->size[0] && grid->number >= drawing->size_line &&
             grid->number < drawing->after_size_line && lf_is_size_line(grid->whole));
    grid->line = lf_without_remark(grid->whole, grid->alphabet);
    return true;
}

static bool is_empty_line(const lf_text_grid *grid) {
    return grid->whole.end == grid->line.end && !lf_is_comment(grid->line, grid->alphabet);
}

static bool is_blank_row(const lf_text_grid *grid) {
    return grid->drawing->spaces == LF_SPACES_ARE_CELLS &&
           lf_span_size(lf_trimmed(grid->whole)) == 0 &&
           lf_span_size(grid->whole) >= grid->drawing->width;
}

static bool holds_cells(const lf_text_grid *grid) {
    /* Most rows show it by their first byte. */
    if (grid->line.at < grid->line.end && *grid->line.at >= '.' && *grid->line.at <= '9')
        return true;
    /* A Go program's empty reply is a lone '='. */
    lf_span ink = lf_trimmed(grid->line);
    if (lf_is_comment(grid->line, grid->alphabet) ||
        (lf_span_size(ink) == 1 && *ink.at == '=' && grid->alphabet->gaps_part_grids))
        return false;
    lf_cell_scanner scanner = lf_scan_row(grid->line, grid->alphabet);
    return lf_scan_cell(&scanner) != LF_END_OF_ROW;
}

static lf_status skip_titles(const lf_text_grid *grid, const heading *headings, int count,
                             int64_t width) {
    for (int i = 0; i < count; i++)
        if (!lf_is_title(headings[i].shape, width))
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
static lf_status find_first_row(lf_text_grid *grid) {
    heading headings[MOST_TITLES];
    int count = 0;
    while (next_line(grid)) {
        if (!holds_cells(grid) && !is_blank_row(grid)) continue;
        lf_row_shape shape = lf_measure_row(grid->line, grid->alphabet);
        if (shape.good == shape.cells) {
            grid->rows->width =
                grid->drawing->spaces == LF_SPACES_ARE_CELLS ? grid->drawing->width : shape.cells;
            return skip_titles(grid, headings, count, grid->rows->width);
        }
        if (count == MOST_TITLES) break;
        headings[count++] = (heading){shape, lf_find_row_fault(grid)};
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

static bool has_its_size(const lf_text_grid *grid) {
    const int64_t *size = grid->drawing->size;
    return (grid->rows->width == size[0] && grid->rows->height == size[1]) ||
           (grid->rows->width == size[1] && grid->rows->height == size[0]);
}

/* Fails for text that may be a mistyped row. *warned keeps a grid to one warning. */
static lf_status skip_text(lf_text_grid *grid, lf_span text, bool *warned) {
    if (lf_is_mostly_cells(text, grid->alphabet) && !lf_has_word(text, grid->alphabet))
        return lf_reader_fail(grid->reader, (lf_place){grid->number, text.at - grid->whole.at + 1},
                              "these cells lie outside the grid's frame");
    if (!*warned)
        lf_reader_warn(grid->reader, (lf_place){grid->number, 0},
                       "the text around the grid is skipped");
    *warned = true;
    return LF_OK;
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

static lf_status read_bare_rows(lf_text_grid *grid) {
    LF_TRY(find_first_row(grid));
    if (grid->rows->width == 0) return LF_OK;
    tabs first = count_tabs(grid->line);
    int64_t first_number = grid->number;
    int64_t empty_lines = 0;
    bool warned_of_gap = false;
    bool warned_of_text = false;
    do {
        if (!holds_cells(grid) && !is_blank_row(grid)) {
            if (is_empty_line(grid) && grid->alphabet->gaps_part_grids) break;
            empty_lines += is_empty_line(grid);
        } else if (has_its_size(grid) && lf_has_word(grid->line, grid->alphabet)) {
            LF_TRY(skip_text(grid, grid->line, &warned_of_text));
        } else {
            if (empty_lines > 0)
                LF_TRY(pass_empty_lines(grid, empty_lines, grid->number - empty_lines,
                                        &warned_of_gap));
            empty_lines = 0;
            LF_TRY(check_indent(grid, first, first_number));
            LF_TRY(lf_read_text_row(grid));
        }
    } while (next_line(grid));
    return grid->reader->status;
}

static bool is_framed_row(const lf_text_grid *grid, lf_framed_line line) {
    if (line.frame != grid->drawing->frame) return false;
    lf_row_shape shape = lf_measure_row(line.cells, grid->alphabet);
    if (shape.cells == 0)
        return grid->drawing->spaces == LF_SPACES_ARE_CELLS && line.cells.at < line.cells.end;
    return shape.good == shape.cells ||
           ((line.frame != LF_ROW_LABEL || 2 * shape.good >= shape.cells) &&
            !lf_is_border(grid->line));
}

typedef struct frame_walk {
    int64_t label;     /* of the last row */
    int64_t text_line; /* since then; 0 for none */
    bool is_closed, warned;
} frame_walk;

static lf_status read_framed_row(lf_text_grid *grid, lf_framed_line line, frame_walk *walk) {
    bool is_first = grid->rows->height == 0;
    if (!is_first && (walk->text_line || walk->is_closed))
        return lf_reader_fail(grid->reader,
                              (lf_place){walk->text_line ? walk->text_line : grid->number - 1, 0},
                              "this line stands between two rows of the grid");
    if (!is_first && (line.frame & LF_ROW_LABEL) && line.label != walk->label + 1 &&
        line.label != walk->label - 1)
        return lf_reader_fail(grid->reader, (lf_place){grid->number, 0},
                              "row %" PRId64 " follows row %" PRId64, line.label, walk->label);
    grid->line = line.cells;
    if (is_first)
        grid->rows->width = grid->drawing->spaces == LF_SPACES_ARE_CELLS
                                ? grid->drawing->width
                                : lf_measure_row(line.cells, grid->alphabet).cells;
    *walk = (frame_walk){line.label, .warned = walk->warned};
    LF_TRY(lf_read_text_row(grid));
    return line.note.at < line.note.end ? skip_text(grid, line.note, &walk->warned) : LF_OK;
}

static lf_status read_framed_rows(lf_text_grid *grid) {
    frame_walk walk = {0};
    while (next_line(grid)) {
        lf_framed_line line = lf_unframe(grid->line);
        bool may_end = grid->alphabet->gaps_part_grids && grid->rows->height > 0;
        if (is_framed_row(grid, line)) {
            if (may_end && walk.is_closed) {
                lf_reader_unread(grid->reader, grid->whole, grid->number);
                break;
            }
            LF_TRY(read_framed_row(grid, line, &walk));
        } else if (!holds_cells(grid)) {
            if (may_end && is_empty_line(grid)) break;
        } else if (lf_is_border(grid->line)) {
            walk.is_closed = true;
        } else if (lf_span_size(lf_trimmed(line.cells)) > 0 || line.note.at < line.note.end) {
            /* The first line of a Sensei's Library diagram is its caption. */
            if (!(line.frame & LF_DOLLARS) || lf_span_size(line.cells) > 0)
                LF_TRY(skip_text(grid, grid->line, &walk.warned));
            if (!walk.text_line) walk.text_line = grid->number;
        }
    }
    if (grid->drawing->frame & LF_DOLLARS &&
        (!walk.is_closed || grid->drawing->frame != (LF_DOLLARS | LF_LEFT_BAR | LF_RIGHT_BAR)))
        lf_reader_warn(grid->reader, (lf_place){grid->drawing->first_line, 0},
                       "this diagram has a side without a border, but is read as the whole board");
    return grid->reader->status;
}

static lf_status check_marks(lf_reader *reader, const lf_drawing *drawing) {
    lf_place place = {drawing->first_line, 0};
    const char *blank = drawing->alphabet.blank;
    if (drawing->rival[0])
        return lf_reader_fail(reader, place,
                              "the grid has only '%s' and '%s', and either could be the live one; "
                              "write each %s as '.'",
                              drawing->marks[1], drawing->rival, blank);
    if (drawing->spaces == LF_SPACES_IN_DOUBT)
        return lf_reader_fail(
            reader, place,
            "a space here could be a gap between cells or a cell itself; write each %s as '.'",
            blank);
    if (drawing->spaces == LF_SPACES_ARE_GAPS)
        lf_reader_warn(
            reader, place,
            "the spaces are taken as gaps between cells; if they are cells, write each %s as '.'",
            blank);
    return LF_OK;
}

lf_status lf_read_drawing(lf_reader *reader, lf_drawing *drawing, const lf_kernels *kernels,
                          lf_rows *rows) {
    LF_TRY(check_marks(reader, drawing));
    if (drawing->frame & LF_ROW_LABEL) drawing->alphabet.skipped = LF_MOVE_SIGNS;
    lf_text_grid grid = {reader, drawing, &drawing->alphabet, kernels, rows};
    for (int value = 0; grid.alphabet->symbols[value]; value++)
        grid.spelling.symbols[value] = grid.alphabet->symbols[value][0];
    LF_TRY(drawing->frame ? read_framed_rows(&grid) : read_bare_rows(&grid));
    if (!drawing->size[0] || has_its_size(&grid)) return LF_OK;
    return lf_reader_fail(reader, (lf_place){drawing->size_line, 0},
                          "this looks like a size of %" PRId64 " by %" PRId64
                          ", but the grid below has %" PRId64 " row%s of %" PRId64,
                          drawing->size[0], drawing->size[1], rows->height,
                          rows->height == 1 ? "" : "s", rows->width);
}
