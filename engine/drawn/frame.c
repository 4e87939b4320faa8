#include "drawn/frame.h"

#include <ctype.h>

static const char BARS[] = "|│";

static lf_span past_blanks(lf_span text) {
    return (lf_span){lf_trimmed(text).at, text.end};
}

static bool take_among(lf_span *text, const char *set) {
    lf_span rest = past_blanks(*text);
    if (rest.at == rest.end || !lf_is_among(lf_first_character(rest), set)) return false;
    text->at = lf_first_character(rest).end;
    return true;
}

static bool take_label(lf_span *text, int64_t *label) {
    lf_span rest = past_blanks(*text);
    if (rest.at == rest.end || !isdigit((unsigned char)*rest.at) || !lf_take_integer(&rest, label))
        return false;
    text->at = rest.at + lf_starts_with(rest, ":");
    return true;
}

static bool take_dollars(lf_span *text) {
    bool found = lf_starts_with(past_blanks(*text), "$$");
    if (found) text->at = past_blanks(*text).at + 2;
    return found;
}

/* After "$$" a small letter is a point, so only a word, a link or a setting is text. */
static bool is_caption(lf_span text) {
    if (lf_starts_with(past_blanks(text), "|") || lf_starts_with(past_blanks(text), "."))
        return false;
    if (text.at < text.end &&
        (*text.at == 'B' || *text.at == 'W' || *text.at == 'c' || *text.at == 'm'))
        return true;
    for (const char *c = text.at; c + 1 < text.end; c++)
        if (*c == '[' || *c == '{' ||
            (isalpha((unsigned char)*c) && islower((unsigned char)c[1]) && c[1] != 'x' &&
             c[1] != 'o'))
            return true;
    return false;
}

/* The cells end at a bar, or where the label is given again. */
static void find_end(lf_framed_line *line, lf_span rest) {
    for (line->cells = rest; rest.at < rest.end; rest.at = lf_first_character(rest).end) {
        lf_span after = rest;
        int64_t label = 0;
        bool has_bar = lf_is_among(lf_first_character(rest), BARS) && take_among(&after, BARS);
        bool may_repeat = (line->frame & LF_ROW_LABEL) &&
                          (has_bar || (isdigit((unsigned char)*rest.at) &&
                                       strchr(" \t)" LF_NO_BREAK_SPACE, rest.at[-1])));
        lf_span note = after;
        bool has_label = may_repeat && take_label(&note, &label) && label == line->label;
        if (!has_bar && !has_label) continue;
        line->frame |= has_bar ? LF_RIGHT_BAR : 0;
        line->cells.end = rest.at;
        line->note = lf_trimmed(has_label ? note : after);
        return;
    }
}

lf_framed_line lf_unframe(lf_span line) {
    lf_framed_line found = {.cells = {line.end, line.end}, .note = {line.end, line.end}};
    if (take_dollars(&line))
        found.frame = LF_DOLLARS;
    else if (take_label(&line, &found.label))
        found.frame = LF_ROW_LABEL;
    if (found.frame == LF_DOLLARS && is_caption(line)) {
        found.note = line;
        return found;
    }
    if (take_among(&line, BARS)) found.frame |= LF_LEFT_BAR;
    find_end(&found, line);
    return found;
}

bool lf_is_ruled(lf_span line) {
    take_dollars(&line);
    bool has_stroke = false;
    while (take_among(&line, "+|│┌┐└┘") || (take_among(&line, "-=_─") && (has_stroke = true)))
        continue;
    return has_stroke && lf_span_size(lf_trimmed(line)) == 0;
}

int64_t lf_count_columns(lf_span line) {
    take_dollars(&line);
    int64_t count = 0;
    for (int64_t last = 0, next = 0; lf_span_size(lf_trimmed(line)) > 0; last = next, count++) {
        line = past_blanks(line);
        if (!take_label(&line, &next)) next = toupper((unsigned char)*line.at++);
        bool follows = count == 0 ? next <= 1 || next == 'A'
                                  : next == last + 1 || (last == 'H' && next == 'J');
        if (!follows) return 0;
    }
    return count > 1 ? count : 0;
}
