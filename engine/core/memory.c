#include "core/memory.h"

#include <stdio.h>
#include <string.h>

#include "core/bits.h"
#include "core/error.h"
#include "os/os.h"

/* Large blocks are mapped: they start as zero for free, get huge pages, and grow without a copy. */
static bool is_mapped(size_t size) {
    return size >= LF_HUGE_PAGE;
}

static void *allocate(size_t size) {
    if (is_mapped(size)) return lf_os_map(size);
    void *data = lf_os_allocate(size);
    return data ? memset(data, 0, size) : NULL;
}

static void release(lf_block block) {
    if (is_mapped(block.size))
        lf_os_unmap(block.data, block.size);
    else
        lf_os_free(block.data);
}

/* Page by page, so that the two blocks together take little more than the larger. */
static void move_pages_of(lf_block block, char *to, size_t size) {
    for (size_t done = 0; done < size; done += LF_HUGE_PAGE) {
        size_t piece = size - done < LF_HUGE_PAGE ? size - done : LF_HUGE_PAGE;
        memcpy(to + done, (char *)block.data + done, piece);
        if (piece == LF_HUGE_PAGE) lf_os_discard((char *)block.data + done, piece);
    }
}

static void *reallocate(lf_block block, size_t size) {
    bool stays_mapped = is_mapped(block.size) && is_mapped(size);
    void *data = stays_mapped ? lf_os_remap(block.data, block.size, size) : NULL;
    if (data) return data;
    data = allocate(size);
    if (!data) return NULL;
    move_pages_of(block, data, size < block.size ? size : block.size);
    release(block);
    return data;
}

const char *lf_size_text(double bytes, char text[LF_SIZE_TEXT]) {
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < LF_COUNT(units); unit++)
        bytes /= 1024;
    snprintf(text, LF_SIZE_TEXT, "%.5g %s", bytes, unit == 0 && bytes == 1 ? "byte" : units[unit]);
    return text;
}

lf_status lf_budget_check(const lf_budget *budget, double bytes, const char *purpose,
                          lf_error *error) {
    if (bytes <= (double)lf_budget_left(budget)) return LF_OK;
    char needed[LF_SIZE_TEXT];
    char limit[LF_SIZE_TEXT];
    return LF_FAIL(error, LF_ERROR_MEMORY, "%s needs %s of memory, but the limit is %s", purpose,
                   lf_size_text((double)budget->used + bytes, needed),
                   lf_size_text((double)budget->limit, limit));
}

lf_status lf_block_resize(lf_block *block, double bytes, lf_budget *budget, const char *purpose,
                          lf_error *error) {
    LF_TRY(lf_budget_check(budget, bytes - (double)block->size, purpose, error));
    void *data = bytes < (double)PTRDIFF_MAX ? reallocate(*block, (size_t)bytes) : NULL;
    if (!data) {
        char needed[LF_SIZE_TEXT];
        return LF_FAIL(error, LF_ERROR_MEMORY, "%s needs %s of memory, which the system refused",
                       purpose, lf_size_text(bytes, needed));
    }
    budget->used = budget->used - block->size + (size_t)bytes;
    *block = (lf_block){data, (size_t)bytes};
    return LF_OK;
}

lf_status lf_block_reserve(lf_block *block, double bytes, lf_budget *budget, const char *purpose,
                           lf_error *error) {
    if (bytes <= (double)block->size) return LF_OK;
    lf_block_free(block, budget);
    return lf_block_resize(block, bytes, budget, purpose, error);
}

lf_status lf_block_copy(lf_block *copy, const lf_block *block, lf_budget *budget, lf_error *error) {
    *copy = (lf_block){0};
    if (block->size == 0) return LF_OK;
    LF_TRY(lf_block_resize(copy, (double)block->size, budget, "a copy", error));
    memcpy(copy->data, block->data, block->size);
    return LF_OK;
}

void lf_block_free(lf_block *block, lf_budget *budget) {
    release(*block);
    budget->used -= block->size;
    *block = (lf_block){0};
}
