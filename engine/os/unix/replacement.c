#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/unix/unix.h"

enum { MOST_LINKS = 40, MOST_NAMES_TRIED = 1000, NEW_FILE_MODE = 0666 };

static bool fail_with(int cause) {
    errno = cause;
    return false;
}

/* Puts `name` in place of the last part of `path`. */
static bool rename_last_part(char path[LF_PATH_SIZE], const char *name) {
    size_t kept = name[0] != '/' ? (size_t)(lf_os_last_part(path) - path) : 0;
    if (kept + strlen(name) >= LF_PATH_SIZE) return fail_with(ENAMETOOLONG);
    memcpy(path + kept, name, strlen(name) + 1);
    return true;
}

/* Unlike realpath(), this also follows a link to a file that is not there yet. */
static bool follow_links(char path[LF_PATH_SIZE]) {
    for (int links = 0; links < MOST_LINKS; links++) {
        char link[LF_PATH_SIZE];
        ssize_t length = readlink(path, link, sizeof link - 1);
        if (length < 0) return errno == EINVAL || errno == ENOENT;
        link[length] = '\0';
        if (!rename_last_part(path, link)) return false;
    }
    return fail_with(ELOOP);
}

static bool open_unnamed(lf_replacement *file) {
    char folder[LF_PATH_SIZE];
    memcpy(folder, file->target, sizeof folder);
    if (rename_last_part(folder, ".")) file->fd = lf_unix_open_unnamed(folder, NEW_FILE_MODE);
    return file->fd >= 0;
}

static bool claim_name(lf_replacement *file, const char *name) {
    if (file->fd >= 0) return lf_unix_give_name(file->fd, name);
    file->fd = open(name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
    return file->fd >= 0;
}

/* Gives the new file a fresh name beside the target, and creates it if it is not open yet. */
static bool name_temporary(lf_replacement *file) {
    for (int attempt = 0; attempt < MOST_NAMES_TRIED; attempt++) {
        char name[64];
        char path[LF_PATH_SIZE];
        snprintf(name, sizeof name, ".life-fast.%ld.%d.tmp", (long)getpid(), attempt);
        memcpy(path, file->target, sizeof path);
        if (!rename_last_part(path, name)) return false;
        if (claim_name(file, path)) {
            memcpy(file->temporary, path, sizeof path);
            return true;
        }
        if (errno != EEXIST) return false;
    }
    return false;
}

/* Only root may give a file away, and some file systems have no modes: neither is a failure. */
static void inherit_access(int fd, const struct stat *old) {
    bool has_group =
        fchown(fd, old->st_uid, old->st_gid) == 0 || fchown(fd, (uid_t)-1, old->st_gid) == 0;
    fchmod(fd, old->st_mode & (has_group ? 0777 : 0707));
}

/* Replacing the file that a stream is redirected to would cut that stream off. */
static int standard_stream_of(const struct stat *file) {
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++) {
        struct stat stream;
        if (fstat(fd, &stream) == 0 && stream.st_dev == file->st_dev &&
            stream.st_ino == file->st_ino && (fcntl(fd, F_GETFL) & O_ACCMODE) != O_RDONLY)
            return fd;
    }
    return -1;
}

bool lf_replacement_open(lf_replacement *file, const char *path) {
    *file = (lf_replacement){.fd = -1};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    int stream = strcmp(path, "-") == 0 ? STDOUT_FILENO : exists ? standard_stream_of(&old) : -1;
    if (stream >= 0 || (exists && !S_ISREG(old.st_mode))) {
        file->fd = stream >= 0 ? fcntl(stream, F_DUPFD_CLOEXEC, 0)
                               : open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
        return file->fd >= 0;
    }

    if (path[0] == '\0') return fail_with(ENOENT);
    if (exists && faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) != 0) return false;
    if (!rename_last_part(file->target, path) || !follow_links(file->target)) return false;
    if (!open_unnamed(file) && !name_temporary(file)) return false;
    if (exists) inherit_access(file->fd, &old);
    return true;
}

static bool ensure_name(lf_replacement *file) {
    return file->temporary[0] != '\0' || name_temporary(file);
}

bool lf_replacement_share(lf_replacement *file) {
    char name[256];
    char path[LF_PATH_SIZE];
    snprintf(name, sizeof name, ".%.200s.part", lf_os_last_part(file->target));
    memcpy(path, file->target, sizeof path);
    if (!rename_last_part(path, name) || !ensure_name(file) || rename(file->temporary, path) != 0)
        return false;
    memcpy(file->temporary, path, sizeof path);
    return true;
}

/* A new name lasts only once its folder is on the disk. Some file systems cannot be asked. */
static bool sync_folder(const lf_replacement *file) {
    char path[LF_PATH_SIZE];
    memcpy(path, file->target, sizeof path);
    int folder = rename_last_part(path, ".") ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (folder < 0) return true;
    int cause = lf_unix_sync(folder) || errno == EINVAL ? 0 : errno;
    close(folder);
    return cause == 0 || fail_with(cause);
}

bool lf_replacement_commit(lf_replacement *file) {
    bool in_place = file->target[0] == '\0';
    if (!in_place && file->syncs && !lf_unix_sync(file->fd)) return false;
    if (!in_place && !ensure_name(file)) return false;
    /* A network file system may only now say that the disk is full. */
    int closed = close(file->fd);
    file->fd = -1;
    if (closed != 0 || (!in_place && rename(file->temporary, file->target) != 0)) return false;
    file->temporary[0] = '\0';
    return in_place || !file->syncs || sync_folder(file);
}

void lf_replacement_close(lf_replacement *file) {
    if (file->fd >= 0) close(file->fd);
    if (file->temporary[0]) unlink(file->temporary);
    file->fd = -1;
    file->temporary[0] = '\0';
}
