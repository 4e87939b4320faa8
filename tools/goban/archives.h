/* Reads tar, zip and 7z archives, through libarchive where the machine has it. */
#ifndef TOOLS_GOBAN_ARCHIVES_H
#define TOOLS_GOBAN_ARCHIVES_H

#include "io/source.h"

typedef struct archive_file archive_file;

bool is_archive_name(const char *path);

/* `path` must outlast it. Free it after a failure too. */
lf_status archive_file_open(archive_file **opened, const char *path, const lf_settings *settings,
                            lf_error *error);
void archive_file_free(archive_file *file);

typedef struct archive_member {
    const char *name; /* NULL after the last */
    int64_t size;     /* 0 if it is not known */
    lf_stream content;
    bool is_link; /* and has no content */
} archive_member;

/* Goes to the next file or link. Call it again after a failure: there may be more. */
lf_status archive_file_next(archive_file *file, archive_member *member, lf_error *error);

#endif
