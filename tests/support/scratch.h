/* Files for a test to work with. Anything unexpected fails the test. */
#ifndef TESTS_SCRATCH_H
#define TESTS_SCRATCH_H

/* For a suite's .init and .fini: each test runs in an empty folder of its own. */
void enter_scratch_folder(void);
void remove_scratch_folder(void);

void write_file(const char *path, const char *text);

/* Static storage, which the next call overwrites. */
const char *file_text(const char *path);

int count_files(const char *path);

#endif
