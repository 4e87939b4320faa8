/* What the files that read a drawn grid share. */
#ifndef LF_DRAWN_TEXT_GRID_H
#define LF_DRAWN_TEXT_GRID_H

#include "drawn/grid.h"

/* Where a line first goes wrong as a row. */
typedef struct lf_row_fault {
    lf_place place;
    char found[LF_QUOTE_SIZE];
} lf_row_fault;

typedef struct lf_text_grid {
    lf_reader *reader;
    lf_drawing *drawing;
    const lf_alphabet *alphabet; /* the drawing's */
    lf_job *job;
    lf_rows *rows;
    lf_spelling spelling; /* the symbols that the file was last seen to use */
    lf_span whole, line;  /* the line at hand, and its cells */
    int64_t number;
} lf_text_grid;

lf_status lf_read_bare_rows(lf_text_grid *grid);
lf_status lf_read_framed_rows(lf_text_grid *grid);

/* Passes over the size line. False at the end. */
bool lf_next_grid_line(lf_text_grid *grid);

/* One that holds no cells is either empty or a comment. */
bool lf_line_holds_cells(const lf_text_grid *grid);
bool lf_is_empty_line(const lf_text_grid *grid);

bool lf_has_its_size(const lf_text_grid *grid);

/* Fails for text that may be a mistyped row. *warned keeps a grid to one warning. */
lf_status lf_skip_grid_text(lf_text_grid *grid, lf_span text, bool *warned);

lf_row_fault lf_find_row_fault(const lf_text_grid *grid);
lf_status lf_fail_at_row_fault(const lf_text_grid *grid, const lf_row_fault *fault);

/* Adds the line at hand to the rows, whose width is set. */
lf_status lf_read_text_row(lf_text_grid *grid);

/* The vector path, for a row with one separator between its cells or none. False for any other
 * line, which may leave anything in `rows`. */
bool lf_pack_text_row(const lf_text_grid *grid, uint64_t *rows[2]);

/* After a row: adds many that follow it and are spelled alike, if threads can share that work.
 * True if it added all that it tried. Either way, the line at hand is gone. */
bool lf_read_rows_together(lf_text_grid *grid);

/* The height from which a grid is likely to fill the rest of its file. */
static inline int64_t lf_large_grid_height(const lf_text_grid *grid) {
    enum { LARGE_PLANE_WORDS = 1 << 14 };
    return lf_ceil_div(LARGE_PLANE_WORDS, lf_ceil_div(grid->rows->width, 64));
}

#endif
