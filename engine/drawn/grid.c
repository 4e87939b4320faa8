/* Reads a drawn grid, and knows its kinds of line. */
#include "drawn/text_grid.h"

bool lf_next_grid_line(lf_text_grid *grid) {
    const lf_drawing *drawing = grid->drawing;
    do {
        if (!lf_reader_line(grid->reader, &grid->whole, &grid->number)) return false;
    } while (drawing->size[0] && grid->number >= drawing->size_line &&
             grid->number < drawing->after_size_line && lf_is_size_line(grid->whole));
    grid->line = lf_without_remark(grid->whole, grid->alphabet);
    return true;
}

bool lf_is_empty_line(const lf_text_grid *grid) {
    return grid->whole.end == grid->line.end && !lf_is_comment(grid->line, grid->alphabet);
}

bool lf_line_holds_cells(const lf_text_grid *grid) {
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

bool lf_has_its_size(const lf_text_grid *grid) {
    const int64_t *size = grid->drawing->size;
    return (grid->rows->width == size[0] && grid->rows->height == size[1]) ||
           (grid->rows->width == size[1] && grid->rows->height == size[0]);
}

lf_status lf_skip_grid_text(lf_text_grid *grid, lf_span text, bool *warned) {
    bool has_bar = text.at < text.end && text.end[-1] == '|';
    if (has_bar || (lf_is_mostly_cells(text, grid->alphabet) && !lf_has_word(text, grid->alphabet)))
        return lf_reader_fail(grid->reader, (lf_place){grid->number, text.at - grid->whole.at + 1},
                              "these cells lie outside the grid's frame");
    if (!*warned)
        lf_reader_warn(grid->reader, (lf_place){grid->number, 0},
                       "the text around the grid is skipped");
    *warned = true;
    return LF_OK;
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

lf_status lf_read_drawing(lf_reader *reader, lf_drawing *drawing, lf_job *job, lf_rows *rows) {
    LF_TRY(check_marks(reader, drawing));
    if (drawing->frame & LF_ROW_LABEL) drawing->alphabet.skipped = LF_MOVE_SIGNS;
    lf_text_grid grid = {reader, drawing, &drawing->alphabet, job, rows};
    for (int value = 0; grid.alphabet->symbols[value]; value++)
        grid.spelling.symbols[value] = grid.alphabet->symbols[value][0];
    LF_TRY(drawing->frame ? lf_read_framed_rows(&grid) : lf_read_bare_rows(&grid));
    if (!drawing->size[0] || lf_has_its_size(&grid)) return LF_OK;
    return lf_reader_fail(reader, (lf_place){drawing->size_line, 0},
                          "this looks like a size of %" PRId64 " by %" PRId64
                          ", but the grid below has %" PRId64 " row%s of %" PRId64,
                          drawing->size[0], drawing->size[1], rows->height,
                          rows->height == 1 ? "" : "s", rows->width);
}
