#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "os/windows/windows.h"

enum { NAME_SIZE = 3 * MAX_PATH };

struct lf_folder {
    HANDLE search;
    WIN32_FIND_DATAW found;
    bool has_first; /* which came with the search's start */
    char path[LF_PATH_SIZE], name[NAME_SIZE];
};

static const char *path_of(const char *folder, const char *name,
                           char path[LF_PATH_SIZE + NAME_SIZE]) {
    snprintf(path, LF_PATH_SIZE + NAME_SIZE, "%.*s%s%.*s", LF_PATH_SIZE - 1, folder,
             *lf_os_last_part(folder) ? "\\" : "", NAME_SIZE - 1, name);
    return path;
}

lf_folder *lf_os_open_folder(const char *path) {
    char pattern[LF_PATH_SIZE + NAME_SIZE];
    wchar_t wide[LF_PATH_SIZE];
    lf_folder *folder =
        lf_windows_path(path_of(path, "*", pattern), wide) ? malloc(sizeof *folder) : NULL;
    if (!folder) return NULL;
    snprintf(folder->path, sizeof folder->path, "%s", path);
    folder->search = FindFirstFileExW(wide, FindExInfoBasic, &folder->found, FindExSearchNameMatch,
                                      NULL, FIND_FIRST_EX_LARGE_FETCH);
    folder->has_first = folder->search != INVALID_HANDLE_VALUE;
    if (folder->has_first || GetLastError() == ERROR_FILE_NOT_FOUND) return folder;
    lf_windows_fail();
    free(folder);
    return NULL;
}

void lf_os_close_folder(lf_folder *folder) {
    if (folder->search != INVALID_HANDLE_VALUE) FindClose(folder->search);
    free(folder);
}

/* Folders that a cloud drive keeps are reparse points too, but stand for no other name. */
static lf_file_kind kind_of(const WIN32_FIND_DATAW *entry) {
    if (!(entry->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)) return LF_REGULAR_FILE;
    bool is_link = (entry->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
                   IsReparseTagNameSurrogate(entry->dwReserved0);
    return is_link ? LF_SPECIAL_FILE : LF_FOLDER;
}

const char *lf_os_next_entry(lf_folder *folder, lf_file_kind *kind) {
    errno = 0;
    if (folder->search == INVALID_HANDLE_VALUE) return NULL;
    if (!folder->has_first && !FindNextFileW(folder->search, &folder->found)) {
        if (GetLastError() != ERROR_NO_MORE_FILES) lf_windows_fail();
        return NULL;
    }
    folder->has_first = false;
    *kind = kind_of(&folder->found);
    return lf_windows_utf8(folder->found.cFileName, folder->name, NAME_SIZE) ? folder->name : NULL;
}

int lf_os_open_entry(lf_folder *folder, const char *name) {
    char path[LF_PATH_SIZE + NAME_SIZE];
    return lf_os_open(path_of(folder->path, name, path));
}
