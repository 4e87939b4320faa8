#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "os/windows/windows.h"

enum { MOST_NAMES_TRIED = 1000, MOVES_TRIED = 10, MS_BETWEEN_MOVES = 50 };

/* Replacing the file that a stream is redirected to would cut that stream off. */
static int standard_stream_of(lf_file_facts file) {
    for (int fd = LF_STDOUT; fd <= LF_STDERR && file.kind == LF_REGULAR_FILE; fd++)
        if (lf_is_same_file(file, lf_os_facts_of(fd))) return fd;
    return -1;
}

/* Opening an old file shows that it may be written, and where a link leads. */
static bool find_target(lf_replacement *file, const char *path, bool exists) {
    /* The temporary file has another name, so this one would fail only when the work is done. */
    errno = EINVAL;
    if (strpbrk(lf_os_last_part(path), "<>:\"|?*")) return false;
    wchar_t wide[LF_PATH_SIZE];
    int old = exists ? lf_windows_open(path, GENERIC_WRITE, OPEN_EXISTING, 0) : -1;
    if (exists && old < 0) return false;
    DWORD length =
        exists ? GetFinalPathNameByHandleW(lf_windows_handle(old), wide, LF_PATH_SIZE, 0) : 0;
    if (exists) lf_os_close(old);
    return ((length > 0 && length < LF_PATH_SIZE) || lf_windows_path(path, wide)) &&
           lf_windows_utf8(wide, file->target, LF_PATH_SIZE);
}

/* A file that is marked so leaves nothing behind, however the process ends. */
static bool mark_for_deletion(int fd, bool is_marked) {
    return SetFileInformationByHandle(lf_windows_handle(fd), FileDispositionInfo,
                                      &(FILE_DISPOSITION_INFO){is_marked},
                                      sizeof(FILE_DISPOSITION_INFO));
}

static bool create_temporary(lf_replacement *file) {
    int folder = (int)(lf_os_last_part(file->target) - file->target);
    for (int attempt = 0; attempt < MOST_NAMES_TRIED; attempt++) {
        char path[LF_PATH_SIZE];
        errno = ENAMETOOLONG;
        if (snprintf(path, sizeof path, "%.*s.life-fast.%lu.%d.tmp", folder, file->target,
                     GetCurrentProcessId(), attempt) >= LF_PATH_SIZE)
            return false;
        file->fd = lf_windows_open(path, GENERIC_WRITE | DELETE, CREATE_NEW, 0);
        if (file->fd >= 0) {
            memcpy(file->temporary, path, sizeof path);
            file->vanishes = mark_for_deletion(file->fd, true);
            return true;
        }
        /* The name of another marked file is denied, and not said to exist. */
        if (errno != EEXIST && errno != EACCES) return false;
    }
    return false;
}

bool lf_replacement_open(lf_replacement *file, const char *path) {
    *file = (lf_replacement){.fd = -1};
    lf_file_facts old = lf_os_facts(path);
    int stream = strcmp(path, "-") == 0 ? LF_STDOUT : standard_stream_of(old);
    if (stream < 0 && (old.kind == LF_NO_FILE || old.kind == LF_REGULAR_FILE))
        return find_target(file, path, old.kind == LF_REGULAR_FILE) && create_temporary(file);
    file->fd = stream >= 0 ? lf_windows_duplicate(stream)
                           : lf_windows_open(path, GENERIC_WRITE, OPEN_EXISTING, 0);
    return file->fd >= 0;
}

/* Virus scanners and indexers hold a new file for a moment. */
static bool move_into_place(const lf_replacement *file) {
    wchar_t from[LF_PATH_SIZE];
    wchar_t to[LF_PATH_SIZE];
    if (!lf_windows_path(file->temporary, from) || !lf_windows_path(file->target, to)) return false;
    DWORD manner = MOVEFILE_REPLACE_EXISTING | (file->syncs ? MOVEFILE_WRITE_THROUGH : 0);
    for (int attempt = 1; !MoveFileExW(from, to, manner); attempt++) {
        lf_windows_fail();
        if (attempt == MOVES_TRIED || (errno != EACCES && errno != EBUSY)) return false;
        Sleep(MS_BETWEEN_MOVES);
    }
    return true;
}

bool lf_replacement_commit(lf_replacement *file) {
    bool in_place = file->target[0] == '\0';
    if ((!in_place && file->syncs && !FlushFileBuffers(lf_windows_handle(file->fd))) ||
        (file->vanishes && !mark_for_deletion(file->fd, false)))
        return lf_windows_fail();
    lf_os_close(file->fd);
    file->fd = -1;
    if (!in_place && !move_into_place(file)) return false;
    file->temporary[0] = '\0';
    return true;
}

void lf_replacement_close(lf_replacement *file) {
    wchar_t wide[LF_PATH_SIZE];
    if (file->fd >= 0) lf_os_close(file->fd);
    if (file->temporary[0] && lf_windows_path(file->temporary, wide)) DeleteFileW(wide);
    file->fd = -1;
    file->temporary[0] = '\0';
}
