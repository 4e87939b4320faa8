#include "go/records/diagram.h"

#include "drawn/grid.h"
#include "go/records/sgf.h"
#include "life/formats/formats.h"

static const lf_alphabet points = {.expected = "'#', 'o' or '.'",
                                   .symbols = {".+", "#XxB", "oOW"},
                                   .remark = "<=",
                                   .gaps_part_grids = true};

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

bool lf_read_diagram(lf_reader *reader, lf_goban *goban) {
    lf_goban_release(goban);
    if (lf_read_text_grid(reader, &points, goban->planes) != LF_OK || goban->planes->height == 0)
        return false;
    if (goban->planes->width <= LF_MAX_GOBAN_WIDTH) return true;
    lf_reader_fail(reader, (lf_place){0}, "a goban can be at most 2^30 points wide");
    return false;
}
