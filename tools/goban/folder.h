/* The games and the folders in a folder, in the order of their names' bytes. */
#ifndef TOOLS_GOBAN_FOLDER_H
#define TOOLS_GOBAN_FOLDER_H

#include "core/list.h"
#include "os/os.h"

typedef struct folder_entry {
    const char *name;
    bool is_folder;
} folder_entry;

typedef struct listing {
    lf_folder *folder;
    const folder_entry *entries;
    size_t count;
    lf_list names, room;
    lf_budget budget;
} listing;

bool is_record_name(const char *name);

/* Free it after a failure too, which leaves it without entries. */
lf_status listing_read(listing *list, const char *path, lf_error *error);
void listing_free(listing *list);

#endif
