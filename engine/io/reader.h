/* The buffered reader under every format: by bytes, by lines or by blocks, knowing its place.
 *
 * The first failure sticks, and from then on the input seems to have ended. So a parser need not
 * check each call: whatever it then makes of the early end, the first failure is the one told. */
#ifndef LF_IO_READER_H
#define LF_IO_READER_H

#include <string.h>

#include "core/error.h"
#include "core/memory.h"
#include "core/utf8.h"
#include "io/source.h"
#include "kernels/job.h"

enum { LF_END_OF_INPUT = -1, LF_QUOTE_SIZE = 48 };

typedef struct lf_span {
    const char *at, *end;
} lf_span;

/* Both count from 1. A column of 0 means the whole line, and a line of 0 the whole file. */
typedef struct lf_place {
    int64_t line, column;
} lf_place;

typedef struct lf_reader {
    lf_source *source;
    lf_job *job;
    lf_status status;
    lf_error *error;
    lf_block buffer;
    char *at, *end;
    int64_t end_offset; /* of `end`, from the start of the input */
    int64_t line, line_offset;
    bool unify_newlines, after_return;
    bool is_checkpoint; /* so nothing may be missing */
} lf_reader;

void lf_reader_init(lf_reader *reader, lf_source *source, lf_job *job, lf_error *error);
void lf_reader_free(lf_reader *reader);

/* From here on, CRLF and CR read as LF. */
void lf_reader_unify_newlines(lf_reader *reader);

/* The buffered input: at least `wanted` bytes, unless it ends first. Like every span from the
 * reader, it lasts until the next call that reads. */
lf_span lf_reader_look(lf_reader *reader, size_t wanted);

/* The same, cut to exactly that many, so that nothing depends on how the input arrived. */
lf_span lf_reader_window(lf_reader *reader, int64_t size);

/* Takes the next line, without its newline. False at the end. */
bool lf_reader_line(lf_reader *reader, lf_span *line, int64_t *number);

/* Roughly how many bytes are still to come; 0 when unknown. */
int64_t lf_reader_left(const lf_reader *reader);

/* Both put the file's name and the place before the message. */
LF_PRINTF(3, 4)
lf_status lf_reader_fail(lf_reader *reader, lf_place place, const char *format, ...);
LF_PRINTF(3, 4) void lf_reader_warn(lf_reader *reader, lf_place place, const char *format, ...);

/* Makes `status` stick if it is a failure, with the file's name before its message. */
lf_status lf_reader_check(lf_reader *reader, lf_status status, const lf_error *cause);

/* The text in single quotes for a message, cut short if it is long. Returns `quoted`. */
const char *lf_quote(lf_span text, char quoted[LF_QUOTE_SIZE]);

static inline int64_t lf_span_size(lf_span span) {
    return span.end - span.at;
}

static inline bool lf_starts_with(lf_span text, const char *start) {
    return (size_t)lf_span_size(text) >= strlen(start) &&
           memcmp(text.at, start, strlen(start)) == 0;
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

static inline int lf_reader_peek(lf_reader *reader) {
    if (reader->at == reader->end && lf_span_size(lf_reader_look(reader, 1)) == 0)
        return LF_END_OF_INPUT;
    return (unsigned char)*reader->at;
}

static inline int64_t lf_reader_offset(const lf_reader *reader) {
    return reader->end_offset - (reader->end - reader->at);
}

/* Moves past the byte that lf_reader_peek() gave. */
static inline void lf_reader_next(lf_reader *reader) {
    if (*reader->at++ != '\n') return;
    reader->line++;
    reader->line_offset = lf_reader_offset(reader);
}

/* Moves past bytes that lf_reader_look() gave, without counting lines in them. */
static inline void lf_reader_skip(lf_reader *reader, int64_t count) {
    reader->at += count;
}

/* The same, but counting them. */
static inline void lf_reader_pass(lf_reader *reader, int64_t count) {
    char *end = reader->at + count;
    for (char *newline; (newline = memchr(reader->at, '\n', (size_t)(end - reader->at)));) {
        reader->at = newline;
        lf_reader_next(reader);
    }
    reader->at = end;
}

static inline lf_place lf_reader_place(const lf_reader *reader) {
    return (lf_place){reader->line, lf_reader_offset(reader) - reader->line_offset + 1};
}

/* Fails at the next byte with "expected `wanted`, found ...". */
lf_status lf_reader_unexpected(lf_reader *reader, const char *wanted);

#endif
