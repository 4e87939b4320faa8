/* RLE's header: fields such as "x = 3", which commas or blanks part. */
#include <ctype.h>
#include <strings.h>

#include "life/formats/pattern.h"

enum { MOST_TITLE_BYTES = 4096 };

bool lf_take_field(lf_span *text, lf_span *key, lf_span *value) {
    const char *equals = memchr(text->at, '=', (size_t)lf_span_size(*text));
    if (!equals) return false;
    *key = lf_trimmed((lf_span){text->at, equals});
    const char *end = memchr(equals + 1, '=', (size_t)(text->end - equals - 1));
    /* A MAP may end in the padding of its base64. */
    if (end && lf_starts_with((lf_span){end, text->end}, "=="))
        end = memchr(end + 2, '=', (size_t)(text->end - end - 2));
    *value = lf_trimmed((lf_span){equals + 1, end ? end : text->end});
    /* The word before the next '=' is the next key. */
    while (end && value->end > value->at &&
           (isalpha((unsigned char)value->end[-1]) || value->end[-1] == '_'))
        value->end--;
    text->at = value->end;
    while (value->end > value->at && strchr(" \t,;", value->end[-1]))
        value->end--;
    return true;
}

static bool may_be_rule(lf_span text) {
    if (lf_is_rule(text)) return true;
    for (; text.at < text.end; text.at++)
        if (*text.at == '/' || (lf_span_size(text) >= 4 && strncasecmp(text.at, "rule", 4) == 0))
            return true;
    return false;
}

/* Text that may be the only rule is an error. */
static lf_status skip(lf_pattern *pattern, lf_span text, bool has_rule, int64_t line) {
    while (text.at < text.end && strchr(" \t,;", *text.at))
        text.at++;
    char quoted[LF_QUOTE_SIZE];
    if (!has_rule && may_be_rule(text))
        return lf_reader_fail(pattern->reader, (lf_place){line, 0},
                              "%s in the header may be a rule; write one as 'rule = B3/S23'",
                              lf_quote(text, quoted));
    if (text.at < text.end) lf_pattern_skip_text(pattern, text, line);
    return LF_OK;
}

static bool is_rule_key(lf_span key) {
    return lf_is_word(key, "rule") || lf_is_word(key, "rules");
}

lf_status lf_read_rle_header(lf_pattern *pattern, lf_span text, int64_t line, int64_t size[2]) {
    lf_span key;
    lf_span value;
    bool has_rule = false;
    for (lf_span rest = text; lf_take_field(&rest, &key, &value);) {
        if (!is_rule_key(key)) continue;
        if (has_rule)
            return lf_reader_fail(pattern->reader, (lf_place){line, 0},
                                  "the header gives two rules");
        LF_TRY(lf_pattern_rule(pattern, value, line));
        has_rule = true;
    }
    while (lf_take_field(&text, &key, &value)) {
        bool is_side = lf_is_word(key, "x") || lf_is_word(key, "y");
        if (is_side) lf_take_integer(&value, &size[lf_is_word(key, "y")]);
        if (!is_rule_key(key))
            LF_TRY(
                skip(pattern, (lf_span){is_side ? value.at : key.at, value.end}, has_rule, line));
    }
    return LF_OK;
}

bool lf_is_rle_header(lf_span line) {
    return (lf_starts_with(line, "x") || lf_starts_with(line, "X")) &&
           lf_starts_with(lf_trimmed((lf_span){line.at + 1, line.end}), "=");
}

static bool gives_height(lf_span line) {
    for (lf_span key, value; lf_take_field(&line, &key, &value);)
        if (lf_is_word(key, "y")) return true;
    return false;
}

int64_t lf_find_rle_header(lf_span text) {
    text.end = text.at + lf_min(lf_span_size(text), MOST_TITLE_BYTES);
    lf_span line;
    for (int64_t number = 1; lf_take_line(&text, &line); number++) {
        line = lf_trimmed(line);
        if (lf_is_rle_header(line)) return gives_height(line) ? number : 0;
        /* A header after the cells of one pattern belongs to another. */
        if (!lf_starts_with(line, "#") && memchr(line.at, '$', (size_t)lf_span_size(line)))
            return 0;
    }
    return 0;
}
