#include "io/source.h"

#include <errno.h>
#include <stdlib.h>

#include "core/bits.h"
#include "core/memory.h"
#include "core/settings.h"
#include "io/span.h"
#include "os/os.h"

void lf_source_from_memory(lf_source *source, const void *bytes, size_t size, const char *name,
                           const lf_settings *settings) {
    *source =
        (lf_source){.name = name, .settings = settings, .fd = -1, .memory = bytes, .size = size};
}

static lf_status report(const lf_source *source, lf_error *error) {
    return lf_report_progress(source->settings, LF_ACTIVITY_READING, source->taken, source->size,
                              error);
}

lf_status lf_source_open(lf_source *source, const char *path, const lf_settings *settings,
                         lf_error *error) {
    bool standard = strcmp(path, "-") == 0;
    lf_source_from_memory(source, NULL, 0, standard ? "<stdin>" : path, settings);
    for (;;) {
        source->fd = lf_os_open(path);
        if (source->fd >= 0) break;
        if (errno != EINTR) return lf_fail_with_errno(error, source->name, "read");
        LF_TRY(report(source, error));
    }
    source->size = lf_os_facts_of(source->fd).size;
    return LF_OK;
}

void lf_source_close(lf_source *source) {
    if (source->fd >= 0) lf_os_close(source->fd);
    source->fd = -1;
    lf_gzip_free(source->gzip);
    free(source->packed);
    if (source->is_utf16) iconv_close(source->decoder);
    source->is_utf16 = false;
    source->gzip = NULL;
    source->packed = NULL;
}

static lf_status take_raw(lf_source *source, void *to, size_t room, size_t *got, lf_error *error) {
    int64_t count = 0;
    if (source->stream.read) {
        LF_TRY(report(source, error));
        LF_TRY(source->stream.read(source->stream.user, to, room, got, error));
        count = (int64_t)*got;
    } else if (source->fd < 0) {
        if (source->gzip) LF_TRY(report(source, error));
        count = lf_min((int64_t)room, (int64_t)(source->size - source->taken));
        if (count > 0) memcpy(to, source->memory + source->taken, (size_t)count);
    } else if (!source->packed_ended) {
        do {
            LF_TRY(report(source, error));
            count = lf_os_read(source->fd, to, room);
        } while (count < 0 && errno == EINTR);
        if (count < 0) return lf_fail_with_errno(error, source->name, "read");
    }
    source->taken += (uint64_t)count;
    /* A short read that reaches the known size saves asking again, which small files notice. */
    source->packed_ended = count == 0 || ((size_t)count < room && source->taken == source->size);
    *got = (size_t)count;
    return LF_OK;
}

static lf_status fail_to_unpack(const lf_source *source, const char *cause, lf_error *error) {
    return LF_FAIL(error, cause == lf_gzip_no_memory ? LF_ERROR_MEMORY : LF_ERROR_INPUT,
                   "%s: cannot undo gzip: %s", source->name, cause);
}

static lf_status take(lf_source *source, void *to, size_t room, size_t *got, lf_error *error) {
    if (!source->gzip) {
        LF_TRY(take_raw(source, to, room, got, error));
        source->ended = source->packed_ended;
        return LF_OK;
    }
    lf_gzip_buffers *buffers = &source->buffers;
    buffers->out = to;
    buffers->out_size = room;
    while (buffers->out_size == room && !source->ended) {
        if (buffers->in_size == 0) {
            buffers->in = source->packed;
            LF_TRY(
                take_raw(source, source->packed, sizeof source->holding, &buffers->in_size, error));
        }
        bool starved = buffers->in_size == 0;
        bool whole = false;
        const char *cause = lf_gzip_run(source->gzip, buffers, starved, &whole);
        source->ended = (starved || lf_gzip_had_trailer(source->gzip)) && buffers->out_size == room;
        if (source->ended && lf_gzip_had_trailer(source->gzip) && source->settings->on_warning) {
            lf_error warning;
            lf_describe(&warning, "%s: what follows the end of the gzip is skipped", source->name);
            source->settings->on_warning(source->settings->user, warning.message);
        }
        if (cause || (source->ended && !whole))
            return fail_to_unpack(source, cause ? cause : "the file is cut short", error);
    }
    *got = room - buffers->out_size;
    source->unpacked += *got;
    if (!lf_source_is_past_limit(source)) return LF_OK;
    char limit[LF_SIZE_TEXT];
    return LF_FAIL(error, LF_ERROR_INPUT,
                   "%s: this gzip unpacks to more than the limit of %s; --max-unpacked raises it",
                   source->name, lf_size_text((double)source->settings->max_unpacked, limit));
}

/* What is held turns out to be the start of a gzip stream. */
static lf_status start_unpacking(lf_source *source, lf_error *error) {
    source->packed = malloc(sizeof source->holding);
    const char *cause = source->packed ? lf_gzip_start(&source->gzip, false) : lf_gzip_no_memory;
    if (cause) return fail_to_unpack(source, cause, error);
    source->buffers = (lf_gzip_buffers){.in = memcpy(source->packed, source->holding, source->held),
                                        .in_size = source->held};
    source->held = 0;
    source->ended = false;
    return LF_OK;
}

/* Holds a whole character of any encoding, unless the source ends first. */
static lf_status hold_a_character(lf_source *source, lf_error *error) {
    while (source->held < 4 && !source->ended) {
        size_t got = 0;
        LF_TRY(take(source, source->holding + source->held, sizeof source->holding - source->held,
                    &got, error));
        source->held += got;
    }
    return LF_OK;
}

static void drop_held(lf_source *source, size_t count) {
    source->held -= count;
    memmove(source->holding, source->holding + count, source->held);
}

static bool drop_mark(lf_source *source, const char *mark) {
    size_t length = strlen(mark);
    bool found = source->held >= length && memcmp(source->holding, mark, length) == 0;
    if (found) drop_held(source, length);
    return found;
}

/* NULL for text that needs no decoding. */
static const char *find_utf16(lf_source *source) {
    if (drop_mark(source, "\xef\xbb\xbf")) return NULL;
    if (drop_mark(source, "\xff\xfe")) return "UTF-16LE";
    if (drop_mark(source, "\xfe\xff")) return "UTF-16BE";
    const unsigned char *start = source->holding;
    if (source->held >= 4 && start[0] && !start[1] && start[2] && !start[3]) return "UTF-16LE";
    if (source->held >= 4 && !start[0] && start[1] && !start[2] && start[3]) return "UTF-16BE";
    return NULL;
}

static lf_status start(lf_source *source, lf_error *error) {
    source->started = true;
    LF_TRY(hold_a_character(source, error));
    if (source->held >= 2 && memcmp(source->holding, "\x1f\x8b", 2) == 0) {
        LF_TRY(start_unpacking(source, error));
        LF_TRY(hold_a_character(source, error));
    }
    const char *encoding = find_utf16(source);
    if (!encoding) return LF_OK;
    source->decoder = iconv_open("UTF-8", encoding);
    source->is_utf16 = (intptr_t)source->decoder != -1;
    return source->is_utf16 ? LF_OK : lf_fail_with_errno(error, source->name, "read UTF-16");
}

/* What is no character becomes U+FFFD, but for a newline that a shell appended as one byte. */
static size_t convert_held(lf_source *source, char *to, size_t room) {
    char *out = to;
    size_t left = source->held;
    iconv(source->decoder, &(char *){(char *)source->holding}, &left, &out, &room);
    if (out == to && left > 0) {
        out = lf_put_text(out, left == 1 && source->holding[0] == '\n' ? "\n" : "\xef\xbf\xbd");
        left -= left == 1 ? 1 : 2;
    }
    drop_held(source, source->held - left);
    return (size_t)(out - to);
}

lf_status lf_source_read(lf_source *source, char *to, size_t room, size_t *got, lf_error *error) {
    if (!source->started) LF_TRY(start(source, error));
    if (source->is_utf16) {
        LF_TRY(hold_a_character(source, error));
        *got = convert_held(source, to, room);
        return LF_OK;
    }
    if (source->held == 0) return take(source, to, room, got, error);
    *got = room < source->held ? room : source->held;
    memcpy(to, source->holding, *got);
    drop_held(source, *got);
    return LF_OK;
}

bool lf_source_can_seek(const lf_source *source) {
    if (source->size == 0 || source->stream.read || source->gzip || source->is_utf16 ||
        source->held > 0)
        return false;
    /* Standard input may have been handed over in the middle of a file. */
    return source->fd < 0 || lf_os_position(source->fd) == (int64_t)source->taken;
}

lf_status lf_source_seek(lf_source *source, int64_t offset, lf_error *error) {
    source->taken = (uint64_t)offset;
    source->ended = source->packed_ended = false;
    if (source->fd < 0 || lf_os_seek(source->fd, offset)) return LF_OK;
    return lf_fail_with_errno(error, source->name, "read");
}

bool lf_source_fetch(const lf_source *source, int64_t offset, char *to, int64_t size) {
    if (source->fd >= 0)
        return lf_os_read_at(source->fd, to, (size_t)size, (uint64_t)offset) == size;
    memcpy(to, source->memory + offset, (size_t)size);
    return true;
}
