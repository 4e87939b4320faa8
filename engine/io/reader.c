#include "io/reader.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "core/bits.h"

/* Small enough that what the system has just copied is parsed from the level 2 cache. */
enum { USUAL_BUFFER = 128 << 10 };

void lf_reader_init(lf_reader *reader, lf_source *source, lf_budget *budget, lf_error *error) {
    static char nothing[1];
    *reader = (lf_reader){.source = source,
                          .budget = budget,
                          .error = error,
                          .at = nothing,
                          .end = nothing,
                          .line = 1};
}

void lf_reader_free(lf_reader *reader) {
    lf_block_free(&reader->buffer, reader->budget);
}

/* Rewrites the buffer from `from` to its end, which may come nearer. */
static void unify_newlines_from(lf_reader *reader, char *from) {
    char *to = from;
    while (from < reader->end) {
        if (reader->after_return && *from == '\n') from++;
        char *found = memchr(from, '\r', (size_t)(reader->end - from));
        size_t plain = (size_t)((found ? found : reader->end) - from);
        if (to != from) memmove(to, from, plain);
        to += plain;
        from += plain + (found != NULL);
        if (found) *to++ = '\n';
        reader->after_return = found != NULL;
    }
    reader->end_offset -= reader->end - to;
    reader->end = to;
}

void lf_reader_unify_newlines(lf_reader *reader) {
    if (!reader->unify_newlines) unify_newlines_from(reader, reader->at);
    reader->unify_newlines = true;
}

static double next_buffer_size(const lf_reader *reader) {
    if (reader->buffer.size > 0) return 2 * (double)reader->buffer.size;
    uint64_t whole = reader->source->size;
    return whole > 0 && whole < USUAL_BUFFER ? (double)whole + 2 * LF_LEAST_READ : USUAL_BUFFER;
}

/* Moves what is unread to the front of the buffer, and grows that if it is then still full. */
static lf_status make_room(lf_reader *reader) {
    size_t unread = (size_t)(reader->end - reader->at);
    if (unread > 0 && reader->at != reader->buffer.data)
        memmove(reader->buffer.data, reader->at, unread);
    lf_error cause;
    lf_status status = LF_OK;
    if (reader->buffer.size < unread + LF_LEAST_READ)
        status = lf_block_resize(&reader->buffer, next_buffer_size(reader), reader->budget,
                                 "reading it", &cause);
    if (reader->buffer.data) {
        reader->at = reader->buffer.data;
        reader->end = reader->at + unread;
    }
    return lf_reader_check(reader, status, &cause);
}

static bool read_more(lf_reader *reader) {
    if (reader->status != LF_OK || make_room(reader) != LF_OK) return false;
    char *fresh = reader->end;
    size_t room = reader->buffer.size - (size_t)(fresh - reader->at);
    size_t got = 0;
    reader->status = lf_source_read(reader->source, fresh, room, &got, reader->error);
    reader->is_beyond_repair = reader->status != LF_OK;
    if (reader->status != LF_OK) return false;
    reader->end += got;
    reader->end_offset += (int64_t)got;
    if (reader->unify_newlines) unify_newlines_from(reader, fresh);
    return got > 0;
}

lf_span lf_reader_look(lf_reader *reader, size_t wanted) {
    while ((size_t)(reader->end - reader->at) < wanted && read_more(reader))
        continue;
    return (lf_span){reader->at, reader->end};
}

lf_span lf_reader_window(lf_reader *reader, int64_t size) {
    lf_span window = lf_reader_look(reader, (size_t)size);
    window.end = window.at + lf_min(lf_span_size(window), size);
    return window;
}

bool lf_reader_line(lf_reader *reader, lf_span *line, int64_t *number) {
    size_t searched = 0;
    char *newline;
    do {
        size_t buffered = (size_t)(reader->end - reader->at);
        newline = memchr(reader->at + searched, '\n', buffered - searched);
        searched = buffered;
    } while (!newline && read_more(reader));
    if (reader->status != LF_OK || reader->at == reader->end) return false;

    *line = (lf_span){reader->at, newline ? newline : reader->end};
    *number = reader->line;
    lf_reader_skip(reader, lf_span_size(*line));
    if (newline) lf_reader_next(reader);
    return true;
}

int64_t lf_reader_left(const lf_reader *reader) {
    const lf_source *source = reader->source;
    if (source->size < source->taken || source->gzip) return 0;
    int64_t undecoded = (int64_t)(source->size - source->taken + source->held);
    return undecoded / (source->is_utf16 ? 2 : 1) + (reader->end - reader->at);
}

int64_t lf_reader_fetchable(const lf_reader *reader) {
    bool is_unchanged =
        reader->end_offset == (int64_t)reader->source->taken && !reader->after_return;
    return is_unchanged && lf_source_can_seek(reader->source) ? lf_reader_left(reader) : 0;
}

bool lf_reader_fetch(const lf_reader *reader, int64_t ahead, char *to, int64_t size) {
    return lf_source_fetch(reader->source, lf_reader_offset(reader) + ahead, to, size);
}

void lf_reader_jump(lf_reader *reader, int64_t bytes, int64_t lines) {
    reader->end_offset = reader->line_offset = lf_reader_offset(reader) + bytes;
    reader->at = reader->end;
    reader->line += lines;
    reader->status = lf_source_seek(reader->source, reader->end_offset, reader->error);
    reader->is_beyond_repair = reader->status != LF_OK;
}

LF_PRINTF(4, 0)
static void describe_at(const lf_reader *reader, lf_error *error, lf_place place,
                        const char *format, va_list arguments) {
    char cause[sizeof error->message];
    vsnprintf(cause, sizeof cause, format, arguments);
    char where[48] = "";
    if (place.column > 0)
        snprintf(where, sizeof where, ":%" PRId64 ":%" PRId64, place.line, place.column);
    else if (place.line > 0)
        snprintf(where, sizeof where, ":%" PRId64, place.line);
    lf_describe(error, "%.600s%s: %s", reader->source->name, where, cause);
}

lf_status lf_reader_fail(lf_reader *reader, lf_place place, const char *format, ...) {
    if (reader->status != LF_OK) return reader->status;
    va_list arguments;
    va_start(arguments, format);
    describe_at(reader, reader->error, place, format, arguments);
    va_end(arguments);
    return reader->status = LF_ERROR_INPUT;
}

void lf_reader_warn(lf_reader *reader, lf_place place, const char *format, ...) {
    const lf_settings *settings = reader->source->settings;
    if (!settings->on_warning || reader->status != LF_OK) return;
    lf_error warning;
    va_list arguments;
    va_start(arguments, format);
    describe_at(reader, &warning, place, format, arguments);
    va_end(arguments);
    settings->on_warning(settings->user, warning.message);
}

lf_status lf_reader_check(lf_reader *reader, lf_status status, const lf_error *cause) {
    if (status == LF_OK || reader->status != LF_OK) return reader->status;
    lf_reader_fail(reader, (lf_place){0}, "%s", cause->message);
    reader->is_beyond_repair = true;
    return reader->status = status;
}

lf_status lf_reader_unexpected(lf_reader *reader, const char *wanted) {
    char quoted[LF_QUOTE_SIZE];
    int next = lf_reader_peek(reader);
    const char *found = next == '\n' ? "the end of the line" : "the end of the file";
    if (next != '\n' && next != LF_END_OF_INPUT)
        found = lf_quote(lf_first_character(lf_reader_look(reader, 4)), quoted);
    return lf_reader_fail(reader, lf_reader_place(reader), "expected %s, found %s", wanted, found);
}

static bool looks_binary(lf_span text) {
    int64_t controls = 0;
    for (const char *c = text.at; c < text.end; c++) {
        if (*c == '\0') return true;
        controls += *c > 0 && *c < ' ' && (*c < '\t' || *c > '\r');
    }
    return controls > 2 && controls > lf_span_size(text) / 32;
}

lf_status lf_expect_text(lf_reader *reader) {
    lf_reader_unify_newlines(reader);
    lf_span start = lf_reader_window(reader, LF_SNIFFED_BYTES);
    if (lf_span_size(start) < LF_SNIFFED_BYTES && lf_first_ink(start, 0) == LF_END_OF_INPUT)
        return lf_reader_fail(reader, (lf_place){0}, "the file is empty");
    if (looks_binary(start))
        return lf_reader_fail(reader, (lf_place){0}, "this is a binary file, not text");
    return reader->status;
}
