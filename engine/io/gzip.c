#include "io/gzip.h"

#include <string.h>
#include <strings.h>

const char lf_gzip_no_memory[] = "out of memory";

bool lf_is_gzip_name(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && strcasecmp(extension, ".gz") == 0;
}

#ifdef LF_HAS_ZLIB
#define ZLIB_CONST
#include <stdlib.h>
#include <zlib.h>

#include "core/bits.h"

/* zlib's window size, plus 16 to ask for gzip's framing. */
enum { GZIP_WINDOW = MAX_WBITS + 16, MEMORY_LEVEL = 8, MOST_BYTES_A_CALL = 1 << 30 };

struct lf_gzip {
    z_stream z;
    bool compressing, between_members, had_trailer;
};

/* What zlib does by default, but where tests can make it fail. */
static void *allocate(void *unused, uInt count, uInt size) {
    (void)unused;
    return calloc(count, size);
}

static void release(void *unused, void *block) {
    (void)unused;
    free(block);
}

const char *lf_gzip_start(lf_gzip **stream, bool compressing) {
    lf_gzip *made = calloc(1, sizeof *made);
    if (made) made->z = (z_stream){.zalloc = allocate, .zfree = release};
    int result = !made         ? Z_MEM_ERROR
                 : compressing ? deflateInit2(&made->z, Z_DEFAULT_COMPRESSION, Z_DEFLATED,
                                              GZIP_WINDOW, MEMORY_LEVEL, Z_DEFAULT_STRATEGY)
                               : inflateInit2(&made->z, GZIP_WINDOW);
    if (result != Z_OK) {
        free(made);
        return result == Z_MEM_ERROR ? lf_gzip_no_memory : zError(result);
    }
    made->compressing = compressing;
    *stream = made;
    return NULL;
}

const char *lf_gzip_run(lf_gzip *stream, lf_gzip_buffers *buffers, bool last, bool *whole) {
    z_stream *z = &stream->z;
    /* Files may be several members one after another, and padded with zeros. */
    for (; stream->between_members && buffers->in_size > 0 && *buffers->in == 0; buffers->in++)
        buffers->in_size--;
    stream->had_trailer |= stream->between_members && buffers->in_size > 0 && *buffers->in != 0x1f;
    if (stream->had_trailer) buffers->in_size = 0;
    if (stream->between_members && buffers->in_size > 0) inflateReset(z);
    *whole = stream->between_members = stream->between_members && buffers->in_size == 0;
    if (*whole) return NULL;

    z->next_in = buffers->in;
    z->avail_in = (uInt)lf_min((int64_t)buffers->in_size, MOST_BYTES_A_CALL);
    z->next_out = buffers->out;
    z->avail_out = (uInt)lf_min((int64_t)buffers->out_size, MOST_BYTES_A_CALL);
    int result =
        stream->compressing ? deflate(z, last ? Z_FINISH : Z_NO_FLUSH) : inflate(z, Z_NO_FLUSH);
    *buffers =
        (lf_gzip_buffers){z->next_in, buffers->in_size - (size_t)(z->next_in - buffers->in),
                          z->next_out, buffers->out_size - (size_t)(z->next_out - buffers->out)};
    *whole = stream->between_members = result == Z_STREAM_END;
    if (result == Z_OK || result == Z_STREAM_END || result == Z_BUF_ERROR) return NULL;
    if (result == Z_MEM_ERROR) return lf_gzip_no_memory;
    return z->msg ? z->msg : zError(result);
}

bool lf_gzip_had_trailer(const lf_gzip *stream) {
    return stream->had_trailer;
}

void lf_gzip_free(lf_gzip *stream) {
    if (!stream) return;
    if (stream->compressing)
        deflateEnd(&stream->z);
    else
        inflateEnd(&stream->z);
    free(stream);
}

#else

static const char MISSING[] = "this build has no zlib";

const char *lf_gzip_start(lf_gzip **stream, bool compressing) {
    (void)stream, (void)compressing;
    return MISSING;
}

const char *lf_gzip_run(lf_gzip *stream, lf_gzip_buffers *buffers, bool last, bool *whole) {
    (void)stream, (void)buffers, (void)last, (void)whole;
    return MISSING;
}

bool lf_gzip_had_trailer(const lf_gzip *stream) {
    (void)stream;
    return false;
}

void lf_gzip_free(lf_gzip *stream) {
    (void)stream;
}

#endif
