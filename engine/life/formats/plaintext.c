/* The formats that spell out live cells: plaintext (.cells), Life 1.05 and Life 1.06. */
#include <inttypes.h>

#include "life/formats/pattern.h"

static lf_status read_picture_row(lf_pattern *pattern, lf_span line, int64_t number, int64_t x,
                                  int64_t y) {
    const char *end = lf_trimmed(line).end;
    for (const char *c = lf_trimmed(line).at; c < end; c++) {
        lf_place place = {number, c - line.at + 1};
        char found[LF_QUOTE_SIZE];
        if (*c == 'O' || *c == 'o' || *c == '*')
            LF_TRY(lf_pattern_run(pattern, &(lf_state_run){x, y, 1, 1}, place));
        else if (*c != '.')
            return lf_reader_fail(pattern->reader, place, "expected '.', 'O' or '*', found %s",
                                  lf_quote(lf_first_character((lf_span){c, end}), found));
        x++;
    }
    return LF_OK;
}

static lf_status read_remark(lf_pattern *pattern, lf_span line, int64_t number) {
    if (*line.at == '#') return lf_pattern_hash_line(pattern, line, number);
    if (lf_starts_with(line, "!Name:"))
        return lf_pattern_comment(pattern, 'N', (lf_span){line.at + strlen("!Name:"), line.end});
    if (lf_starts_with(line, "!Author:"))
        return lf_pattern_comment(pattern, 'O', (lf_span){line.at + strlen("!Author:"), line.end});
    return lf_pattern_comment(pattern, 'C', (lf_span){line.at + 1, line.end});
}

bool lf_is_plaintext(const lf_drawing *drawing) {
    const char *dead = drawing->marks[0];
    const char *alive = drawing->marks[1];
    return (!*dead || *dead == '.') && *alive && strchr("Oo*", *alive) && !drawing->frame &&
           !drawing->size[0];
}

static bool is_remark(lf_span line) {
    return lf_starts_with(line, "!") || lf_starts_with(line, "#");
}

/* Rows that may differ in length, with nothing between their cells. */
static lf_status read_picture(lf_pattern *pattern, bool *is_rectangle) {
    lf_box *frame = &lf_world_notes(pattern->world)->frame;
    bool seen[4] = {false};
    int64_t y = 0;
    lf_span line;
    for (int64_t number; lf_reader_line(pattern->reader, &line, &number);) {
        lf_span row = lf_trimmed(line);
        if (is_remark(row)) {
            LF_TRY(read_remark(pattern, row, number));
        } else if (row.at < row.end) {
            LF_TRY(read_picture_row(pattern, line, number, 0, y));
            for (size_t i = 0; i < LF_COUNT(seen) && !seen[0]; i++)
                seen[i] = seen[i] || memchr(row.at, ".Oo*"[i], (size_t)lf_span_size(row));
            *is_rectangle &= y == 0 || lf_span_size(row) == frame->xmax + 1;
            *frame = lf_box_union(*frame, (lf_box){0, 0, lf_span_size(row) - 1, y++});
        } else if (y > 0) {
            y++;
        }
    }
    /* The survey has seen only the start. */
    if (!seen[0] && seen[1] + seen[2] + seen[3] > 1)
        return lf_reader_fail(pattern->reader, (lf_place){0},
                              "the grid has two marks and no dots, and either could be the live "
                              "one; write each dead cell as '.'");
    return lf_pattern_finish(pattern);
}

static lf_status read_drawing(lf_reader *reader, lf_drawing *drawing, lf_world *world) {
    LF_TRY(lf_read_life_drawing(reader, drawing, world));
    if (drawing->size[0] || drawing->frame) return LF_OK;
    lf_error cause;
    return lf_reader_check(reader, lf_world_set_edges(world, LF_EDGES_INFINITE, &cause), &cause);
}

lf_status lf_read_cells(lf_reader *reader, lf_world *world) {
    lf_pattern pattern = {reader, world};
    LF_TRY(lf_pattern_start(&pattern, false));
    lf_format by_name = LF_FORMAT_AUTO;
    lf_format_of_path(reader->source->name, &by_name, NULL);
    bool is_declared = by_name == LF_FORMAT_CELLS;
    lf_span line;
    for (int64_t number; lf_reader_line(reader, &line, &number);) {
        if (line.at < line.end && !is_remark(lf_trimmed(line))) {
            lf_reader_unread(reader, line, number);
            break;
        }
        is_declared |= lf_starts_with(lf_trimmed(line), "!");
        if (line.at < line.end) LF_TRY(read_remark(&pattern, lf_trimmed(line), number));
    }
    lf_drawing drawing;
    lf_survey_drawing(reader, &lf_ascii_alphabet, &drawing);
    bool is_untidy = drawing.has_gaps || (drawing.has_title && !is_declared) || drawing.size[0] ||
                     drawing.spaces || drawing.rival[0];
    bool is_bare_rectangle = !is_declared;
    LF_TRY(is_untidy ? read_drawing(reader, &drawing, world)
                     : read_picture(&pattern, &is_bare_rectangle));
    lf_world_notes(world)->is_bare_rectangle = is_bare_rectangle;
    return LF_OK;
}

bool lf_parse_point(lf_span line, int64_t *x, int64_t *y) {
    line = lf_trimmed(line);
    line.end -= line.at < line.end && line.end[-1] == ',';
    if (lf_span_size(line) > 2 && *line.at == '(' && line.end[-1] == ')')
        line = lf_trimmed((lf_span){line.at + 1, line.end - 1});
    if (!lf_take_integer(&line, x)) return false;
    line.at += lf_starts_with(line, ",") || lf_starts_with(line, ";");
    return lf_take_integer(&line, y) && line.at == line.end;
}

static lf_status read_point(lf_reader *reader, lf_span text, int64_t number, int64_t *x,
                            int64_t *y) {
    if (lf_parse_point(text, x, y)) return LF_OK;
    char found[LF_QUOTE_SIZE];
    return lf_reader_fail(reader, (lf_place){number, 0},
                          "expected x and y within -2^62 to 2^62, found %s", lf_quote(text, found));
}

/* Both versions at once: 1.05 has blocks of rows under "#P x y", and 1.06 a point to a line. */
lf_status lf_read_life10x(lf_reader *reader, lf_world *world) {
    lf_pattern pattern = {.reader = reader, .world = world, .has_position = true};
    LF_TRY(lf_pattern_start(&pattern, false));
    int64_t x = 0;
    int64_t y = 0;
    int64_t indent = -1;
    lf_span whole;
    for (int64_t number; lf_reader_line(reader, &whole, &number);) {
        lf_span line = lf_trimmed(whole);
        if (line.at == line.end || lf_starts_with(line, "#Life") || lf_starts_with(line, "#life") ||
            lf_names_x_and_y(line) || (lf_starts_with(line, "#N") && lf_span_size(line) == 2))
            continue;
        if (lf_starts_with(line, "#P")) {
            x = y = 0;
            indent = -1;
            if (lf_span_size(line) > 2)
                LF_TRY(read_point(reader, (lf_span){line.at + 2, line.end}, number, &x, &y));
        } else if (lf_starts_with(line, "#R ")) {
            LF_TRY(lf_pattern_rule(&pattern, (lf_span){line.at + 2, line.end}, number));
        } else if (*line.at == '#') {
            LF_TRY(lf_pattern_hash_line(&pattern, line, number));
        } else if (*line.at == '.' || *line.at == '*' || *line.at == 'O') {
            if (indent >= 0 && line.at - whole.at != indent &&
                !memchr(line.at, '.', (size_t)lf_span_size(line)))
                return lf_reader_fail(
                    reader, (lf_place){number, 1},
                    "this row is indented unlike the one above; write each dead cell as '.'");
            indent = line.at - whole.at;
            LF_TRY(read_picture_row(&pattern, whole, number, x, y++));
        } else {
            LF_TRY(read_point(reader, line, number, &x, &y));
            LF_TRY(lf_pattern_run(&pattern, &(lf_state_run){x, y, 1, 1}, (lf_place){number, 0}));
        }
    }
    return lf_pattern_finish(&pattern);
}

static void write_points(void *context, int64_t x, int64_t y, uint64_t word,
                         const uint64_t *planes) {
    (void)planes;
    for (; word && lf_output_is_good(context); word &= word - 1)
        lf_output_printf(context, NULL, "%" PRId64 " %" PRId64 "\n", x + __builtin_ctzll(word), y);
}

lf_status lf_write_life106(const lf_writing *to, lf_error *error) {
    lf_output_text(to->output, "#Life 1.06\n");
    return lf_world_visit_words(to->world, write_points, to->output, to->room, error);
}
