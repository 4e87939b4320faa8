#include "core/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/bits.h"
#include "core/error.h"

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

/* Large blocks are mapped: they start as zero for free, get huge pages, and grow without a copy. */
static bool is_mapped(size_t size) {
    return size >= HUGE_PAGE;
}

static size_t round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}

static void *map_on_huge_pages(size_t size) {
    size = round_up(size, (size_t)sysconf(_SC_PAGESIZE));
    char *mapping =
        mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) return NULL;
    size_t skipped = -(uintptr_t)mapping % HUGE_PAGE;
    if (skipped) munmap(mapping, skipped);
    munmap(mapping + skipped + size, HUGE_PAGE - skipped);
#ifdef MADV_HUGEPAGE
    madvise(mapping + skipped, size, MADV_HUGEPAGE);
#endif
    return mapping + skipped;
}

static void *allocate(size_t size) {
    if (is_mapped(size)) return map_on_huge_pages(size);
    void *data = NULL;
    return posix_memalign(&data, CACHE_LINE, size) == 0 ? memset(data, 0, size) : NULL;
}

static void release(lf_block block) {
    if (is_mapped(block.size))
        munmap(block.data, block.size);
    else
        free(block.data);
}

static void *reallocate(lf_block block, size_t size) {
#ifdef MREMAP_MAYMOVE
    if (is_mapped(block.size) && is_mapped(size)) {
        char *moved = mremap(block.data, block.size, size, MREMAP_MAYMOVE);
        if (moved == MAP_FAILED) return NULL;
        /* The rest of the last page stays mapped, and must be zero if the block grows again. */
        if (size < block.size)
            memset(moved + size, 0, round_up(size, (size_t)sysconf(_SC_PAGESIZE)) - size);
        return moved;
    }
#endif
    void *data = allocate(size);
    if (!data) return NULL;
    if (block.data) memcpy(data, block.data, size < block.size ? size : block.size);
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
