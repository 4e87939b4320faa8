/* gzip streams, through zlib. A build without it fails to start one. */
#ifndef LF_IO_GZIP_H
#define LF_IO_GZIP_H

#include "lifefast/common.h"

typedef struct lf_gzip lf_gzip;

/* Bytes still to be taken, and room still to be filled. */
typedef struct lf_gzip_buffers {
    const unsigned char *in;
    size_t in_size;
    unsigned char *out;
    size_t out_size;
} lf_gzip_buffers;

extern const char lf_gzip_no_memory[];

bool lf_is_gzip_name(const char *path);

/* Each returns NULL, or the cause of its failure. */
const char *lf_gzip_start(lf_gzip **stream, bool compressing);

/* Works on what is there. `last` says that no input follows; *whole, that the stream could end
 * here. */
const char *lf_gzip_run(lf_gzip *stream, lf_gzip_buffers *buffers, bool last, bool *whole);

/* Whether bytes that are no gzip followed the end of the stream. They were skipped. */
bool lf_gzip_had_trailer(const lf_gzip *stream);

void lf_gzip_free(lf_gzip *stream);

#endif
