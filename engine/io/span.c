#include "io/span.h"

#include <stdio.h>

#include "core/bits.h"

static const int64_t MOST_INTEGER = INT64_C(1) << 62;

lf_span lf_trimmed(lf_span text) {
    while (text.at < text.end) {
        if ((unsigned char)*text.at <= ' ')
            text.at++;
        else if ((unsigned char)text.end[-1] <= ' ')
            text.end--;
        else if (lf_starts_with(text, LF_NO_BREAK_SPACE))
            text.at += 2;
        else if (lf_span_size(text) > 1 &&
                 lf_starts_with((lf_span){text.end - 2, text.end}, LF_NO_BREAK_SPACE))
            text.end -= 2;
        else
            break;
    }
    return text;
}

bool lf_take_integer(lf_span *text, int64_t *value) {
    lf_span rest = {lf_trimmed(*text).at, text->end};
    bool negative = lf_starts_with(rest, "-");
    rest.at += negative || lf_starts_with(rest, "+");
    const char *digits = rest.at;
    int64_t size = 0;
    for (; rest.at < rest.end && *rest.at >= '0' && *rest.at <= '9'; rest.at++) {
        if (size > MOST_INTEGER / 10) return false;
        size = size * 10 + (*rest.at - '0');
    }
    if (rest.at == digits || size > MOST_INTEGER) return false;
    *value = negative ? -size : size;
    *text = rest;
    return true;
}

const char *lf_quote(lf_span text, char quoted[LF_QUOTE_SIZE]) {
    int shown = (int)lf_min(lf_span_size(text), LF_QUOTE_SIZE - (int)sizeof "'...'");
    quoted[0] = '\'';
    for (int i = 0; i < shown; i++)
        quoted[i + 1] = (char)(text.at[i] ? text.at[i] : '?');
    snprintf(quoted + shown + 1, sizeof "...'", "%s'", shown < lf_span_size(text) ? "..." : "");
    return quoted;
}

const char *lf_find(lf_span text, const char *part) {
    for (; text.at < text.end && (text.at = memchr(text.at, *part, (size_t)lf_span_size(text)));
         text.at++)
        if (lf_starts_with(text, part)) return text.at;
    return NULL;
}
