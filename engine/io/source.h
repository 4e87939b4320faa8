/* Bytes from a file or from memory, with gzip undone, UTF-16 turned into UTF-8, and a byte-order
 * mark dropped. */
#ifndef LF_IO_SOURCE_H
#define LF_IO_SOURCE_H

#include <iconv.h>

#include "io/gzip.h"
#include "lifefast/settings.h"

enum { LF_LEAST_READ = 16 };

/* Bytes that a caller makes. *got is 0 only at the end. */
typedef struct lf_stream {
    lf_status (*read)(void *user, void *to, size_t room, size_t *got, lf_error *error);
    void *user;
} lf_stream;

typedef struct lf_source {
    const char *name; /* for messages */
    const lf_settings *settings;
    int fd; /* -1 when reading `memory` or `stream` */
    lf_stream stream;
    const char *memory;
    uint64_t size; /* 0 when unknown */
    uint64_t taken;
    bool started, ended, is_utf16;
    iconv_t decoder; /* for UTF-16 */
    size_t held;     /* bytes taken, but not yet decoded */
    unsigned char holding[4096];

    lf_gzip *gzip; /* NULL unless the input is */
    bool packed_ended;
    lf_gzip_buffers buffers;
    unsigned char *packed;
    uint64_t unpacked;
} lf_source;

/* "-" is standard input. `path` and `settings`, with its defaults worked out, must outlive the
 * source. */
lf_status lf_source_open(lf_source *source, const char *path, const lf_settings *settings,
                         lf_error *error);
void lf_source_from_memory(lf_source *source, const void *bytes, size_t size, const char *name,
                           const lf_settings *settings);
void lf_source_close(lf_source *source);

/* `room` is at least LF_LEAST_READ. *got is 0 only at the end. */
lf_status lf_source_read(lf_source *source, char *to, size_t room, size_t *got, lf_error *error);

/* Whether it gives the very bytes of a file or of memory. The next two need that. */
bool lf_source_can_seek(const lf_source *source);
lf_status lf_source_seek(lf_source *source, int64_t offset, lf_error *error);

/* Threads may call it at once. A seek must come before the next read. */
bool lf_source_fetch(const lf_source *source, int64_t offset, char *to, int64_t size);

static inline bool lf_source_is_past_limit(const lf_source *source) {
    return source->unpacked > source->settings->max_unpacked;
}

#endif
