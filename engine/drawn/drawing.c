#include "drawn/drawing.h"

#include <stdio.h>

#include "core/bits.h"

enum {
    FIRST_LOOK_BYTES = 2048,
    MOST_MARKS = 32,
    MOST_HEADINGS = 16,
    MOST_SIDE_DIGITS = 9,
    LONGEST_SIZE_LINE = 256
};
/* A row of one mark alone may be a ruled line, so it says much less than a mixed one. */
static const int64_t MIXED_ROW_VOTES = INT64_C(1) << 32;

typedef struct mark {
    lf_span text;
    int value;
    int64_t votes, last_row;
    int64_t run; /* the length of a row that has no other */
} mark;

/* Where the marks of one row lie, in characters. */
typedef struct row_layout {
    int64_t length, first, last, marks;
    unsigned parities;
    bool has_separator;
} row_layout;

typedef struct survey {
    const lf_alphabet *alphabet;
    mark marks[MOST_MARKS];
    int mark_count;
    int64_t rows, frame_votes[LF_FRAME_KINDS];
    row_layout first, all;
    int64_t longest_blank;
    bool has_space, is_uneven, is_ragged, has_ended;
    bool skips_rules; /* "-----" is no row */
} survey;

static int value_of(const lf_alphabet *alphabet, lf_span character) {
    for (int value = 0; value < 2; value++)
        if (lf_is_among(character, alphabet->others[value])) return value;
    return lf_mark_value(alphabet, character);
}

/* False if the text is no row of marks. */
static bool lay_out(const lf_alphabet *alphabet, lf_framed_line line, row_layout *row) {
    *row = (row_layout){0};
    for (lf_span rest = line.cells; rest.at < rest.end; row->length++) {
        lf_span character = lf_first_character(rest);
        rest.at = character.end;
        if (lf_is_among(character, LF_SPACES)) continue;
        if (value_of(alphabet, character) == LF_BAD_CELL) {
            row->has_separator = true;
            if (!(line.frame & LF_DOLLARS) &&
                !lf_is_among(character, line.frame ? ",;\t\"" LF_MOVE_SIGNS : ",;\t\""))
                return false;
            if (!(line.frame & LF_DOLLARS)) continue;
        }
        if (row->marks++ == 0) row->first = row->length;
        row->last = row->length;
        row->parities |= 1U << row->length % 2;
    }
    return true;
}

static mark *find_mark(survey *all, lf_span text) {
    for (mark *known = all->marks; known < all->marks + all->mark_count; known++)
        if (lf_span_size(known->text) == lf_span_size(text) &&
            memcmp(known->text.at, text.at, (size_t)lf_span_size(text)) == 0)
            return known;
    int value = value_of(all->alphabet, text);
    if (value == LF_BAD_CELL || all->mark_count == MOST_MARKS) return NULL;
    all->marks[all->mark_count] = (mark){text, value};
    return &all->marks[all->mark_count++];
}

static void vote_for_marks(survey *all, lf_span cells, int64_t marks) {
    int kinds = 0;
    for (; cells.at < cells.end; cells.at = lf_first_character(cells).end) {
        mark *found = find_mark(all, lf_first_character(cells));
        kinds += found && found->last_row != all->rows;
        if (found) found->last_row = all->rows;
    }
    for (mark *one = all->marks; one < all->marks + all->mark_count; one++) {
        if (one->last_row != all->rows) continue;
        one->votes += kinds > 1 ? MIXED_ROW_VOTES : 1;
        one->run = marks;
    }
}

static void add_row(survey *all, lf_framed_line line, row_layout row) {
    if (all->rows++ == 0) all->first = all->all = row;
    all->frame_votes[line.frame] += line.frame || !lf_is_ruled(line.cells);
    vote_for_marks(all, line.cells, row.marks);
    all->is_ragged |= row.first != all->first.first || row.length != all->first.length ||
                      row.first + row.marks != row.length;
    all->has_space |= row.length > row.marks;
    all->is_uneven |= row.first != all->first.first || row.marks != all->first.marks ||
                      row.last - row.first != 2 * (row.marks - 1);
    all->all = (row_layout){
        lf_max(all->all.length, row.length), lf_min(all->all.first, row.first),
        lf_max(all->all.last, row.last),     lf_max(all->all.marks, row.marks),
        all->all.parities | row.parities,    all->all.has_separator || row.has_separator};
}

static void look_at_lines(survey *all, lf_span text, int64_t number, lf_drawing *drawing) {
    for (lf_span whole; !all->has_ended && lf_take_line(&text, &whole); number++) {
        whole = lf_without_remark(whole, all->alphabet);
        if (lf_is_comment(whole, all->alphabet)) continue;
        lf_framed_line line = lf_unframe(whole);
        row_layout row;
        bool is_row =
            lay_out(all->alphabet, line, &row) && (all->rows > 0 || !lf_is_size_line(whole));
        /* Dashes may be dead cells, but not if they have corners or follow "$$". */
        bool may_be_border = (line.frame & LF_DOLLARS) || (all->skips_rules && !line.frame);
        if (may_be_border && lf_is_border(whole)) continue;
        if (is_row && row.marks > 0) {
            if (all->rows == 0) drawing->first_line = number;
            drawing->has_gaps |= row.last - row.first >= row.marks;
            add_row(all, line, row);
        } else if (lf_span_size(lf_trimmed(line.cells)) > 0 || line.frame == LF_ROW_LABEL) {
            drawing->has_title |= all->rows == 0;
        } else {
            all->longest_blank = lf_max(all->longest_blank, row.length);
            all->has_ended =
                all->alphabet->gaps_part_grids && all->rows > 0 && whole.at == whole.end;
        }
    }
}

/* The one with most votes, where a usual mark wins a tie. */
static const mark *best_mark(const survey *all, int value, const mark *but) {
    const mark *best = NULL;
    for (const mark *one = all->marks; one < all->marks + all->mark_count; one++) {
        bool is_usual = lf_mark_value(all->alphabet, one->text) != LF_BAD_CELL;
        if ((one->value > 0) == value && one != but &&
            (!best || one->votes + is_usual > best->votes))
            best = one;
    }
    return best;
}

void lf_choose_mark(lf_drawing *drawing, int value, lf_span text) {
    lf_alphabet *alphabet = &drawing->alphabet;
    snprintf(drawing->marks[value], LF_MARK_SIZE, "%.*s", (int)lf_span_size(text), text.at);
    alphabet->symbols[value] = drawing->marks[value];
    alphabet->others[value] = "";
    if (alphabet->symbols[2]) return;
    snprintf(drawing->expected, sizeof drawing->expected, "'%s' or '%s'", alphabet->symbols[0],
             alphabet->symbols[1]);
    alphabet->expected = drawing->expected;
}

static void choose_marks(const survey *all, lf_drawing *drawing) {
    bool has_colours = all->alphabet->symbols[2] != NULL;
    for (int value = 0; value < 2; value++) {
        const mark *best = best_mark(all, value, NULL);
        drawing->has_marks[value] = best != NULL;
        if (best && (!has_colours || lf_mark_value(all->alphabet, best->text) == LF_BAD_CELL))
            lf_choose_mark(drawing, value, best->text);
    }
    const mark *rival = best_mark(all, 1, best_mark(all, 1, NULL));
    if (rival && !drawing->has_marks[0] && !has_colours)
        snprintf(drawing->rival, LF_MARK_SIZE, "%.*s", (int)lf_span_size(rival->text),
                 rival->text.at);
}

static lf_spaces judge_spaces(const survey *all, const lf_drawing *drawing) {
    bool has_blank_row = all->rows > 0 && all->longest_blank == all->all.length;
    if (drawing->has_marks[0] || all->all.has_separator || !(all->has_space || has_blank_row))
        return LF_SPACES_NO_MATTER;
    if (all->alphabet->symbols[2] && !all->is_ragged && !has_blank_row) return LF_SPACES_ARE_GAPS;
    if (all->all.first == all->all.last || all->all.parities == 3) return LF_SPACES_ARE_CELLS;
    return all->is_uneven || has_blank_row ? LF_SPACES_IN_DOUBT : LF_SPACES_ARE_GAPS;
}

/* Appends the numbers that are all of a line, up to two in all. */
static bool take_sides(lf_span line, int64_t sides[2], int *count) {
    for (line = lf_trimmed(line); *count < 2 && line.at < line.end; line = lf_trimmed(line)) {
        const char *start = line.at;
        if (*start < '1' || *start > '9' || !lf_take_integer(&line, &sides[(*count)++]) ||
            line.at - start > MOST_SIDE_DIGITS)
            return false;
        line = lf_trimmed(line);
        line.at +=
            line.end - line.at > 1 && (*line.at == ',' || *line.at == 'x' || *line.at == 'X');
    }
    return line.at == line.end;
}

bool lf_is_size_line(lf_span line) {
    int count = 0;
    return take_sides(line, (int64_t[2]){0}, &count) && count > 0;
}

/* Numbers above a row are a size if one is the row's width, or if they can be nothing else. So
 * "10" above rows of two cells is a row. */
static void find_size(lf_span text, int64_t number, lf_drawing *drawing) {
    int64_t sides[2] = {0};
    int count = 0;
    int64_t first_line = 0;
    int64_t first_width = 0;
    bool could_be_else = true;
    lf_span line;
    for (int headings = 0; headings < MOST_HEADINGS && lf_take_line(&text, &line); number++) {
        if (lf_span_size(lf_trimmed(line)) == 0 || lf_is_comment(line, &drawing->alphabet))
            continue;
        if (count == 0 && lf_is_mostly_cells(line, &drawing->alphabet) &&
            lf_span_size(line) > LONGEST_SIZE_LINE)
            return;
        lf_row_shape shape = lf_measure_row(line, &drawing->alphabet);
        bool is_row = shape.good == shape.cells;
        bool fits = shape.cells == sides[0] || shape.cells == sides[1];
        int64_t more[2] = {sides[0], sides[1]};
        int more_count = count;
        if (!(is_row && fits) && take_sides(line, more, &more_count)) {
            if (count == 0) first_line = number, first_width = is_row * shape.cells;
            could_be_else &= is_row || memchr(line.at, 'x', (size_t)lf_span_size(line));
            memcpy(sides, more, sizeof sides);
            count = more_count;
            drawing->after_size_line = number + 1;
        } else if (is_row || number == drawing->first_line) {
            if (count == 0 || (could_be_else && (!fits || shape.cells == first_width))) return;
            memcpy(drawing->size, (int64_t[]){sides[0], sides[count - 1]}, sizeof sides);
            drawing->size_line = first_line;
            return;
        }
        headings++;
    }
}

/* Most diagrams of a long file show by their first row that there is nothing to find. */
static bool starts_plainly(lf_span text, const lf_alphabet *alphabet) {
    bool has_empty = false;
    for (text = lf_trimmed(text); text.at < text.end && *text.at != '\n'; text.at++) {
        has_empty |= *text.at == alphabet->symbols[0][0];
        if (*text.at != ' ' &&
            lf_mark_value(alphabet, (lf_span){text.at, text.at + 1}) == LF_BAD_CELL)
            return false;
    }
    return has_empty;
}

/* Ruled lines are rows only in a bare grid whose dead cells are dashes. */
static bool has_rules(const survey *all, const lf_drawing *drawing) {
    const mark *dead = best_mark(all, 0, NULL);
    const mark *alive = best_mark(all, 1, NULL);
    return drawing->frame ||
           (dead && alive && dead->votes < MIXED_ROW_VOTES && dead->run != alive->run);
}

static void look_at_text(survey *all, lf_span text, int64_t number, lf_drawing *drawing) {
    *drawing = (lf_drawing){*all->alphabet};
    if (!all->alphabet->numeric) look_at_lines(all, text, number, drawing);
    choose_marks(all, drawing);
    for (unsigned frame = 1; frame < LF_FRAME_KINDS; frame++)
        if (all->frame_votes[frame] > all->frame_votes[drawing->frame]) drawing->frame = frame;
    drawing->spaces = judge_spaces(all, drawing);
    drawing->width = all->all.length;
}

/* A size settles how many spaces and empty lines an editor has dropped. */
static void fit_to_size(lf_span text, int64_t number, lf_drawing *drawing) {
    for (lf_span line; lf_take_line(&text, &line);)
        number++;
    for (int i = 0; i < 2 && !drawing->keeps_empty_lines; i++) {
        drawing->keeps_empty_lines = number - drawing->after_size_line == drawing->size[i] &&
                                     drawing->width <= drawing->size[1 - i];
        if (drawing->keeps_empty_lines) drawing->width = drawing->size[1 - i];
    }
}

void lf_survey_drawing(lf_reader *reader, const lf_alphabet *alphabet, lf_drawing *drawing) {
    int64_t size = FIRST_LOOK_BYTES;
    for (;; size *= 4) {
        lf_span text = lf_reader_window(reader, size);
        if (alphabet->gaps_part_grids && starts_plainly(text, alphabet)) {
            *drawing = (lf_drawing){*alphabet, .has_marks = {true}};
            return;
        }
        survey all = {alphabet};
        look_at_text(&all, text, reader->line, drawing);
        if (has_rules(&all, drawing)) {
            all = (survey){alphabet, .skips_rules = true};
            look_at_text(&all, text, reader->line, drawing);
        }
        /* Only the whole of a grid can show that its spaces are cells. */
        bool needs_all =
            !alphabet->numeric &&
            (drawing->spaces || (all.rows == 0 && all.longest_blank > 0 && !drawing->has_title));
        bool is_clear = alphabet->numeric || (drawing->has_marks[0] && drawing->has_marks[1]) ||
                        size >= LF_SNIFFED_BYTES;
        if ((is_clear && !needs_all) || all.has_ended || lf_span_size(text) < size) break;
    }
    lf_span text = lf_reader_window(reader, lf_max(size, LF_SNIFFED_BYTES));
    find_size(text, reader->line, drawing);
    if (drawing->size[0] && drawing->spaces == LF_SPACES_ARE_CELLS && !drawing->frame)
        fit_to_size(text, reader->line, drawing);
}
