/* An array that grows, within a budget. */
#ifndef LF_CORE_LIST_H
#define LF_CORE_LIST_H

#include <string.h>

#include "core/memory.h"

/* All zero is an empty list. */
typedef struct lf_list {
    lf_block block;
    size_t count;
} lf_list;

#define LF_LIST_ITEMS(type, list) ((type *)(list)->block.data)

/* Makes room for `more` items after the present ones. */
static inline lf_status lf_list_reserve(lf_list *list, size_t more, size_t item_size,
                                        lf_budget *budget, const char *purpose, lf_error *error) {
    size_t needed = (list->count + more) * item_size;
    if (__builtin_expect(needed <= list->block.size, 1)) return LF_OK;
    return lf_block_resize(&list->block, 2 * (double)needed, budget, purpose, error);
}

/* For a list of bytes. */
static inline lf_status lf_list_append(lf_list *list, const void *bytes, size_t size,
                                       lf_budget *budget, const char *purpose, lf_error *error) {
    lf_status status = lf_list_reserve(list, size, 1, budget, purpose, error);
    if (status != LF_OK || size == 0) return status;
    memcpy(LF_LIST_ITEMS(char, list) + list->count, bytes, size);
    list->count += size;
    return LF_OK;
}

/* Overwrites *copy without freeing it. The copy has no room to spare. */
static inline lf_status lf_list_copy(lf_list *copy, const lf_list *list, size_t item_size,
                                     lf_budget *budget, lf_error *error) {
    lf_block used = {list->block.data, list->count * item_size};
    lf_status status = lf_block_copy(&copy->block, &used, budget, error);
    copy->count = status == LF_OK ? list->count : 0;
    return status;
}

static inline void lf_list_free(lf_list *list, lf_budget *budget) {
    lf_block_free(&list->block, budget);
    list->count = 0;
}

#endif
