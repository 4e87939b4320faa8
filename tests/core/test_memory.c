#include <string.h>

#include "core/memory.h"
#include "support/worlds.h"

Test(memory, resizing_keeps_contents_and_adds_zeros) {
    static const size_t sizes[] = {100, 5000, 3 << 20, 9 << 20, (3 << 20) + 5, 5 << 20, 64};
    lf_budget budget = {.limit = 10 << 20};
    lf_block block = {0};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        size_t old_size = block.size;
        ASSERT_OK(lf_block_resize(&block, (double)sizes[i], &budget, "it", NULL));
        cr_assert_eq(budget.used, sizes[i]);
        cr_assert_eq((uintptr_t)block.data % 64, 0);
        size_t wrong = 0;
        for (size_t at = 0; at < block.size; at++)
            wrong += ((char *)block.data)[at] != (at < old_size ? 7 : 0);
        cr_assert_eq(wrong, 0, "after resizing to %zu", sizes[i]);
        memset(block.data, 7, block.size);
    }
    lf_block_free(&block, &budget);
    cr_assert_eq(budget.used, 0);
}

Test(memory, a_refusal_says_what_is_needed_in_all) {
    lf_budget budget = {.limit = 1 << 20, .used = 512 << 10};
    lf_block block = {0};
    lf_error error;
    cr_assert_eq(lf_block_resize(&block, 1 << 20, &budget, "the job", &error), LF_ERROR_MEMORY);
    cr_assert_str_eq(error.message, "the job needs 1.5 MiB of memory, but the limit is 1 MiB");
    cr_assert_null(block.data);
    cr_assert_eq(budget.used, 512 << 10);
}
