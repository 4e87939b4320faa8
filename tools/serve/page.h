/* The page's files, which embed.sh builds into the program. */
#ifndef TOOLS_SERVE_PAGE_H
#define TOOLS_SERVE_PAGE_H

#include <stddef.h>

typedef struct page_file {
    const char *name;
    const char *bytes;
    size_t size;
} page_file;

/* Ended by one without a name. */
extern const page_file page_files[];

#endif
