/* SGF's trees, nodes and the few properties that we use. */
#include "go/records/sgf.h"

#include <strings.h>

#include "core/bits.h"
#include "lifefast/game.h"

enum { EVENTS_A_BATCH = 512, DEFAULT_SIDE = 19, LOOKAHEAD = 256, LONGEST_VALUE = 16 };

#define NAME(first, second) ((first) << 8 | (second))

static int skip_blanks(lf_reader *reader) {
    for (;;) {
        int c = lf_reader_peek(reader);
        lf_span escape = c == '\\' ? lf_reader_window(reader, 2) : (lf_span){0};
        if (escape.at && lf_sgf_past_blanks(escape).at == escape.end)
            lf_reader_skip(reader, 2);
        else if (lf_sgf_is_blank(c))
            lf_reader_next(reader);
        else
            return c;
    }
}

static inline int next_ink(lf_reader *reader) {
    int c = lf_reader_peek(reader);
    return c > ' ' && c != '\\' ? c : skip_blanks(reader);
}

static lf_status reserve_events(lf_sgf *sgf, size_t count) {
    lf_error cause;
    lf_status status = lf_list_reserve(&sgf->events, count, sizeof(lf_event), sgf->reader->budget,
                                       "reading it", &cause);
    return status == LF_OK ? LF_OK : lf_reader_check(sgf->reader, status, &cause);
}

static lf_status add_event(lf_sgf *sgf, lf_event event) {
    if (sgf->past_main_line) return LF_OK;
    LF_TRY(reserve_events(sgf, 1));
    lf_event *events = LF_LIST_ITEMS(lf_event, &sgf->events);
    size_t at = sgf->events.count++;
    /* A node should have one move at most, so a setup has only that to get past. */
    if (event.kind == LF_SETUP_EVENT && at > sgf->node_start &&
        events[at - 1].kind == LF_MOVE_EVENT) {
        events[at] = events[at - 1];
        at--;
    }
    events[at] = event;
    return LF_OK;
}

/* a to z are 0 to 25, and A to Z 26 to 51. */
static bool parse_point(const char *text, int8_t *x, int8_t *y) {
    if (!lf_sgf_is_letter(text[0]) || !lf_sgf_is_letter(text[1])) return false;
    *x = (int8_t)(text[0] >= 'a' ? text[0] - 'a' : text[0] - 'A' + 26);
    *y = (int8_t)(text[1] >= 'a' ? text[1] - 'a' : text[1] - 'A' + 26);
    return true;
}

static bool parse_move(const char *text, lf_event *move) {
    move->x = move->y = LF_PASS;
    if (text[0] == '\0' || strcasecmp(text, "pass") == 0) return true;
    return strlen(text) == 2 && parse_point(text, &move->x, &move->y);
}

static bool parse_setup(const char *text, lf_event *setup) {
    size_t length = strlen(text);
    int8_t x[2];
    int8_t y[2];
    if ((length != 2 && (length != 5 || text[2] != ':')) || !parse_point(text, &x[0], &y[0]) ||
        !parse_point(text + length - 2, &x[1], &y[1]))
        return false;
    setup->x = x[x[1] < x[0]];
    setup->y = y[y[1] < y[0]];
    setup->last_x = x[x[1] >= x[0]];
    setup->last_y = y[y[1] >= y[0]];
    return true;
}

static int take_side(const char **text) {
    int side = 0;
    for (; **text >= '0' && **text <= '9' && side <= LF_MOST_SGF_SIDE; ++*text)
        side = side * 10 + (**text - '0');
    return side <= LF_MOST_SGF_SIDE ? side : 0;
}

static bool parse_size(const char *text, int *width, int *height) {
    *height = *width = take_side(&text);
    if (*text == ':' || *text == 'x') {
        text++;
        *height = take_side(&text);
    }
    return *text == '\0' && *width > 0 && *height > 0;
}

/* The value without its blanks. One that is too long to mean anything is cut, but stays so. */
static const char *squeeze(lf_span value, char text[LONGEST_VALUE]) {
    size_t length = 0;
    for (; value.at < value.end && length + 1 < LONGEST_VALUE; value.at++)
        if (!lf_sgf_is_blank(*value.at)) text[length++] = (char)(*value.at ? *value.at : '?');
    text[length] = '\0';
    return text;
}

static lf_status fail_value(lf_sgf *sgf, lf_place place, const char *expected, lf_span value) {
    char found[LF_QUOTE_SIZE];
    return lf_reader_fail(sgf->reader, place, "expected %s, found %s", expected,
                          lf_quote(value, found));
}

static lf_status apply_size(lf_sgf *sgf, lf_place place, lf_span value) {
    char text[LONGEST_VALUE];
    int width = DEFAULT_SIDE;
    int height = DEFAULT_SIDE;
    if (*squeeze(value, text) && !parse_size(text, &width, &height))
        return fail_value(sgf, place, "a board size from 1 to 52", value);
    if (sgf->size_is_final && (width != sgf->width || height != sgf->height))
        return lf_reader_fail(sgf->reader, place, "the board's size changes within a game");
    sgf->width = width;
    sgf->height = height;
    return LF_OK;
}

static lf_status keep_property(lf_sgf *sgf, size_t which, lf_span value) {
    lf_kept_property property = {which, (size_t)lf_span_size(value)};
    if (sgf->past_main_line || sgf->unwanted_properties >> which & 1 || property.size == 0)
        return LF_OK;
    sgf->unwanted_properties |= 1U << which;
    lf_list *kept = &sgf->properties;
    lf_error cause;
    lf_status status = lf_list_reserve(kept, sizeof property + property.size, 1,
                                       sgf->reader->budget, "reading it", &cause);
    if (status != LF_OK) return lf_reader_check(sgf->reader, status, &cause);
    char *end = memcpy(LF_LIST_ITEMS(char, kept) + kept->count, &property, sizeof property);
    memcpy(end + sizeof property, value.at, property.size);
    kept->count += sizeof property + property.size;
    return LF_OK;
}

static lf_status apply_value(lf_sgf *sgf, unsigned name, lf_place place, lf_span value) {
    char text[LONGEST_VALUE];
    char colour = (char)(name & 0xff);
    lf_event event = {.point = colour == 'B'   ? LF_POINT_BLACK
                               : colour == 'W' ? LF_POINT_WHITE
                                               : LF_POINT_EMPTY};
    switch (name) {
    case 'B':
    case 'W':
        event.kind = LF_MOVE_EVENT;
        if (parse_move(squeeze(value, text), &event)) return add_event(sgf, event);
        return fail_value(sgf, place, "a point such as 'dd', or a pass", value);
    case NAME('A', 'B'):
    case NAME('A', 'W'):
    case NAME('A', 'E'):
        event.kind = LF_SETUP_EVENT;
        if (*squeeze(value, text) == '\0') return LF_OK;
        if (parse_setup(text, &event)) return add_event(sgf, event);
        return fail_value(sgf, place, "a point such as 'dd', or a range such as 'aa:cc'", value);
    case NAME('S', 'Z'): return apply_size(sgf, place, value);
    case NAME('P', 'L'):
        sgf->white_starts = *squeeze(value, text) && strchr("Ww2", text[0]);
        return LF_OK;
    case NAME('G', 'M'):
        if (*squeeze(value, text) == '\0' || strcmp(text, "1") == 0) return LF_OK;
        return fail_value(sgf, place, "a game of Go, which is GM[1]", value);
    case NAME('C', 'A'):
        sgf->charset = lf_sgf_charset_named(value);
        return keep_property(sgf, LF_INFO_CHARSET, value);
    case NAME('K', 'M'): return keep_property(sgf, LF_INFO_KOMI, value);
    case NAME('H', 'A'): return keep_property(sgf, LF_INFO_HANDICAP, value);
    case NAME('R', 'E'): return keep_property(sgf, LF_INFO_RESULT, value);
    case NAME('P', 'B'): return keep_property(sgf, LF_INFO_BLACK, value);
    case NAME('P', 'W'): return keep_property(sgf, LF_INFO_WHITE, value);
    case NAME('B', 'R'): return keep_property(sgf, LF_INFO_BLACK_RANK, value);
    case NAME('W', 'R'): return keep_property(sgf, LF_INFO_WHITE_RANK, value);
    case NAME('D', 'T'): return keep_property(sgf, LF_INFO_DATE, value);
    default: return LF_OK;
    }
}

/* FF[3] allows small letters in a name, which do not count: "AddBlack" is AB. A name without
 * capitals is read as if it were all capitals. Long names come out as one that we do not know. */
static unsigned take_name(lf_reader *reader) {
    unsigned capitals = 0;
    unsigned letters = 0;
    for (int c; lf_sgf_is_letter(c = lf_reader_peek(reader)) || (c >= '0' && c <= '9');
         lf_reader_next(reader)) {
        if (c <= 'Z') capitals = (capitals << 8 | (unsigned)c) & 0xffffff;
        letters = (letters << 8 | ((unsigned)c & ~0x20U)) & 0xffffff;
    }
    return capitals ? capitals : letters;
}

/* Comments, and the names of people, places and events. */
static bool holds_text(unsigned name) {
    // clang-format off
    switch (name) {
    case 'C': case 'N': case NAME('G', 'C'): case NAME('G', 'N'): case NAME('P', 'B'):
    case NAME('P', 'W'): case NAME('B', 'T'): case NAME('W', 'T'): case NAME('B', 'R'):
    case NAME('W', 'R'): case NAME('E', 'V'): case NAME('R', 'O'): case NAME('P', 'C'):
    case NAME('S', 'O'): case NAME('U', 'S'): case NAME('A', 'N'): case NAME('C', 'P'):
    case NAME('O', 'N'): case NAME('O', 'T'): case NAME('D', 'T'): case NAME('R', 'E'):
        return true;
    default: return false;
    }
    // clang-format on
}

static lf_status fail_cut_short(lf_reader *reader, lf_place place) {
    return lf_reader_fail(reader, place, "this game is cut short: the next one starts inside it");
}

/* Whether the value ends as "(;GM[1" does, since its own ']' is lost. */
static bool runs_into_a_game(lf_span value) {
    if (lf_span_size(value) < (int64_t)strlen("(;GM[")) return false;
    const char *last = value.at;
    for (const char *c = value.at; (c = memchr(c, '(', (size_t)(value.end - c))); c++)
        last = c;
    return lf_sgf_starts_root((lf_span){last, value.end}) &&
           !memchr(last, ']', (size_t)(value.end - last));
}

static lf_status read_property(lf_sgf *sgf) {
    lf_reader *reader = sgf->reader;
    unsigned name = take_name(reader);
    if (next_ink(reader) != '[') return lf_reader_unexpected(reader, "'[' after a property's name");
    do {
        lf_place place = lf_reader_place(reader);
        lf_span value;
        LF_TRY(lf_sgf_find_value(reader, sgf->charset, holds_text(name), &value));
        if (runs_into_a_game(value)) return fail_cut_short(reader, place);
        LF_TRY(apply_value(sgf, name, place, value));
        lf_reader_pass(reader, lf_span_size(value) + 2);
    } while (next_ink(reader) == '[');
    return LF_OK;
}

/* Nearly all of a record is nodes like ";B[dd]", which are taken here in one go. */
static void read_plain_moves(lf_sgf *sgf) {
    enum { LENGTH = sizeof ";B[dd]" - 1 };
    const uint64_t frame = 0xff0000ffffff;
    const uint64_t black = ';' | 'B' << 8 | '[' << 16 | (uint64_t)']' << 40;
    lf_reader *reader = sgf->reader;
    lf_event *events = LF_LIST_ITEMS(lf_event, &sgf->events);
    size_t count = sgf->events.count;
    char *at = reader->at;
    /* Each may take a newline along, and looks one byte past that. */
    size_t buffered = (size_t)(reader->end - at - 1) / (LENGTH + 1);
    size_t end = (size_t)lf_min((int64_t)sgf->batch_end, (int64_t)(count + buffered));
    while (count < end) {
        uint64_t node = lf_load_little_endian(at);
        uint64_t unlike_black = (node & frame) ^ black;
        uint64_t white = unlike_black >> 8 & 1;
        /* x and y at once. Either sets its top bit, now or after the sum, unless it is below 26. */
        uint32_t place = (uint32_t)(node >> 24) - 0x6161;
        if (unlike_black != white * (('B' ^ 'W') << 8) || ((place | (place + 0x6666)) & 0x8080) ||
            at[LENGTH] == '[')
            break;
        events[count++] = (lf_event){.kind = LF_MOVE_EVENT,
                                     .point = (uint8_t)(LF_POINT_BLACK + white),
                                     .x = (int8_t)place,
                                     .y = (int8_t)(place >> 8)};
        at += LENGTH;
        if (at[0] != '\n' || at[1] != ';') continue;
        reader->at = at++;
        lf_reader_next(reader);
    }
    reader->at = at;
    if (count > sgf->events.count) sgf->node_start = count - 1;
    sgf->events.count = count;
}

/* At a ';', '(' or ')'. */
static lf_status read_mark(lf_sgf *sgf, int mark) {
    size_t before = sgf->events.count;
    if (mark == ';' && !sgf->past_main_line) read_plain_moves(sgf);
    /* The size may come late, but only in the first node that has stones. */
    sgf->size_is_final |=
        sgf->events.count > before + 1 ||
        (before > 0 && LF_LIST_ITEMS(lf_event, &sgf->events)[before - 1].kind <= LF_SETUP_EVENT);
    if (sgf->events.count > before) return LF_OK;
    if (mark == '(' && lf_sgf_meets_next_game(sgf))
        return fail_cut_short(sgf->reader, lf_reader_place(sgf->reader));

    lf_reader_next(sgf->reader);
    sgf->node_start = before;
    if (mark == ';') return LF_OK;
    sgf->depth += mark == '(' ? 1 : -1;
    if (!sgf->variations) sgf->past_main_line |= mark == ')';
    if (!sgf->variations || sgf->depth == 0) return LF_OK;
    return add_event(sgf, (lf_event){.kind = mark == '(' ? LF_OPEN_EVENT : LF_CLOSE_EVENT});
}

static lf_status read_batch(lf_sgf *sgf) {
    lf_reader *reader = sgf->reader;
    sgf->node_start = sgf->events.count;
    sgf->batch_end = sgf->events.count + EVENTS_A_BATCH;
    LF_TRY(reserve_events(sgf, EVENTS_A_BATCH));
    while (sgf->depth > 0) {
        int c = next_ink(reader);
        if (lf_sgf_is_letter(c)) {
            LF_TRY(read_property(sgf));
        } else if (c == ';' || c == '(' || c == ')') {
            if (sgf->events.count >= sgf->batch_end) break;
            LF_TRY(read_mark(sgf, c));
        } else {
            return lf_reader_unexpected(reader, c == LF_END_OF_INPUT
                                                    ? "')' to end the game"
                                                    : "a property, ';', '(' or ')'");
        }
    }
    sgf->size_is_final = true;
    return reader->status;
}

bool lf_sgf_next_batch(lf_sgf *sgf) {
    if (sgf->depth == 0) return false;
    sgf->events.count = 0;
    return read_batch(sgf) == LF_OK;
}

void lf_sgf_read_rest(lf_sgf *sgf) {
    while (sgf->depth > 0 && read_batch(sgf) == LF_OK)
        continue;
}

/* Stops past the '(' of the next game. */
static bool skip_to_game(lf_reader *reader, bool *skips_text) {
    bool warned = false;
    for (int c; (c = lf_reader_peek(reader)) != LF_END_OF_INPUT; lf_reader_next(reader)) {
        *skips_text |= c != '(' && !lf_sgf_is_blank(c);
        if (c != '(' && c != ';') continue;
        lf_span ahead = lf_reader_window(reader, LOOKAHEAD);
        if (c == '(' && lf_sgf_starts_game(ahead)) {
            lf_reader_next(reader);
            return true;
        }
        if (warned || (!lf_starts_with(ahead, ";B[") && !lf_starts_with(ahead, ";W["))) continue;
        lf_reader_warn(reader, lf_reader_place(reader),
                       "moves outside any game are skipped; is a bracket out of place?");
        warned = true;
    }
    return false;
}

bool lf_sgf_next_game(lf_sgf *sgf) {
    sgf->past_main_line = true;
    /* Damage in what nobody has asked for is no reason to lose the next game. */
    if (sgf->reader->status == LF_OK && !lf_sgf_next_batch(sgf) && lf_reader_recover(sgf->reader))
        lf_sgf_skip_damage(sgf);
    bool follows_text = false;
    if (sgf->reader->status != LF_OK || !skip_to_game(sgf->reader, &follows_text)) return false;
    *sgf = (lf_sgf){.reader = sgf->reader,
                    .variations = sgf->variations,
                    .skips_info = sgf->skips_info,
                    .unwanted_properties = sgf->skips_info ? ~0U : 0,
                    .events = sgf->events,
                    .properties.block = sgf->properties.block,
                    .unclosed_until = sgf->unclosed_until,
                    .width = DEFAULT_SIDE,
                    .height = DEFAULT_SIDE,
                    .depth = 1,
                    .follows_text = follows_text};
    return lf_sgf_next_batch(sgf);
}
