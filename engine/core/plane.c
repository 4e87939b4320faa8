#include "core/plane.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/error.h"

static lf_status make_room(lf_plane *plane, int64_t rows, const char *qualifier, lf_budget *budget,
                           lf_error *error) {
    double bytes = (double)lf_plane_pitch(plane) * (double)rows * sizeof(uint64_t);
    char purpose[96] = "a grid";
    /* Spelling the size would cost more than making a small grid. */
    if (bytes > 4096 || bytes > (double)lf_budget_left(budget))
        snprintf(purpose, sizeof purpose, "a grid of %s%" PRId64 "x%" PRId64, qualifier,
                 plane->width, rows);
    return lf_block_resize(&plane->block, bytes, budget, purpose, error);
}

lf_status lf_plane_init(lf_plane *plane, int64_t width, int64_t height, lf_budget *budget,
                        lf_error *error) {
    return lf_plane_init_deep(plane, width, height, 1, budget, error);
}

lf_status lf_plane_init_deep(lf_plane *plane, int64_t width, int64_t height, int bits,
                             lf_budget *budget, lf_error *error) {
    *plane = (lf_plane){{0}, width, height, lf_ceil_div(width, 64), bits - 1};
    lf_status status = height > 0 ? make_room(plane, height, "", budget, error) : LF_OK;
    if (status != LF_OK) *plane = (lf_plane){0};
    return status;
}

void lf_plane_free(lf_plane *plane, lf_budget *budget) {
    lf_block_free(&plane->block, budget);
}

lf_status lf_plane_add_row(lf_plane *plane, int64_t expected_height, lf_budget *budget,
                           lf_error *error) {
    uint64_t row_bytes = (uint64_t)lf_plane_pitch(plane) * sizeof(uint64_t);
    if (plane->block.size < (uint64_t)(plane->height + 1) * row_bytes) {
        int64_t least = plane->height + 1;
        int64_t wanted = lf_max(expected_height, least + plane->height / 2);
        int64_t affordable = plane->height + (int64_t)(lf_budget_left(budget) / row_bytes);
        if (affordable >= least)
            LF_TRY(make_room(plane, lf_min(wanted, affordable), "about ", budget, error));
        else if (expected_height >= least)
            LF_TRY(make_room(plane, expected_height, "about ", budget, error));
        else
            LF_TRY(make_room(plane, least, "at least ", budget, error));
    }
    plane->height++;
    return LF_OK;
}

void lf_plane_settle(lf_plane *plane, lf_budget *budget) {
    if (plane->block.size == (size_t)(lf_plane_pitch(plane) * plane->height) * sizeof(uint64_t))
        return;
    /* If shrinking fails, the larger block serves as well. */
    (void)make_room(plane, plane->height, "", budget, NULL);
}

uint64_t lf_wrapped_word(const uint64_t *row, int64_t width, int64_t x) {
    x += x < 0 ? width : x >= width ? -width : 0;
    if (x < 0 || x >= width) x = lf_modulo(x, width);
    uint64_t word = 0;
    for (int64_t filled = 0; filled < lf_min(width, 64);) {
        word |= row[x / 64] >> (x % 64) << filled;
        int64_t taken = lf_min(64 - x % 64, width - x);
        filled += taken;
        x = x + taken == width ? 0 : x + taken;
    }
    for (int64_t period = width; period < 64; period *= 2)
        word |= word << period;
    return word;
}
