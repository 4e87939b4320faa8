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
    LF_FORMAT_NPY,
    LF_FORMAT_MCL /* MCell, which is only read */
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

/* The same two for a file that is meant for this automaton, so that a grid of numbers may hold its
 * states. The world gets the automaton as by lf_world_set_automaton(), unless that is NULL. */
LF_API lf_status lf_world_load_for(lf_world **world, const char *path, lf_format format,
                                   const lf_automaton *automaton, const lf_settings *settings,
                                   lf_error *error);
LF_API lf_status lf_world_parse_for(lf_world **world, const void *bytes, size_t size,
                                    const char *name, lf_format format,
                                    const lf_automaton *automaton, const lf_settings *settings,
                                    lf_error *error);

/* The format that the world was read from; matrix if it was not read. If the world cannot be
 * written in that one, it is matrix or rle. */
LF_API lf_format lf_world_format(const lf_world *world);

/* LF_FORMAT_AUTO is lf_world_format(). */
LF_API lf_status lf_world_write(const lf_world *world, lf_output *output, lf_format format,
                                lf_error *error);

/* Opens, writes and commits. LF_FORMAT_AUTO goes by the extension, then by lf_world_format(). */
LF_API lf_status lf_world_save(const lf_world *world, const char *path, lf_format format,
                               lf_error *error);

/* Saves as .pbm, .rle or .mc, gzipped or not, with a checksum, and returns once the file is on the
 * disk. A .pbm holds only two states. Loading it fails if it has been cut or damaged. Saving may go
 * past max_memory. */
LF_API lf_status lf_world_save_checkpoint(const lf_world *world, const char *path, lf_error *error);

#endif
