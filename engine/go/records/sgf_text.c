/* Tells SGF's structure from the text around and inside it.
 *
 * In Shift-JIS, GBK and Big5 the second byte of a character may be '\' or ']'. Files often name
 * their charset late, wrongly or not at all, and some writers escape such bytes. So where a ']' may
 * or may not end a value, what follows it decides: more SGF, or more text. */
#include <ctype.h>

#include "core/bits.h"
#include "go/records/sgf.h"

enum { LOOKAHEAD = 1024 };

lf_span lf_sgf_past_blanks(lf_span text) {
    for (; text.at < text.end; text.at++) {
        if (*text.at == '\\' && lf_span_size(text) > 1 &&
            (text.at[1] == 'r' || text.at[1] == 'n' || text.at[1] == 't'))
            text.at++;
        else if (!lf_sgf_is_blank(*text.at))
            break;
    }
    return text;
}

static lf_span past_first(lf_span text) {
    return lf_sgf_past_blanks((lf_span){text.at + 1, text.end});
}

/* A name and its '['. With a blank between them the name must be all capitals, unlike "See [1]". */
static bool starts_property(lf_span text) {
    lf_span rest = text;
    int64_t capitals = 0;
    for (; rest.at < rest.end && lf_sgf_is_letter(*rest.at); rest.at++)
        capitals += *rest.at <= 'Z';
    if (capitals == rest.at - text.at) rest = lf_sgf_past_blanks(rest);
    return capitals > 0 && lf_starts_with(rest, "[");
}

static const char *find(lf_span text, char wanted) {
    const char *found = memchr(text.at, wanted, (size_t)lf_span_size(text));
    return found ? found : text.end;
}

bool lf_sgf_starts_game(lf_span text) {
    text = past_first(text);
    /* Without its ';' it takes a name like SZ or SiZe, and not one like "(Lee[9p])". */
    if (!lf_starts_with(text, ";")) {
        int64_t capitals = 0;
        for (const char *c = text.at; c < text.end && lf_sgf_is_letter(*c); c++)
            capitals += *c <= 'Z';
        return starts_property(text) && (capitals > 1 || !lf_sgf_is_letter(text.at[1]));
    }
    text = past_first(text);
    /* A damaged game still has a value, where a smiley has none. */
    return text.at == text.end || *text.at == ';' || *text.at == '(' || *text.at == ')' ||
           find(text, '[') < find(text, ')');
}

static bool goes_on_as_sgf(lf_span text, bool may_end_game) {
    text = lf_sgf_past_blanks(text);
    if (lf_starts_with(text, "[")) return true;
    bool closed = false;
    while (text.at < text.end && (*text.at == ';' || *text.at == '(' || *text.at == ')')) {
        closed = *text.at == ')';
        text = past_first(text);
    }
    if (text.at == text.end || starts_property(text)) return true;
    /* After a game anything may come, but a ']' that closes no '[' would be this value's. */
    return closed && may_end_game && find(text, ']') >= find(text, '[');
}

/* How a value's bytes so far read in each charset. */
typedef struct decoding {
    int64_t done;
    int64_t utf8_done; /* stops at the first byte that is not UTF-8 */
    bool after_lead;
} decoding;

static void decode_up_to(decoding *state, const char *value, int64_t end, lf_sgf_charset charset) {
    for (; state->done < end; state->done++) {
        unsigned char c = (unsigned char)value[state->done];
        bool lone_kana = charset == LF_SGF_SHIFT_JIS && c >= 0xa0 && c < 0xe0;
        state->after_lead = !state->after_lead && c > 0x80 && !lone_kana;
    }
    for (int length = 1; length > 0 && state->utf8_done < end; state->utf8_done += length)
        length = lf_utf8_decode(value + state->utf8_done, value + end, &(uint32_t){0});
}

/* Whether the ']' at `offset` from the reader's place ends the value that starts there. */
static bool ends_value(lf_reader *reader, int64_t offset, lf_sgf_charset charset, decoding *state) {
    int64_t text_end = offset;
    while (reader->at[text_end - 1] == '\\')
        text_end--;
    bool unescaped = (offset - text_end) % 2 == 0;
    if ((unsigned char)reader->at[text_end - 1] < 0x80 || charset == LF_SGF_SINGLE_BYTES)
        return unescaped;

    decode_up_to(state, reader->at, text_end, charset);
    bool is_utf8 = state->utf8_done == text_end;
    if (charset == LF_SGF_OTHER_CHARSET ? is_utf8 : !state->after_lead) return unescaped;

    lf_span ahead = lf_reader_window(reader, offset + LOOKAHEAD);
    ahead.at += offset + 1;
    if (charset == LF_SGF_OTHER_CHARSET || is_utf8 || text_end != offset)
        return goes_on_as_sgf(ahead, true);
    /* By its charset this is a second byte, unless a server cut the text in mid-character. */
    ahead = lf_sgf_past_blanks(ahead);
    return starts_property(lf_starts_with(ahead, ";") ? past_first(ahead) : ahead);
}

/* Whether the text up to a '[' ends in a name that bears on the board, or is any name alone. */
static bool ends_in_property(lf_span text) {
    static const char *const names[] = {"B", "W", "AB", "AW", "AE", "SZ"};
    lf_span name = {text.end, text.end};
    while (name.at > text.at && lf_sgf_is_letter(name.at[-1]))
        name.at--;
    for (size_t i = 0; i < LF_COUNT(names); i++)
        if (lf_is_word(name, names[i])) return true;
    while (text.at < name.at && (lf_sgf_is_blank(*text.at) || *text.at == ';'))
        text.at++;
    return name.at == text.at && name.at < name.end;
}

/* Whether more text follows the ']' at `offset`. Taking it must not swallow a move. */
static bool text_goes_on(lf_reader *reader, int64_t offset) {
    lf_span ahead = {reader->at + offset + 1, reader->end};
    if (lf_span_size(ahead) > 2 && (ahead.at[2] == '[' || ahead.at[1] == '[') &&
        ahead.at[0] >= 'A' && ahead.at[0] <= 'Z')
        return false;
    ahead = lf_reader_window(reader, offset + LOOKAHEAD);
    ahead.at += offset + 1;
    const char *last = reader->at + offset - 1;
    while (*last != '[' && *last != ']')
        last--;
    bool closes_a_bracket = *last == '[' && last > reader->at;
    lf_span next = lf_sgf_past_blanks(ahead);
    if (goes_on_as_sgf(ahead, false) || (lf_starts_with(next, ")") && !closes_a_bracket) ||
        lf_starts_with(next, ";B") || lf_starts_with(next, ";W"))
        return false;
    lf_span more = {ahead.at, find(ahead, ']')};
    if (more.end == ahead.end)
        return lf_span_size(ahead) == LOOKAHEAD - 1 && find(more, '[') == more.end;
    for (const char *open = find(more, '['); open < more.end;
         open = find((lf_span){open + 1, more.end}, '['))
        if (ends_in_property((lf_span){more.at, open})) return false;
    const char *opening = find(more, '(');
    return !lf_sgf_starts_root((lf_span){opening, more.end});
}

lf_status lf_sgf_find_value(lf_reader *reader, lf_sgf_charset charset, bool is_text,
                            lf_span *value) {
    decoding state = {0};
    for (int64_t offset = 1;;) {
        lf_span text = {reader->at, reader->end};
        if (lf_span_size(text) <= offset) text = lf_reader_look(reader, (size_t)offset + 1);
        if (lf_span_size(text) <= offset)
            return lf_reader_fail(reader, lf_reader_place(reader), "this value has no closing ']'");
        const char *bracket = find((lf_span){text.at + offset, text.end}, ']');
        offset = bracket - text.at;
        if (bracket == text.end) continue;
        if (ends_value(reader, offset, charset, &state) &&
            !(is_text && text_goes_on(reader, offset))) {
            *value = (lf_span){reader->at + 1, reader->at + offset};
            return reader->status;
        }
        offset++;
    }
}

lf_sgf_charset lf_sgf_charset_named(lf_span name) {
    static const char *const shift_jis[] = {"shiftjis", "sjis", "mskanji", "932", "windows31j"};
    static const char *const chinese[] = {"gb", "big5", "936", "950"};
    if (lf_starts_with(name, "UTF-8")) return LF_SGF_OTHER_CHARSET;
    char plain[32] = "";
    for (size_t length = 0; name.at < name.end && length + 1 < sizeof plain; name.at++)
        if (isalnum((unsigned char)*name.at)) plain[length++] = (char)(*name.at | 0x20);
    for (size_t i = 0; i < LF_COUNT(shift_jis); i++)
        if (strstr(plain, shift_jis[i])) return LF_SGF_SHIFT_JIS;
    for (size_t i = 0; i < LF_COUNT(chinese); i++)
        if (strstr(plain, chinese[i])) return LF_SGF_GBK_OR_BIG5;
    bool single = strstr(plain, "8859") || strstr(plain, "latin") || strstr(plain, "125");
    return single ? LF_SGF_SINGLE_BYTES : LF_SGF_OTHER_CHARSET;
}
