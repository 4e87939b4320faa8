/* The writers' side of lf_output. A failure sticks, and what is written after it is dropped. */
#ifndef LF_IO_OUTPUT_H
#define LF_IO_OUTPUT_H

#include "core/error.h"
#include "io/gzip.h"
#include "lifefast/output.h"
#include "os/os.h"

/* The buffer goes out in whole blocks, which the system's page cache takes fastest. */
enum { LF_OUTPUT_BLOCK = 256 << 10, LF_MOST_OUTPUT_ROOM = 16 << 10 };

struct lf_output {
    size_t used;
    lf_status status;
    bool is_terminal;
    uint64_t written, expected;
    lf_settings settings;
    lf_error failure;
    char name[600];
    lf_gzip *gzip; /* NULL unless it is compressed */
    lf_sink *sink; /* NULL for a file */
    void *sink_user;
    lf_replacement file;
    char buffer[LF_OUTPUT_BLOCK + LF_MOST_OUTPUT_ROOM];
};

/* Sends the buffer's first `size` bytes on. */
void lf_output_drain(lf_output *output, size_t size);

/* Space for up to LF_MOST_OUTPUT_ROOM bytes, which count once lf_output_advance() says so. */
static inline char *lf_output_room(lf_output *output) {
    if (output->used >= LF_OUTPUT_BLOCK) lf_output_drain(output, LF_OUTPUT_BLOCK);
    return output->buffer + output->used;
}

static inline void lf_output_advance(lf_output *output, size_t size) {
    output->used += size;
}

static inline bool lf_output_is_good(const lf_output *output) {
    return output->status == LF_OK;
}

/* For the progress callback: about this many more bytes are coming. */
static inline void lf_output_expect(lf_output *output, uint64_t size) {
    output->expected = output->written + output->used + size;
}

void lf_output_text(lf_output *output, const char *text);

/* For text that is known to be shorter than LF_MOST_OUTPUT_ROOM. */
LF_PRINTF(3, 4)
lf_status lf_output_printf(lf_output *output, lf_error *error, const char *format, ...);

lf_status lf_output_status(const lf_output *output, lf_error *error);

#endif
