#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/unix/unix.h"

/* macOS refuses a larger read or write, where Linux cuts it short. */
enum { MOST_BYTES_A_CALL = 1 << 30 };

static size_t portion(size_t size) {
    return size < MOST_BYTES_A_CALL ? size : MOST_BYTES_A_CALL;
}

static lf_file_kind kind_of(const struct stat *file) {
    return S_ISREG(file->st_mode)   ? LF_REGULAR_FILE
           : S_ISDIR(file->st_mode) ? LF_FOLDER
                                    : LF_SPECIAL_FILE;
}

static lf_file_facts facts_in(const struct stat *file) {
    return (lf_file_facts){kind_of(file), S_ISREG(file->st_mode) ? (uint64_t)file->st_size : 0,
                           (uint64_t)file->st_dev, file->st_ino};
}

lf_file_facts lf_os_facts(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 ? facts_in(&file) : (lf_file_facts){LF_NO_FILE};
}

lf_file_facts lf_os_facts_of(int fd) {
    struct stat file;
    return fstat(fd, &file) == 0 ? facts_in(&file) : (lf_file_facts){LF_NO_FILE};
}

bool lf_os_full_path(const char *path, char full[LF_PATH_SIZE]) {
    return realpath(path, full) != NULL;
}

const char *lf_os_last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

int lf_os_open(const char *path) {
    return strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                  : open(path, O_RDONLY | O_CLOEXEC);
}

int64_t lf_os_read(int fd, void *to, size_t room) {
    return read(fd, to, portion(room));
}

int64_t lf_os_write(int fd, const void *bytes, size_t size) {
    return write(fd, bytes, portion(size));
}

int64_t lf_os_write_at(int fd, const void *bytes, size_t size, uint64_t offset) {
    return pwrite(fd, bytes, portion(size), (off_t)offset);
}

int64_t lf_os_read_at(int fd, void *to, size_t room, uint64_t offset) {
    return pread(fd, to, portion(room), (off_t)offset);
}

int64_t lf_os_position(int fd) {
    return lseek(fd, 0, SEEK_CUR);
}

bool lf_os_seek(int fd, int64_t offset) {
    return lseek(fd, (off_t)offset, SEEK_SET) >= 0;
}

void lf_os_close(int fd) {
    close(fd);
}

bool lf_os_is_terminal(int fd) {
    return isatty(fd);
}

lf_folder *lf_os_open_folder(const char *path) {
    return (lf_folder *)opendir(path);
}

void lf_os_close_folder(lf_folder *folder) {
    closedir((DIR *)folder);
}

static lf_file_kind kind_of_entry(int folder, const struct dirent *entry) {
    if (entry->d_type == DT_REG) return LF_REGULAR_FILE;
    struct stat file;
    if (entry->d_type == DT_DIR ||
        (fstatat(folder, entry->d_name, &file, AT_SYMLINK_NOFOLLOW) == 0 && S_ISDIR(file.st_mode)))
        return LF_FOLDER;
    if (fstatat(folder, entry->d_name, &file, 0) != 0) return LF_NO_FILE;
    return S_ISREG(file.st_mode) ? LF_REGULAR_FILE : LF_SPECIAL_FILE;
}

const char *lf_os_next_entry(lf_folder *folder, lf_file_kind *kind) {
    errno = 0;
    const struct dirent *entry = readdir((DIR *)folder);
    if (!entry) return NULL;
    *kind = kind_of_entry(dirfd((DIR *)folder), entry);
    return entry->d_name;
}

int lf_os_open_entry(lf_folder *folder, const char *name) {
    return openat(dirfd((DIR *)folder), name, O_RDONLY | O_CLOEXEC);
}
