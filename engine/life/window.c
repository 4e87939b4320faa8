/* Rectangles of a world as a byte a cell. */
#include <inttypes.h>

#include "core/settings.h"
#include "kernels/bytes.h"
#include "life/world.h"

enum { CELLS_BETWEEN_REPORTS = 1 << 26 };

static lf_status check_window(lf_box window, lf_error *error) {
    if (lf_is_in_range(window.xmin, window.ymin) && lf_is_in_range(window.xmax, window.ymax) &&
        window.xmin <= window.xmax && window.ymin <= window.ymax &&
        (uint64_t)window.xmax - (uint64_t)window.xmin < INT64_MAX)
        return LF_OK;
    return LF_FAIL(error, LF_ERROR_ARGUMENT,
                   "a window must hold a cell, and lie within -2^62 to 2^62");
}

static bool is_in_grid(const lf_world *world, lf_box window) {
    return lf_plane_contains(&world->plane, window.xmin, window.ymin) &&
           lf_plane_contains(&world->plane, window.xmax, window.ymax);
}

/* The part of a window's row from `x` to the end of its word. */
static int64_t piece_at(lf_box window, int64_t x) {
    return lf_min(x | 63, window.xmax) - x + 1;
}

/* The part of a window that lies in one block. Start it at the window's top left, with no size. */
typedef struct block_part {
    int64_t x, y, width, height;
    uint64_t block[64];
    uint64_t *rows; /* its own, in `block` */
} block_part;

/* Moves on in reading order, and fetches the block. False at the end. */
static bool next_part(const lf_world *world, lf_box window, block_part *part) {
    part->x += part->width;
    if (part->x > window.xmax) {
        part->x = window.xmin;
        part->y += part->height;
    }
    if (part->y > window.ymax) return false;
    int64_t first = lf_world_fetch_block(world, part->x, part->y, part->block);
    part->rows = part->block + first;
    part->width = piece_at(window, part->x);
    part->height = lf_min(64 - first, window.ymax - part->y + 1);
    return true;
}

static int64_t offset_of(lf_box window, int64_t x, int64_t y) {
    return (y - window.ymin) * (window.xmax - window.xmin + 1) + (x - window.xmin);
}

static void read_rows(const lf_plane *plane, lf_box window, uint8_t *cells) {
    for (int64_t y = window.ymin; y <= window.ymax; y++) {
        const uint64_t *row = lf_plane_row(plane, y);
        for (int64_t x = window.xmin, count; x <= window.xmax; x += count, cells += count) {
            count = piece_at(window, x);
            lf_bits_to_bytes(cells, row[x >> 6] >> (x & 63), 0, count);
        }
    }
}

static void read_blocks(const lf_world *world, lf_box window, uint8_t *cells) {
    for (block_part part = {window.xmin, window.ymin}; next_part(world, window, &part);)
        for (int64_t i = 0; i < part.height; i++)
            lf_bits_to_bytes(cells + offset_of(window, part.x, part.y + i),
                             part.rows[i] >> (part.x & 63), 0, part.width);
}

lf_status lf_world_read_window(const lf_world *world, lf_box window, uint8_t *cells,
                               lf_error *error) {
    LF_TRY(check_window(window, error));
    int64_t rows = lf_max(CELLS_BETWEEN_REPORTS / (window.xmax - window.xmin + 1), 64);
    for (lf_box band = window; band.ymin <= window.ymax; band.ymin += rows) {
        band.ymax = lf_min(band.ymin + rows - 1, window.ymax);
        int64_t done = offset_of(window, window.xmin, band.ymin);
        if (done > 0)
            LF_TRY(lf_report_progress(&world->job.settings, LF_ACTIVITY_WRITING, (uint64_t)done,
                                      (uint64_t)offset_of(window, window.xmax, window.ymax) + 1,
                                      error));
        if (is_in_grid(world, band))
            read_rows(&world->plane, band, cells + done);
        else
            read_blocks(world, band, cells + done);
    }
    return LF_OK;
}

/* The cells have been checked. */
static uint64_t with_piece(const lf_world *world, uint64_t word, int64_t x, const uint8_t *cells,
                           int64_t count) {
    uint64_t bits = 0;
    lf_pack_bytes(world->job.kernels, &bits, NULL, cells, count);
    return (word & ~(lf_low_bits(count) << (x & 63))) | bits << (x & 63);
}

static void write_rows(lf_world *world, lf_box window, const uint8_t *cells) {
    for (int64_t y = window.ymin; y <= window.ymax; y++) {
        uint64_t *row = lf_plane_row(&world->plane, y);
        for (int64_t x = window.xmin, count; x <= window.xmax; x += count, cells += count) {
            count = x & 63 ? 0 : (window.xmax + 1 - x) / 64 * 64;
            if (count > 0) {
                lf_pack_bytes(world->job.kernels, row + (x >> 6), NULL, cells, count);
            } else {
                count = piece_at(window, x);
                row[x >> 6] = with_piece(world, row[x >> 6], x, cells, count);
            }
        }
    }
}

static lf_status write_blocks(lf_world *world, lf_box window, const uint8_t *cells,
                              lf_error *error) {
    for (block_part part = {window.xmin, window.ymin}; next_part(world, window, &part);) {
        for (int64_t i = 0; i < part.height; i++)
            part.rows[i] = with_piece(world, part.rows[i], part.x,
                                      cells + offset_of(window, part.x, part.y + i), part.width);
        LF_TRY(lf_world_put_block(world, part.x, part.y, part.block, error));
    }
    return LF_OK;
}

lf_status lf_world_write_window(lf_world *world, lf_box window, const uint8_t *cells,
                                lf_error *error) {
    LF_TRY(check_window(window, error));
    bool is_infinite = world->edges == LF_EDGES_INFINITE;
    if (!is_infinite && !is_in_grid(world, window))
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "the window must lie inside the grid");
    int64_t width = window.xmax - window.xmin + 1;
    int64_t count = width * (window.ymax - window.ymin + 1);
    int64_t bad = lf_find_byte_over(cells, count, 1);
    if (bad < count)
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "row %" PRId64 ", column %" PRId64 ": expected 0 or 1, found %d",
                       bad / width, bad % width, cells[bad]);
    if (is_infinite)
        return lf_world_end_puts(world, write_blocks(world, window, cells, error), error);
    write_rows(world, window, cells);
    return LF_OK;
}
