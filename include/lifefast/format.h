/* Worlds in files. */
#ifndef LIFEFAST_FORMAT_H
#define LIFEFAST_FORMAT_H

#include "common.h"
#include "output.h"
#include "settings.h"
#include "world.h"

typedef enum lf_format {
    LF_FORMAT_AUTO = 0,
    LF_FORMAT_MATRIX,
    LF_FORMAT_ASCII,
    LF_FORMAT_JSON,
    LF_FORMAT_PBM,
    LF_FORMAT_RLE,
    LF_FORMAT_CELLS,
    LF_FORMAT_LIFE106, /* as input, Life 1.05 too */
    LF_FORMAT_MC,
    LF_FORMAT_NPY
} lf_format;

/* The name that --format takes, in static storage; NULL past the last format. */
LF_API const char *lf_format_name(lf_format format);

LF_API bool lf_format_is_binary(lf_format format);

/* The format that a file name's extension asks for: LF_FORMAT_AUTO for ".txt" and unknown ones.
 * Fails for the extension of a well-known format that cannot be written. */
LF_API lf_status lf_format_of_path(const char *path, lf_format *format, lf_error *error);

/* "-" is standard input. LF_FORMAT_AUTO tells the format by content, as is gzip. `settings` is
 * copied, and may be NULL. The caller frees *world with lf_world_free(). */
LF_API lf_status lf_world_load(lf_world **world, const char *path, lf_format format,
                               const lf_settings *settings, lf_error *error);

/* The same from memory. Messages call the bytes `name`. */
LF_API lf_status lf_world_parse(lf_world **world, const void *bytes, size_t size, const char *name,
                                lf_format format, const lf_settings *settings, lf_error *error);

/* The format that the world was read from; matrix if it was not read. */
LF_API lf_format lf_world_format(const lf_world *world);

/* LF_FORMAT_AUTO is lf_world_format(). */
LF_API lf_status lf_world_write(const lf_world *world, lf_output *output, lf_format format,
                                lf_error *error);

/* Opens, writes and commits. LF_FORMAT_AUTO goes by the extension, then by lf_world_format(). */
LF_API lf_status lf_world_save(const lf_world *world, const char *path, lf_format format,
                               lf_error *error);

/* Saves as .pbm, .rle or .mc, gzipped or not, with a checksum, and returns once the file is on the
 * disk. Loading it fails if it has been cut or damaged. Saving may go past max_memory. */
LF_API lf_status lf_world_save_checkpoint(const lf_world *world, const char *path, lf_error *error);

#endif
