#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/worlds.h"

TestSuite(output, .init = enter_scratch_folder, .fini = remove_scratch_folder);

static lf_output *open_and_write(const char *path, const char *text) {
    lf_output *output = NULL;
    ASSERT_OK(lf_output_open(&output, path, NULL, NULL));
    ASSERT_OK(lf_output_write(output, text, strlen(text), NULL));
    ASSERT_OK(lf_output_flush(output, NULL));
    return output;
}

static void replace(const char *path, const char *text) {
    lf_output *output = open_and_write(path, text);
    ASSERT_OK(lf_output_commit(output, NULL));
    lf_output_free(output);
}

Test(output, nothing_changes_without_a_commit) {
    write_file("out", "old");
    lf_output *output = open_and_write("out", "new");
    cr_assert_str_eq(file_text("out"), "old");
    lf_output_free(output);
    cr_assert_str_eq(file_text("out"), "old");
    cr_assert_eq(count_files("."), 1);
}

Test(output, a_replaced_file_keeps_its_mode) {
    write_file("out", "old");
    chmod("out", 0640);
    replace("out", "new");
    struct stat file;
    cr_assert_eq(stat("out", &file), 0);
    cr_assert_eq(file.st_mode & 0777, 0640);
    cr_assert_str_eq(file_text("out"), "new");
    cr_assert_eq(count_files("."), 1);
}

Test(output, links_are_followed_even_to_a_missing_file) {
    mkdir("folder", 0777);
    cr_assert_eq(symlink("folder/second", "first") | symlink("../real", "folder/second"), 0);
    replace("first", "one");
    cr_assert_str_eq(file_text("real"), "one");
    replace("first", "two");
    cr_assert_str_eq(file_text("real"), "two");

    lf_output *output = NULL;
    cr_assert_eq(symlink("loop", "loop"), 0);
    cr_assert_eq(lf_output_open(&output, "loop", NULL, NULL), LF_ERROR_IO);
}

Test(output, a_write_that_fails_part_way_leaves_the_old_file) {
    write_file("out", "old");
    lf_world *world = random_world(1000, 1000, 1, NULL);
    signal(SIGXFSZ, SIG_IGN);
    struct rlimit old;
    getrlimit(RLIMIT_FSIZE, &old);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){300000, old.rlim_max});
    lf_error error;
    lf_status status = lf_world_save(world, "out", LF_FORMAT_AUTO, &error);
    setrlimit(RLIMIT_FSIZE, &old);

    cr_assert_eq(status, LF_ERROR_IO);
    cr_assert_str_eq(error.message, "out: cannot write: File too large");
    cr_assert_str_eq(file_text("out"), "old");
    cr_assert_eq(count_files("."), 1);
    lf_world_free(world);
}

static lf_status refuse(void *status, const void *bytes, size_t size) {
    (void)bytes, (void)size;
    return *(lf_status *)status;
}

Test(output, a_sink_says_how_it_failed) {
    for (lf_status status = LF_ERROR_IO; status <= LF_ERROR_MEMORY; status++) {
        lf_output *output = NULL;
        lf_error error;
        cr_assert_eq(lf_output_open_sink(&output, refuse, &status, NULL, NULL), LF_OK);
        lf_output_write(output, "x", 1, NULL);
        cr_assert_eq(lf_output_commit(output, &error), status);
        cr_assert_eq(strstr(error.message, "memory") != NULL, status == LF_ERROR_MEMORY);
        lf_output_free(output);
    }
}
