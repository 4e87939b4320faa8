/* Lists a folder's SGF files and subfolders in order of name, in bounded memory: a large folder is
 * read several times, each time for the next batch of names. */
#ifndef TOOLS_GOBAN_FOLDER_H
#define TOOLS_GOBAN_FOLDER_H

#include <dirent.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct folder_entry {
    bool is_folder, is_regular;
    char name[];
} folder_entry;

typedef struct folder {
    DIR *handle;
    folder_entry **entries;
    size_t count, room, next;
    size_t batch;
    bool is_last_batch;
    int failure; /* an errno, or 0 */
} folder;

/* Call folder_close() even if this leaves a failure. */
folder folder_open(const char *path);

/* NULL at the end and after a failure. It lasts until the next call. */
const folder_entry *folder_next(folder *list);

void folder_close(folder *list);

/* Reads a file with the fewest calls to the system, which are half the cost of a game. Returns its
 * size; 0 unless it is a regular file that leaves room to spare, and all went well. */
size_t folder_read_small(const folder *list, const folder_entry *entry, char *bytes, size_t room);

#endif
