#include <criterion/criterion.h>
#include <lifefast/common.h>
#include <stdio.h>

Test(version, the_header_agrees_with_the_build) {
    char start[32];
    int length = snprintf(start, sizeof start, "%d.%d.", LF_VERSION_MAJOR, LF_VERSION_MINOR);
    cr_assert_arr_eq(lf_version(), start, (size_t)length);
}
