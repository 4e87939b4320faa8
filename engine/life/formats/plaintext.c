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
            LF_TRY(lf_pattern_run(pattern, x, y, 1, place));
        else if (*c != '.')
            return lf_reader_fail(pattern->reader, place, "expected '.', 'O' or '*', found %s",
                                  lf_quote(lf_first_character((lf_span){c, end}), found));
        x++;
    }
    return LF_OK;
}

static lf_status read_remark(lf_pattern *pattern, lf_span line) {
    if (*line.at == '#') return lf_pattern_hash_line(pattern, line);
    if (lf_starts_with(line, "!Name:"))
        return lf_pattern_comment(pattern, 'N', (lf_span){line.at + strlen("!Name:"), line.end});
    if (lf_starts_with(line, "!Author:"))
        return lf_pattern_comment(pattern, 'O', (lf_span){line.at + strlen("!Author:"), line.end});
    return lf_pattern_comment(pattern, 'C', (lf_span){line.at + 1, line.end});
}

lf_status lf_read_cells(lf_reader *reader, lf_world *world) {
    lf_pattern pattern = {reader, world};
    LF_TRY(lf_pattern_start(&pattern, false));
    lf_box *frame = &lf_world_notes(world)->frame;
    int64_t y = 0;
    lf_span line;
    for (int64_t number; lf_reader_line(reader, &line, &number);) {
        lf_span row = lf_trimmed(line);
        if (lf_starts_with(row, "!") || lf_starts_with(row, "#")) {
            LF_TRY(read_remark(&pattern, row));
        } else if (row.at < row.end) {
            LF_TRY(read_picture_row(&pattern, line, number, 0, y));
            *frame = lf_box_union(*frame, (lf_box){0, 0, lf_span_size(row) - 1, y++});
        } else if (y > 0) {
            y++;
        }
    }
    return lf_pattern_finish(&pattern);
}

static lf_status read_point(lf_reader *reader, lf_span text, int64_t number, int64_t *x,
                            int64_t *y) {
    lf_span rest = text;
    bool good = lf_take_integer(&rest, x);
    rest.at += good && lf_starts_with(rest, ",");
    if (good && lf_take_integer(&rest, y) && rest.at == rest.end) return LF_OK;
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
    lf_span whole;
    for (int64_t number; lf_reader_line(reader, &whole, &number);) {
        lf_span line = lf_trimmed(whole);
        if (line.at == line.end || lf_starts_with(line, "#Life") || lf_starts_with(line, "#life") ||
            (lf_starts_with(line, "#N") && lf_span_size(line) == 2))
            continue;
        if (lf_starts_with(line, "#P")) {
            x = y = 0;
            if (lf_span_size(line) > 2)
                LF_TRY(read_point(reader, (lf_span){line.at + 2, line.end}, number, &x, &y));
        } else if (lf_starts_with(line, "#R ")) {
            LF_TRY(lf_pattern_rule(&pattern, (lf_span){line.at + 2, line.end}, number));
        } else if (*line.at == '#') {
            LF_TRY(lf_pattern_hash_line(&pattern, line));
        } else if (*line.at == '.' || *line.at == '*' || *line.at == 'O') {
            LF_TRY(read_picture_row(&pattern, whole, number, x, y++));
        } else {
            LF_TRY(read_point(reader, line, number, &x, &y));
            LF_TRY(lf_pattern_run(&pattern, x, y, 1, (lf_place){number, 0}));
        }
    }
    return lf_pattern_finish(&pattern);
}

static void write_points(void *context, int64_t x, int64_t y, uint64_t word) {
    for (; word && lf_output_is_good(context); word &= word - 1)
        lf_output_printf(context, NULL, "%" PRId64 " %" PRId64 "\n", x + __builtin_ctzll(word), y);
}

lf_status lf_write_life106(const lf_writing *to, lf_error *error) {
    lf_output_text(to->output, "#Life 1.06\n");
    return lf_world_visit_words(to->world, write_points, to->output, to->room, error);
}
