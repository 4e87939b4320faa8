#include "folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/error.h"
#include "io/gzip.h"

static const char PURPOSE[] = "listing a folder";

bool is_record_name(const char *name) {
    size_t length = strlen(name) - (lf_is_gzip_name(name) ? strlen(".gz") : 0);
    return length >= 4 && strncasecmp(name + length - 4, ".sgf", 4) == 0;
}

/* Hidden files include the "._name.sgf" that macOS leaves in archives. A pipe would hold up the
 * walk. A broken link is kept, to be reported. */
static bool is_wanted(const char *name, lf_file_kind kind) {
    return name[0] != '.' &&
           (kind == LF_FOLDER || (kind != LF_SPECIAL_FILE && is_record_name(name)));
}

/* Each name follows a byte that says whether it is a folder's. */
static lf_status read_names(listing *list, const char *path, size_t *count, lf_error *error) {
    lf_file_kind kind;
    for (const char *name; (name = lf_os_next_entry(list->folder, &kind));) {
        if (!is_wanted(name, kind)) continue;
        LF_TRY(lf_list_append(&list->names, &(bool){kind == LF_FOLDER}, 1, &list->budget, PURPOSE,
                              error));
        LF_TRY(lf_list_append(&list->names, name, strlen(name) + 1, &list->budget, PURPOSE, error));
        ++*count;
    }
    return errno == 0 ? LF_OK : lf_fail_with_errno(error, path, "read");
}

static int compare_names(const void *first, const void *second) {
    return strcmp(((const folder_entry *)first)->name, ((const folder_entry *)second)->name);
}

/* No other thread can start before the order is known, so this is a radix sort, which takes a
 * fraction of qsort()'s time. The names agree up to `depth`. */
// NOLINTNEXTLINE(misc-no-recursion): only into buckets of half the entries or fewer.
static void sort(folder_entry *entries, folder_entry *spare, size_t count, size_t depth) {
    enum { FEW = 16, BYTES = 256 };
    for (; count > FEW; depth++) {
        size_t ends[BYTES + 1] = {0};
        for (size_t i = 0; i < count; i++)
            ends[(uint8_t)entries[i].name[depth] + 1]++;
        int largest = 1;
        for (int byte = 1; byte < BYTES; byte++)
            if (ends[byte + 1] > ends[largest + 1]) largest = byte;
        for (int byte = 0; byte < BYTES; byte++)
            ends[byte + 1] += ends[byte];
        for (size_t i = 0; i < count; i++)
            spare[ends[(uint8_t)entries[i].name[depth]]++] = entries[i];
        memcpy(entries, spare, count * sizeof *entries);
        for (int byte = 1; byte < BYTES; byte++)
            if (byte != largest && ends[byte] - ends[byte - 1] > 1)
                sort(entries + ends[byte - 1], spare, ends[byte] - ends[byte - 1], depth + 1);
        entries += ends[largest - 1];
        count = ends[largest] - ends[largest - 1];
    }
    qsort(entries, count, sizeof *entries, compare_names);
}

lf_status listing_read(listing *list, const char *path, lf_error *error) {
    *list = (listing){lf_os_open_folder(path), .budget.limit = UINT64_MAX};
    if (!list->folder) return lf_fail_with_errno(error, path, "read");
    size_t count = 0;
    LF_TRY(read_names(list, path, &count, error));
    if (count == 0) return LF_OK;
    LF_TRY(lf_list_reserve(&list->room, 2 * count, sizeof(folder_entry), &list->budget, PURPOSE,
                           error));
    folder_entry *entries = list->room.block.data;
    const char *at = list->names.block.data;
    for (size_t i = 0; i < count; i++, at += strlen(at + 1) + 2)
        entries[i] = (folder_entry){at + 1, *at};
    sort(entries, entries + count, count, 0);
    list->entries = entries;
    list->count = count;
    return LF_OK;
}

void listing_free(listing *list) {
    if (list->folder) lf_os_close_folder(list->folder);
    lf_list_free(&list->names, &list->budget);
    lf_list_free(&list->room, &list->budget);
}
