/* A container's limits, from Linux control groups of either version. */
#ifndef LF_OS_UNIX_CGROUP_H
#define LF_OS_UNIX_CGROUP_H

#include <stdbool.h>
#include <stdint.h>

typedef struct lf_cgroup {
    const char *membership; /* the file that names the process's groups */
    const char *mount;
} lf_cgroup;

#define LF_THIS_CGROUP ((lf_cgroup){"/proc/self/cgroup", "/sys/fs/cgroup"})

/* Each gives the tightest limit on the group or its ancestors, and INT64_MAX if there is none. */
int64_t lf_cgroup_memory(lf_cgroup cgroup);
int64_t lf_cgroup_cores(lf_cgroup cgroup);
int64_t lf_cgroup_tasks(lf_cgroup cgroup);

/* The first line of one of the files in which Linux describes itself. */
bool lf_read_line(const char *path, char *line, int room);

#endif
