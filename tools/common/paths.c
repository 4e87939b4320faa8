#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "program.h"

static bool is_same_inode(const struct stat *first, const struct stat *second) {
    return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

/* Finds the folder that a file would be made in, and returns its name there; NULL for none. */
static const char *find_folder(const char *path, struct stat *folder) {
    const char *slash = strrchr(path, '/');
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    return stat(name, folder) != 0 ? NULL : slash ? slash + 1 : path;
}

bool program_would_overwrite(const char *path, const char *other, int stream) {
    if (!path || !other || strcmp(path, "-") == 0) return false;
    struct stat first;
    struct stat second;
    if (stat(path, &first) == 0)
        return (strcmp(other, "-") == 0 ? fstat(stream, &second) : stat(other, &second)) == 0 &&
               S_ISREG(first.st_mode) && is_same_inode(&first, &second);
    const char *first_name = find_folder(path, &first);
    const char *second_name = find_folder(other, &second);
    return first_name && second_name && strcmp(first_name, second_name) == 0 &&
           is_same_inode(&first, &second);
}

const char *program_input_name(const char *path) {
    return strcmp(path, "-") == 0 ? "<stdin>" : path;
}
