#include "folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* Past LEAST_BATCH * MOST_PASSES names the batch grows, so that the time stays linear. */
enum { LEAST_BATCH = 8192, MOST_PASSES = 16 };

folder folder_open(const char *path) {
    DIR *handle = opendir(path);
    return (folder){.handle = handle, .batch = LEAST_BATCH, .failure = handle ? 0 : errno};
}

static void keep_first(folder *list, size_t count) {
    while (list->count > count)
        free(list->entries[--list->count]);
}

void folder_close(folder *list) {
    keep_first(list, 0);
    free(list->entries);
    if (list->handle) closedir(list->handle);
}

/* A link to a folder is not one, so that no walk can go round in circles. */
static bool is_folder(DIR *handle, const struct dirent *entry) {
    struct stat status;
    if (entry->d_type != DT_UNKNOWN) return entry->d_type == DT_DIR;
    return fstatat(dirfd(handle), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
           S_ISDIR(status.st_mode);
}

static bool is_wanted(DIR *handle, const struct dirent *entry) {
    /* Hidden files include the "._name.sgf" that macOS leaves in archives. */
    if (entry->d_name[0] == '.') return false;
    const char *extension = strrchr(entry->d_name, '.');
    if (is_folder(handle, entry)) return true;
    if (!extension || strcasecmp(extension, ".sgf") != 0) return false;
    /* A pipe would hold up the walk. A broken link is kept, to be reported. */
    struct stat status;
    return entry->d_type == DT_REG || fstatat(dirfd(handle), entry->d_name, &status, 0) != 0 ||
           S_ISREG(status.st_mode);
}

static int compare_entries(const void *first, const void *second) {
    return strcmp((*(folder_entry *const *)first)->name, (*(folder_entry *const *)second)->name);
}

static void sort_and_cut(folder *list) {
    if (list->count > 1) qsort(list->entries, list->count, sizeof(folder_entry *), compare_entries);
    if (list->count > list->batch) list->is_last_batch = false;
    keep_first(list, list->batch);
}

static bool add_entry(folder *list, const struct dirent *found) {
    if (list->count == list->room) {
        size_t room = 2 * list->room + 64;
        folder_entry **entries = realloc(list->entries, room * sizeof(folder_entry *));
        if (!entries) return false;
        list->entries = entries;
        list->room = room;
    }
    size_t size = strlen(found->d_name) + 1;
    folder_entry *entry = malloc(sizeof *entry + size);
    if (!entry) return false;
    entry->is_folder = is_folder(list->handle, found);
    entry->is_regular = found->d_type == DT_REG;
    memcpy(entry->name, found->d_name, size);
    list->entries[list->count++] = entry;
    return true;
}

static void read_batch(folder *list) {
    folder_entry *previous = list->count > 0 ? list->entries[--list->count] : NULL;
    keep_first(list, 0);
    list->next = 0;
    list->is_last_batch = true;
    size_t names = 0;
    rewinddir(list->handle);
    for (const struct dirent *found; errno = 0, (found = readdir(list->handle)); names++) {
        if (previous && strcmp(found->d_name, previous->name) <= 0) continue;
        if (!list->is_last_batch && strcmp(found->d_name, list->entries[list->batch - 1]->name) > 0)
            continue;
        if (is_wanted(list->handle, found) && !add_entry(list, found)) break;
        if (list->count == 2 * list->batch) sort_and_cut(list);
    }
    list->failure = errno;
    sort_and_cut(list);
    if (names / MOST_PASSES > list->batch) list->batch = names / MOST_PASSES;
    free(previous);
}

const folder_entry *folder_next(folder *list) {
    if (!list->failure && list->next == list->count && !list->is_last_batch) read_batch(list);
    return !list->failure && list->next < list->count ? list->entries[list->next++] : NULL;
}

size_t folder_read_small(const folder *list, const folder_entry *entry, char *bytes, size_t room) {
    int fd =
        entry->is_regular ? openat(dirfd(list->handle), entry->name, O_RDONLY | O_CLOEXEC) : -1;
    if (fd < 0) return 0;
    ssize_t size = read(fd, bytes, room);
    close(fd);
    return size > 0 && (size_t)size < room ? (size_t)size : 0;
}
