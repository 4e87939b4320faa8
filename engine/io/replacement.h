/* A new file that takes an old one's place in one step. Failures return false and set errno. */
#ifndef LF_IO_REPLACEMENT_H
#define LF_IO_REPLACEMENT_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct lf_replacement {
    int fd;
    bool syncs;               /* the commit waits for the disk */
    char target[PATH_MAX];    /* with links followed; empty when writing in place */
    char temporary[PATH_MAX]; /* empty while the new file has no name */
} lf_replacement;

/* "-", standard output and error by any name, devices and pipes are opened in place. */
bool lf_replacement_open(lf_replacement *file, const char *path);

/* Lets other processes fill the new file up to `size`, under the name in `temporary`. That is
 * always the same, so that a job that is killed leaves at most one such file. */
bool lf_replacement_share(lf_replacement *file, int64_t size);

bool lf_replacement_commit(lf_replacement *file);

/* Removes the new file unless it was committed. Also safe after a failed open. */
void lf_replacement_close(lf_replacement *file);

#endif
