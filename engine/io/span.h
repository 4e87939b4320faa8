/* Stretches of text that need not end in a zero. */
#ifndef LF_IO_SPAN_H
#define LF_IO_SPAN_H

#include <string.h>
#include <strings.h>

#include "core/utf8.h"

/* Web pages leave these in what is copied from them. */
#define LF_NO_BREAK_SPACE "\xc2\xa0"

enum { LF_QUOTE_SIZE = 48 };

typedef struct lf_span {
    const char *at, *end;
} lf_span;

lf_span lf_trimmed(lf_span text);

/* Takes blanks and a whole number from -2^62 to 2^62. */
bool lf_take_integer(lf_span *text, int64_t *value);

/* The text in single quotes for a message, cut short if it is long. Returns `quoted`. */
const char *lf_quote(lf_span text, char quoted[LF_QUOTE_SIZE]);

static inline lf_span lf_span_of(const char *text) {
    return (lf_span){text, text + strlen(text)};
}

static inline int64_t lf_span_size(lf_span span) {
    return span.end - span.at;
}

static inline bool lf_starts_with(lf_span text, const char *start) {
    return (size_t)lf_span_size(text) >= strlen(start) &&
           memcmp(text.at, start, strlen(start)) == 0;
}

/* Where `part` first starts, or NULL. */
const char *lf_find(lf_span text, const char *part);

/* Copies the text with its zero, and returns where that lies. */
static inline char *lf_put_text(char *to, const char *text) {
    size_t length = strlen(text);
    return (char *)memcpy(to, text, length + 1) + length;
}

/* In capitals or not. */
static inline bool lf_is_word(lf_span text, const char *word) {
    return (size_t)lf_span_size(text) == strlen(word) &&
           strncasecmp(text.at, word, strlen(word)) == 0;
}

/* Takes the first line off `text`. False if that is empty. */
static inline bool lf_take_line(lf_span *text, lf_span *line) {
    if (text->at == text->end) return false;
    const char *newline = memchr(text->at, '\n', (size_t)lf_span_size(*text));
    *line = (lf_span){text->at, newline ? newline : text->end};
    text->at = line->end + (newline != NULL);
    return true;
}

/* The first UTF-8 character of a span that is not empty. */
static inline lf_span lf_first_character(lf_span text) {
    int length = lf_utf8_decode(text.at, text.end, &(uint32_t){0});
    return (lf_span){text.at, text.at + (length ? length : 1)};
}

/* Whether a character is one of those in `set`. */
static inline bool lf_is_among(lf_span character, const char *set) {
    size_t size = (size_t)lf_span_size(character);
    /* A stray byte is no part of a longer character. */
    if (size == 1 && (unsigned char)*character.at >= 0x80) return false;
    for (; *set; set++)
        if (*set == *character.at && (size == 1 || strncmp(set, character.at, size) == 0))
            return true;
    return false;
}

#endif
