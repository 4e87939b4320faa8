#include <stdio.h>
#include <string.h>

#include "program.h"

/* The folder that a file would be made in. */
static lf_file_facts folder_of(const char *path) {
    char name[LF_PATH_SIZE];
    snprintf(name, sizeof name, "%.*s.", (int)(lf_os_last_part(path) - path), path);
    return lf_os_facts(name);
}

bool program_would_overwrite(const char *path, const char *other, int stream) {
    if (!path || !other || strcmp(path, "-") == 0) return false;
    lf_file_facts old = lf_os_facts(path);
    if (old.kind == LF_NO_FILE)
        return lf_os_is_same_name(lf_os_last_part(path), lf_os_last_part(other)) &&
               lf_is_same_file(folder_of(path), folder_of(other));
    return old.kind == LF_REGULAR_FILE &&
           lf_is_same_file(old,
                           strcmp(other, "-") == 0 ? lf_os_facts_of(stream) : lf_os_facts(other));
}

const char *program_input_name(const char *path) {
    return strcmp(path, "-") == 0 ? "<stdin>" : path;
}
