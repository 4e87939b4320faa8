/* What linux.c and macos.c each give the files that they share. */
#ifndef LF_OS_UNIX_UNIX_H
#define LF_OS_UNIX_UNIX_H

#include "os/os.h"

static inline int64_t lf_least(int64_t first, int64_t second) {
    return first < second ? first : second;
}

/* Adds what POSIX cannot tell. */
void lf_unix_complete_offer(lf_offer *offer);

/* Of all programs; 0 if unknown. */
int lf_unix_count_threads(void);

void lf_unix_ask_for_huge_pages(void *pages, size_t size);

/* A file without a name leaves nothing behind, however the process ends. -1 if there are none. */
int lf_unix_open_unnamed(const char *folder, int mode);
bool lf_unix_give_name(int unnamed, const char *path);

/* Waits until the bytes are on the disk. */
bool lf_unix_sync(int fd);

void lf_unix_name_library(char *file, size_t room, const char *library, int version);
extern const char lf_unix_utf8_locale[];

#endif
