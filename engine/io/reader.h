/* The buffered reader under every format: by bytes, by lines or by blocks, knowing its place.
 *
 * The first failure sticks, and from then on the input seems to have ended. So a parser need not
 * check each call: whatever it then makes of the early end, the first failure is the one told. */
#ifndef LF_IO_READER_H
#define LF_IO_READER_H

#include "core/error.h"
#include "core/memory.h"
#include "io/source.h"
#include "io/span.h"

enum { LF_END_OF_INPUT = -1, LF_SNIFFED_BYTES = 32 << 10 };

/* Both count from 1. A column of 0 means the whole line, and a line of 0 the whole file. */
typedef struct lf_place {
    int64_t line, column;
} lf_place;

typedef struct lf_reader {
    lf_source *source;
    lf_budget *budget;
    lf_status status;
    lf_error *error;
    lf_block buffer;
    char *at, *end;
    int64_t end_offset; /* of `end`, from the start of the input */
    int64_t line, line_offset;
    bool is_beyond_repair; /* the failure is not in what the text says */
    bool unify_newlines, after_return;
} lf_reader;

void lf_reader_init(lf_reader *reader, lf_source *source, lf_budget *budget, lf_error *error);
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

/* Gives back the line that was just taken. */
static inline void lf_reader_unread(lf_reader *reader, lf_span line, int64_t number) {
    reader->at = (char *)line.at;
    reader->line = number;
}

/* Roughly how many bytes are still to come; 0 when unknown. */
int64_t lf_reader_left(const lf_reader *reader);

/* How many of the bytes to come can be fetched: all or none. There are none in a pipe, or in input
 * that is changed on its way here. */
int64_t lf_reader_fetchable(const lf_reader *reader);

/* Copies some of those, from `ahead` bytes on, and takes nothing. Threads may call it at once, and
 * lf_reader_jump() must follow. A failure is left for the usual reading to meet and describe. */
bool lf_reader_fetch(const lf_reader *reader, int64_t ahead, char *to, int64_t size);

/* Moves past so many whole lines of them. */
void lf_reader_jump(lf_reader *reader, int64_t bytes, int64_t lines);

/* Both put the file's name and the place before the message. */
LF_PRINTF(3, 4)
lf_status lf_reader_fail(lf_reader *reader, lf_place place, const char *format, ...);
LF_PRINTF(3, 4) void lf_reader_warn(lf_reader *reader, lf_place place, const char *format, ...);

/* Makes `status` stick if it is a failure, with the file's name before its message. */
lf_status lf_reader_check(lf_reader *reader, lf_status status, const lf_error *cause);

/* Clears a failure that is in what the text says. False if there is none, or it is of another kind.
 */
static inline bool lf_reader_recover(lf_reader *reader) {
    if (reader->status != LF_ERROR_INPUT || reader->is_beyond_repair) return false;
    reader->status = LF_OK;
    return true;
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

/* The first byte after `skipped` that is not a blank, or LF_END_OF_INPUT. */
static inline int lf_first_ink(lf_span text, int skipped) {
    for (const char *c = text.at + skipped; c < text.end; c++)
        if (*c != ' ' && (*c < '\t' || *c > '\r')) return (unsigned char)*c;
    return LF_END_OF_INPUT;
}

/* From here on the input is text. Fails if it is empty or binary. */
lf_status lf_expect_text(lf_reader *reader);

/* Fails at the next byte with "expected `wanted`, found ...". */
lf_status lf_reader_unexpected(lf_reader *reader, const char *wanted);

#endif
