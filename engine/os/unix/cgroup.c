#include "os/unix/cgroup.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/unix/unix.h"

typedef int64_t limit_reader(const char *folder, bool version2);

bool lf_read_line(const char *path, char *line, int room) {
    FILE *file = fopen(path, "re");
    if (!file) return false;
    bool has_line = fgets(line, room, file);
    fclose(file);
    return has_line;
}

/* The positive number in a file's first or second field; 0 for "max", -1 and a missing file. */
static int64_t read_field(const char *folder, const char *name, bool second) {
    char path[PATH_MAX + 64];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    char line[64];
    const char *field = lf_read_line(path, line, sizeof line) ? line : NULL;
    if (field && second) field = strchr(field, ' ');
    int64_t number = field ? strtoll(field, NULL, 10) : 0;
    return number > 0 ? number : 0;
}

static int64_t memory_in(const char *folder, bool version2) {
    int64_t bytes = read_field(folder, version2 ? "memory.max" : "memory.limit_in_bytes", false);
    return bytes > 0 ? bytes : INT64_MAX;
}

static int64_t cores_in(const char *folder, bool version2) {
    int64_t quota = read_field(folder, version2 ? "cpu.max" : "cpu.cfs_quota_us", false);
    if (quota == 0) return INT64_MAX;
    int64_t period = read_field(folder, version2 ? "cpu.max" : "cpu.cfs_period_us", version2);
    return period > 0 ? (quota - 1) / period + 1 : INT64_MAX;
}

static int64_t tasks_in(const char *folder, bool version2) {
    (void)version2;
    int64_t tasks = read_field(folder, "pids.max", false);
    return tasks > 0 ? tasks : INT64_MAX;
}

static bool lists(char *controllers, const char *wanted) {
    for (char *name; (name = strsep(&controllers, ","));)
        if (strcmp(name, wanted) == 0) return true;
    return false;
}

/* `line` is "id:controllers:/group", where version 2 names no controller. */
static int64_t limit_for_line(char *line, const char *mount, const char *controller,
                              limit_reader *limit_in) {
    strsep(&line, ":");
    char *controllers = strsep(&line, ":");
    char *group = strsep(&line, "\n");
    if (!controllers || !group) return INT64_MAX;
    bool version2 = controllers[0] == '\0';
    if (!version2 && !lists(controllers, controller)) return INT64_MAX;

    int64_t limit = INT64_MAX;
    if (strcmp(group, "/") == 0) group[0] = '\0';
    for (;;) {
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%s/%s%s", mount, version2 ? "" : controller, group);
        limit = lf_least(limit, limit_in(folder, version2));
        char *last_slash = strrchr(group, '/');
        if (!last_slash) return limit;
        *last_slash = '\0';
    }
}

static int64_t tightest_limit(lf_cgroup cgroup, const char *controller, limit_reader *limit_in) {
    FILE *file = fopen(cgroup.membership, "re");
    if (!file) return INT64_MAX;
    int64_t limit = INT64_MAX;
    char line[PATH_MAX];
    while (fgets(line, sizeof line, file))
        limit = lf_least(limit, limit_for_line(line, cgroup.mount, controller, limit_in));
    fclose(file);
    return limit;
}

int64_t lf_cgroup_memory(lf_cgroup cgroup) {
    return tightest_limit(cgroup, "memory", memory_in);
}

int64_t lf_cgroup_cores(lf_cgroup cgroup) {
    return tightest_limit(cgroup, "cpu", cores_in);
}

int64_t lf_cgroup_tasks(lf_cgroup cgroup) {
    return tightest_limit(cgroup, "pids", tasks_in);
}
