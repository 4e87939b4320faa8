/* A file that is replaced whole or not at all. */
#ifndef LIFEFAST_OUTPUT_H
#define LIFEFAST_OUTPUT_H

#include "common.h"
#include "settings.h"

typedef struct lf_output lf_output;

/* A name that ends in ".gz" is compressed. A symbolic link is followed. "-" (standard output),
 * devices and pipes are written in place. Of `settings`, which may be NULL, only the progress
 * callback is used. The caller frees *output with lf_output_free(). */
LF_API lf_status lf_output_open(lf_output **output, const char *path, const lf_settings *settings,
                                lf_error *error);

/* Hands the bytes to `sink` instead, in pieces. A status other than LF_OK fails the write. */
typedef lf_status lf_sink(void *user, const void *bytes, size_t size);
LF_API lf_status lf_output_open_sink(lf_output **output, lf_sink *sink, void *user,
                                     const lf_settings *settings, lf_error *error);

/* Buffered. Once a write has failed, every later write, flush and commit fails the same way. */
LF_API lf_status lf_output_write(lf_output *output, const void *bytes, size_t size,
                                 lf_error *error);

/* Hands the buffer to the system, so that a full disk shows before anything is replaced. */
LF_API lf_status lf_output_flush(lf_output *output, lf_error *error);

/* Overwrites bytes that were written earlier, at `offset` from the first. What is written in
 * place does not allow that: lf_output_can_rewrite() tells beforehand. */
LF_API lf_status lf_output_rewrite(lf_output *output, uint64_t offset, const void *bytes,
                                   size_t size, lf_error *error);
LF_API bool lf_output_can_rewrite(const lf_output *output);

/* Puts what was written in the file's place. Only lf_output_free() may follow. */
LF_API lf_status lf_output_commit(lf_output *output, lf_error *error);

/* Without a commit, the old file stays as it was. Accepts NULL. */
LF_API void lf_output_free(lf_output *output);

LF_API bool lf_output_is_terminal(const lf_output *output);

#endif
