/* A new file that takes an old one's place in one step. Failures return false and set errno. */
#ifndef LF_IO_REPLACEMENT_H
#define LF_IO_REPLACEMENT_H

#include <limits.h>
#include <stdbool.h>

typedef struct lf_replacement {
    int fd;
    bool syncs;               /* the commit waits for the disk */
    char target[PATH_MAX];    /* with links followed; empty when writing in place */
    char temporary[PATH_MAX]; /* empty while the new file has no name */
} lf_replacement;

/* "-", standard output and error by any name, devices and pipes are opened in place. */
bool lf_replacement_open(lf_replacement *file, const char *path);

/* Gives the new file a name in `temporary`, unless it has one. */
bool lf_replacement_name(lf_replacement *file);

bool lf_replacement_commit(lf_replacement *file);

/* Removes the new file unless it was committed. Also safe after a failed open. */
void lf_replacement_close(lf_replacement *file);

#endif
