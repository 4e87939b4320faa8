#include "go/records/diagram.h"

#include "drawn/grid.h"
#include "go/records/sgf.h"

static const lf_alphabet points = {
    "a Go diagram", "empty point",  "'#', 'o' or '.'",      {".+", "#XxB", "oOW"},
    {"-_·", ""},    .remark = "<=", .gaps_part_grids = true};

/* Sensei's Library draws circles, squares, triangles and crosses on points and stones as capitals.
 * Small letters name empty points, and digits are moves, of which the odd ones are by the colour
 * after the first "$$". */
static void take_senseis_marks(lf_reader *reader, lf_alphabet *alphabet) {
    lf_span text = lf_reader_window(reader, LF_SNIFFED_BYTES);
    const char *start = lf_find(text, "$$");
    bool white_starts = start && lf_starts_with((lf_span){start, text.end}, "$$W");
    alphabet->symbols[0] = ".,+CSTMabcdefghijklmnpqrstuvwyz";
    alphabet->symbols[1] = white_starts ? "XB#YZ24680" : "XB#YZ13579";
    alphabet->symbols[2] = white_starts ? "OW@QP13579" : "OW@QP24680";
    alphabet->expected =
        "'X', 'O', '.' or another mark of Sensei's Library (x and o could be stones or names)";
}

static bool opens_game(lf_span line, const char *text_end) {
    for (const char *c = line.at; (c = memchr(c, '(', (size_t)(line.end - c))); c++)
        if (lf_sgf_starts_game((lf_span){c, text_end})) return true;
    return false;
}

bool lf_holds_diagrams(lf_reader *reader) {
    lf_span text = lf_reader_window(reader, LF_SNIFFED_BYTES);
    bool whole = lf_span_size(text) < LF_SNIFFED_BYTES;
    bool has_row = false;
    bool game_in_comment = false;
    lf_span line;
    for (lf_span rest = text; lf_take_line(&rest, &line);) {
        if (lf_starts_with(line, "(;")) return false;
        line = lf_without_remark(line, &points);
        bool is_comment = lf_is_comment(line, &points);
        if (opens_game(line, text.end)) {
            if (!is_comment) return false;
            game_in_comment = true;
        }
        has_row = has_row || (!is_comment && lf_is_mostly_cells(line, &points));
    }
    /* Without either, a game may yet follow; if it cannot, the diagram's error says more. */
    return has_row || (whole && !game_in_comment);
}

static lf_status add_row(const lf_rows *rows, int64_t expected_height, uint64_t *words[2],
                         lf_error *error) {
    lf_goban *goban = rows->target;
    for (int i = 0; i < 2; i++) {
        lf_plane *plane = &goban->planes[i];
        if (rows->height == 0)
            LF_TRY(lf_plane_init(plane, rows->width, 0, &goban->job->budget, error));
        LF_TRY(lf_plane_add_row(plane, expected_height, &goban->job->budget, error));
        /* Threads may have tried this row before. */
        words[i] = memset(lf_plane_row(plane, rows->height), 0,
                          (size_t)plane->row_words * sizeof(uint64_t));
    }
    return LF_OK;
}

/* Programs and wikis put prompts and paragraphs after a board. */
static void skip_text(lf_reader *reader, lf_drawing *drawing) {
    for (bool warned = false; !drawing->has_marks[0] && !drawing->first_line &&
                              lf_reader_peek(reader) != LF_END_OF_INPUT;
         warned = true) {
        if (drawing->has_title && !warned)
            lf_reader_warn(reader, (lf_place){reader->line, 0},
                           "the text after the diagram is skipped");
        int64_t end = lf_reader_offset(reader) + LF_SNIFFED_BYTES / 2;
        while (lf_reader_offset(reader) < end &&
               lf_reader_line(reader, &(lf_span){0}, &(int64_t){0}))
            continue;
        lf_survey_drawing(reader, &points, drawing);
    }
}

bool lf_read_diagram(lf_reader *reader, lf_goban *goban, bool *had_frame) {
    lf_goban_release(goban);
    lf_drawing drawing;
    lf_survey_drawing(reader, &points, &drawing);
    if (*had_frame) skip_text(reader, &drawing);
    *had_frame = drawing.frame;
    if (drawing.frame & LF_DOLLARS)
        take_senseis_marks(reader, &drawing.alphabet);
    else if (drawing.frame && !drawing.marks[0][0])
        drawing.alphabet.symbols[0] = ".+,";
    lf_rows rows = {add_row, goban, goban->planes};
    if (lf_read_drawing(reader, &drawing, goban->job, &rows) != LF_OK || rows.height == 0)
        return false;
    for (int i = 0; i < 2; i++)
        lf_plane_settle(&goban->planes[i], &goban->job->budget);
    if (goban->planes->width <= LF_MAX_GOBAN_WIDTH) return true;
    lf_reader_fail(reader, (lf_place){0}, "a goban can be at most 2^30 points wide");
    return false;
}
