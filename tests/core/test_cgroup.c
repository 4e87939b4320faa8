#include <criterion/criterion.h>
#include <sys/stat.h>

#include "os/unix/cgroup.h"
#include "support/scratch.h"

TestSuite(cgroup, .init = enter_scratch_folder, .fini = remove_scratch_folder);

static const lf_cgroup here = {"membership", "."};

Test(cgroup, version_2_takes_the_tightest_ancestor) {
    mkdir("outer", 0777);
    mkdir("outer/inner", 0777);
    write_file("membership", "0::/outer/inner\n");
    write_file("outer/memory.max", "1000000\n");
    write_file("outer/inner/memory.max", "max\n");
    write_file("outer/cpu.max", "max 100000\n");
    write_file("outer/inner/cpu.max", "250000 100000\n");
    write_file("outer/pids.max", "40\n");
    cr_assert_eq(lf_cgroup_tasks(here), 40);
    cr_assert_eq(lf_cgroup_memory(here), 1000000);
    cr_assert_eq(lf_cgroup_cores(here), 3);
}

Test(cgroup, version_1_in_a_container_that_hides_its_path) {
    mkdir("memory", 0777);
    mkdir("cpu", 0777);
    write_file("membership", "5:cpuset:/\n4:memory:/docker/abc\n3:cpuacct,cpu:/docker/abc\n");
    write_file("memory/memory.limit_in_bytes", "536870912\n");
    write_file("cpu/cpu.cfs_quota_us", "200000\n");
    write_file("cpu/cpu.cfs_period_us", "100000\n");
    cr_assert_eq(lf_cgroup_memory(here), 536870912);
    cr_assert_eq(lf_cgroup_cores(here), 2);
    write_file("cpu/cpu.cfs_quota_us", "-1\n");
    cr_assert_eq(lf_cgroup_cores(here), INT64_MAX);
}

Test(cgroup, no_groups_is_no_limit) {
    cr_assert_eq(lf_cgroup_memory(here), INT64_MAX);
}
