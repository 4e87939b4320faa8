/* Tells the rows of a framed grid from its borders and the text around it. */
#include "drawn/text_grid.h"

static bool is_framed_row(const lf_text_grid *grid, lf_framed_line line) {
    if (line.frame != grid->drawing->frame) return false;
    lf_row_shape shape = lf_measure_row(line.cells, grid->alphabet);
    if (shape.cells == 0)
        return grid->drawing->spaces == LF_SPACES_ARE_CELLS && line.cells.at < line.cells.end;
    /* A caption may start with "$$", and a sentence with a number. */
    bool may_be_text =
        line.frame == LF_ROW_LABEL || (line.frame == LF_DOLLARS && grid->rows->height == 0);
    return shape.good == shape.cells ||
           ((!may_be_text || 2 * shape.good >= shape.cells) && !lf_is_border(grid->line));
}

typedef struct frame_walk {
    int64_t first_label, label;
    int64_t columns;   /* that a border has named */
    int64_t text_line; /* since then; 0 for none */
    bool is_open_above, is_closed, warned;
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
    if (is_first) {
        walk->first_label = line.label;
        walk->is_open_above = !walk->is_closed;
    }
    walk->label = line.label;
    walk->text_line = 0;
    walk->is_closed = false;
    LF_TRY(lf_read_text_row(grid));
    return line.note.at < line.note.end ? lf_skip_grid_text(grid, line.note, &walk->warned) : LF_OK;
}

static lf_status check_whole(const lf_text_grid *grid, const frame_walk *walk) {
    lf_place place = {grid->drawing->first_line, 0};
    unsigned frame = grid->drawing->frame;
    if ((frame & LF_ROW_LABEL) && lf_min(walk->first_label, walk->label) > 1)
        return lf_reader_fail(grid->reader, place,
                              "the grid is cut short: it has only rows %" PRId64 " to %" PRId64,
                              walk->first_label, walk->label);
    if (walk->columns > 0 && walk->columns != grid->rows->width && !grid->drawing->spaces)
        return lf_reader_fail(grid->reader, place,
                              "%" PRId64 " columns are named, but this row has %" PRId64,
                              walk->columns, grid->rows->width);
    if ((frame & LF_DOLLARS) && (walk->is_open_above || !walk->is_closed ||
                                 frame != (LF_DOLLARS | LF_LEFT_BAR | LF_RIGHT_BAR)))
        lf_reader_warn(grid->reader, place,
                       "this diagram has a side without a border, but is read as the whole board");
    return grid->reader->status;
}

lf_status lf_read_framed_rows(lf_text_grid *grid) {
    frame_walk walk = {0};
    while (lf_next_grid_line(grid)) {
        lf_framed_line line = lf_unframe(grid->line);
        bool may_end = grid->alphabet->gaps_part_grids && grid->rows->height > 0;
        if (is_framed_row(grid, line)) {
            if (may_end && walk.is_closed) {
                lf_reader_unread(grid->reader, grid->whole, grid->number);
                break;
            }
            LF_TRY(read_framed_row(grid, line, &walk));
        } else if (!lf_line_holds_cells(grid)) {
            if (may_end && lf_is_empty_line(grid)) break;
        } else if (lf_is_border(grid->line)) {
            walk.is_closed = true;
            if (grid->rows->height == 0)
                walk.columns = lf_max(walk.columns, lf_count_columns(grid->line));
        } else if (lf_span_size(lf_trimmed(line.cells)) > 0 || line.note.at < line.note.end) {
            bool is_caption =
                line.frame == LF_DOLLARS && grid->rows->height == 0 && !walk.is_closed;
            if (!is_caption) LF_TRY(lf_skip_grid_text(grid, grid->line, &walk.warned));
            if (!walk.text_line) walk.text_line = grid->number;
        }
    }
    return check_whole(grid, &walk);
}
