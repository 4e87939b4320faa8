/* Rectangles of a world as a byte a cell. */
#include <inttypes.h>

#include "kernels/bytes.h"
#include "life/cells.h"

enum { CELLS_BETWEEN_REPORTS = 1 << 26 };

typedef struct byte_window {
    lf_box box;
    uint8_t *cells;
} byte_window;

static lf_status check_window(lf_box window, lf_error *error) {
    if (!lf_box_is_empty(window) && lf_box_is_in_range(window, 0) &&
        (uint64_t)window.xmax - (uint64_t)window.xmin < INT64_MAX)
        return LF_OK;
    return LF_FAIL(error, LF_ERROR_ARGUMENT,
                   "a window must hold a cell, and lie within -2^62 to 2^62");
}

/* The part of a window's row from `x` to the end of its word. */
static int64_t piece_at(lf_box window, int64_t x) {
    return lf_min(x | 63, window.xmax) - x + 1;
}

static int64_t offset_of(lf_box window, int64_t x, int64_t y) {
    return (y - window.ymin) * lf_box_width(window) + (x - window.xmin);
}

static void add_plane(uint8_t *cells, uint64_t word, int plane, int64_t count) {
    uint8_t bits[64];
    lf_bits_to_bytes(bits, word, 0, 64);
    for (int64_t i = 0; i < count; i++)
        cells[i] |= (uint8_t)(bits[i] << plane);
}

static lf_status spread_patch(void *context, const lf_patch *patch, lf_error *error) {
    (void)error;
    const byte_window *window = context;
    lf_box both = lf_box_overlap(window->box, patch->box);
    for (int64_t y = both.ymin; y <= both.ymax; y++) {
        const uint64_t *row = lf_patch_row(patch, y);
        uint8_t *cells = window->cells + offset_of(window->box, both.xmin, y);
        for (int64_t x = both.xmin, count; x <= both.xmax; x += count, cells += count) {
            count = piece_at(both, x);
            const uint64_t *word = &row[(x - patch->box.xmin) >> 6];
            lf_bits_to_bytes(cells, *word >> (x & 63), 0, count);
            for (int plane = 1; plane <= patch->upper_planes; plane++)
                add_plane(cells, word[plane * patch->plane_words] >> (x & 63), plane, count);
        }
    }
    return LF_OK;
}

lf_status lf_world_read_window(const lf_world *world, lf_box window, uint8_t *cells,
                               lf_error *error) {
    LF_TRY(check_window(window, error));
    const lf_store *store = lf_world_store(world);
    int64_t rows = lf_max(CELLS_BETWEEN_REPORTS / lf_box_width(window), 64);
    for (lf_box band = window; band.ymin <= window.ymax; band.ymin += rows) {
        band.ymax = lf_min(band.ymin + rows - 1, window.ymax);
        int64_t done = offset_of(window, window.xmin, band.ymin);
        if (done > 0)
            LF_TRY(lf_report_progress(&store->job->settings, LF_ACTIVITY_WRITING, (uint64_t)done,
                                      (uint64_t)offset_of(window, window.xmax, window.ymax) + 1,
                                      error));
        if (!store->type->grid || !lf_box_holds(lf_extent_of(lf_world_topology(world)), band))
            memset(cells + done, 0, (size_t)(lf_box_width(band) * lf_box_height(band)));
        LF_TRY(store->type->read(store, band, spread_patch, &(byte_window){band, cells + done},
                                 error));
    }
    return LF_OK;
}

/* The cells have been checked. */
static uint64_t with_piece(const lf_kernels *kernels, uint64_t word, int64_t x,
                           const uint8_t *cells, int64_t count) {
    uint64_t bits = 0;
    lf_pack_bytes(kernels, &bits, NULL, cells, count);
    return (word & ~(lf_low_bits(count) << (x & 63))) | bits << (x & 63);
}

static void write_rows(lf_world *world, lf_box window, const uint8_t *cells) {
    const lf_kernels *kernels = lf_world_job(world)->kernels;
    for (int64_t y = window.ymin; y <= window.ymax; y++) {
        uint64_t *row = lf_world_edit_row(world, y);
        for (int64_t x = window.xmin, count; x <= window.xmax; x += count, cells += count) {
            count = x & 63 ? 0 : (window.xmax + 1 - x) / 64 * 64;
            if (count > 0) {
                lf_pack_bytes(kernels, row + (x >> 6), NULL, cells, count);
            } else {
                count = piece_at(window, x);
                row[x >> 6] = with_piece(kernels, row[x >> 6], x, cells, count);
            }
        }
    }
}

/* Up to 64 cells, into planes that lie 64 words apart. */
static void pack_states(const lf_store *store, uint64_t *word, const uint8_t *cells,
                        int64_t count) {
    for (ptrdiff_t plane = 0; plane < store->planes; plane++) {
        uint8_t bits[64] = {0};
        for (int64_t i = 0; i < count; i++)
            bits[i] = cells[i] >> plane & 1;
        lf_pack_bytes(store->job->kernels, word + plane * 64, NULL, bits, 64);
    }
}

static lf_status write_blocks(lf_store *store, lf_box window, const uint8_t *cells,
                              lf_error *error) {
    lf_box places = lf_blocks_of(window, LF_BLOCK_DY);
    for (int64_t y = places.ymin; y <= places.ymax; y++) {
        for (int64_t x = places.xmin; x <= places.xmax; x++) {
            uint64_t rows[LF_MOST_BLOCK_WORDS];
            lf_box part = lf_box_overlap(window, lf_cells_of((lf_box){x, y, x, y}, LF_BLOCK_DY));
            for (int64_t i = 0; i < lf_box_height(part); i++)
                pack_states(store, &rows[i], cells + offset_of(window, part.xmin, part.ymin + i),
                            lf_box_width(part));
            LF_TRY(store->type->write(store, &(lf_patch){part, rows, 1, store->planes - 1, 64},
                                      LF_MERGE_REPLACE, error));
        }
    }
    return LF_OK;
}

lf_status lf_world_write_window(lf_world *world, lf_box window, const uint8_t *cells,
                                lf_error *error) {
    LF_TRY(check_window(window, error));
    if (!lf_box_holds(lf_extent_of(lf_world_topology(world)), window))
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "the window must lie inside the grid");
    int64_t width = lf_box_width(window);
    int64_t count = width * lf_box_height(window);
    int last = lf_world_states(world) - 1;
    int64_t bad = lf_find_byte_over(cells, count, (uint8_t)last);
    if (bad < count)
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "row %" PRId64 ", column %" PRId64 ": expected 0 %s %d, found %d",
                       bad / width, bad % width, last > 1 ? "to" : "or", last, cells[bad]);
    lf_store *store = lf_world_store(world);
    if (!store->type->grid || store->planes > 1)
        return lf_store_finish(store, write_blocks(store, window, cells, error), error);
    write_rows(world, window, cells);
    return LF_OK;
}
