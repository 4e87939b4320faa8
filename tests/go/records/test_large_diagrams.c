#include <criterion/criterion.h>

#include "support/diagram_trials.h"
#include "support/random.h"
#include "support/scratch.h"

TestSuite(large_diagrams, .init = enter_scratch_folder, .fini = remove_scratch_folder);

Test(large_diagrams, are_read_by_threads_as_by_one) {
    const lf_kernels *kernels = lf_kernel_find(LF_KERNEL_AUTO)->kernels;
    lf_error failure;
    int odd_ones_read = 0;
    for (uint64_t seed = 0; seed < SEEDS(150); seed++)
        cr_assert(
            diagram_trial(kernels, seed, seed % 5 ? "board.txt" : NULL, &odd_ones_read, &failure),
            "%s", failure.message);
    cr_assert_gt(odd_ones_read, SEEDS(150) / 6);
}
