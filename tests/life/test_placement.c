#include <criterion/criterion.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "life/dense/placement.h"

enum { SIDE = 1 << 15, HUGE_PAGE = 2 << 20 };

static long faults_of_other_threads(void) {
    struct rusage all;
    struct rusage own;
    getrusage(RUSAGE_SELF, &all);
    getrusage(RUSAGE_THREAD, &own);
    return all.ru_minflt - own.ru_minflt;
}

static bool has_last_page(const lf_plane *plane) {
    unsigned char state = 0;
    cr_assert_eq(mincore((char *)plane->block.data + plane->block.size - HUGE_PAGE, 1, &state), 0);
    return state & 1;
}

Test(placement, other_threads_touch_a_grid_that_is_being_filled) {
    lf_budget budget = {UINT64_MAX};
    lf_team team = {2};
    lf_plane plane;
    lf_placement state = {0};
    cr_assert_eq(lf_plane_init(&plane, SIDE, SIDE, &budget, NULL), LF_OK);
    *lf_plane_row(&plane, 0) = 5;
    for (int again = 0; again < 1000; again++)
        lf_place_pages(&state, &plane, 0, 99, &team);
    cr_assert_not(has_last_page(&plane));

    long before = faults_of_other_threads();
    lf_place_pages(&state, &plane, 100, SIDE / 32, &team);
    cr_assert(has_last_page(&plane));
    cr_assert_geq(faults_of_other_threads() - before, (long)(plane.block.size / HUGE_PAGE / 2));
    cr_assert_eq(*lf_plane_row(&plane, 0), 5);
    lf_plane_free(&plane, &budget);
}
