#include <criterion/criterion.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/bits.h"
#include "core/machine.h"
#include "core/team.h"

enum { TASKS = 100 };

static void note_thread(void *context, int64_t index, int thread) {
    ((int *)context)[index] += 1 + thread * 10;
}

Test(team, runs_each_task_once_on_the_threads_given) {
    int notes[TASKS] = {0};
    lf_team_run(&(lf_team){.most = 3}, 3, TASKS, note_thread, notes);
    cr_assert_eq(notes[lf_part_start(TASKS, 3, 2)], 21);
    for (int i = 0; i < TASKS; i++)
        cr_assert(notes[i] == 1 || notes[i] == 11 || notes[i] == 21, "task %d", i);
}

Test(team, works_alone_after_losing_time) {
    lf_team team = {.most = 3};
    lf_team_account(&team, 1e9, 1e9 + 0.01, 0.0001);
    cr_assert_eq(lf_team_size(&team), 1);
    int notes[TASKS] = {0};
    lf_team_run(&team, 3, TASKS, note_thread, notes);
    for (int i = 0; i < TASKS; i++)
        cr_assert_eq(notes[i], 1);
}

Test(team, forgives_a_hiccup_after_gains) {
    lf_team team = {.most = 3};
    lf_team_account(&team, 0, 1, 2);
    lf_team_account(&team, 1, 1.01, 0.0001);
    cr_assert_eq(team.alone_until, 0);
    lf_team_account(&team, 2, 2.05, 0.0001);
    cr_assert_gt(team.alone_until, 2.05);
    cr_assert_eq(lf_team_size(&team), 3);
}

Test(team, stays_alone_longer_after_each_loss_in_a_row) {
    lf_team team = {.most = 3};
    lf_team_account(&team, 0, 0.01, 0);
    cr_assert_float_eq(team.alone_until, 0.02, 1e-9);
    lf_team_account(&team, 1, 1.01, 0);
    cr_assert_float_eq(team.alone_until, 1.05, 1e-9);
    lf_team_account(&team, 2, 2, 1);
    cr_assert_eq(team.losses, 0);
}

Test(team, a_child_forked_after_threads_ran_does_not_hang) {
    int notes[TASKS] = {0};
    lf_team_run(&(lf_team){.most = 2}, 2, TASKS, note_thread, notes);
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        notes[TASKS / 2] = 0;
        lf_team_run(&(lf_team){.most = 2}, 2, TASKS, note_thread, notes);
        _exit(notes[TASKS / 2]);
    }
    int status = 0;
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_assert(WIFEXITED(status) && WEXITSTATUS(status) == 1);
}

/* The limit leaves room for a sanitizer's own mappings. */
Test(team, sees_whether_the_stacks_that_were_asked_for_fit) {
    cr_assert_eq(setrlimit(RLIMIT_AS, &(struct rlimit){UINT64_C(1) << 45, UINT64_C(1) << 45}), 0);
    setenv("OMP_STACKSIZE", "16000", 1);
    cr_assert(lf_os_has_room_for_threads(2));
    setenv("OMP_STACKSIZE", "16000 G", 1);
    cr_assert_not(lf_os_has_room_for_threads(2));
    setenv("OMP_STACKSIZE", "16T", 1);
    cr_assert_not(lf_os_has_room_for_threads(2));
}

Test(team, processes_share_the_memory_but_not_a_resource_limit) {
    uint64_t all = lf_machine_memory(1);
    cr_assert_eq(lf_machine_memory(4), all / 4);
    struct rlimit old;
    cr_assert_eq(getrlimit(RLIMIT_DATA, &old), 0);
    cr_assert_eq(setrlimit(RLIMIT_DATA, &(struct rlimit){all / 8, old.rlim_max}), 0);
    uint64_t share = lf_machine_memory(4);
    setrlimit(RLIMIT_DATA, &old);
    cr_assert_eq(share, all / 8);
}

Test(team, sees_a_limit_on_processes) {
    pid_t child = fork();
    if (child == 0) {
        enum { NOBODY = 65534 };
        /* The limit does not bind root. */
        if (geteuid() == 0 && setuid(NOBODY) != 0) _exit(2);
        bool had_room = lf_os_has_room_for_threads(2);
        setrlimit(RLIMIT_NPROC, &(struct rlimit){1, 1});
        _exit(had_room && !lf_os_has_room_for_threads(2) ? 0 : 1);
    }
    int status = 0;
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_assert_eq(status, 0);
}
