#include "core/plane.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/error.h"
#include "core/remote.h"

static lf_status make_room(lf_plane *plane, int64_t rows, const char *qualifier, lf_budget *budget,
                           lf_error *error) {
    char purpose[96];
    snprintf(purpose, sizeof purpose, "a grid of %s%" PRId64 "x%" PRId64, qualifier, plane->width,
             rows);
    double bytes = (double)plane->row_words * (double)rows * sizeof(uint64_t);
    return lf_block_resize(&plane->block, bytes, budget, purpose, error);
}

lf_status lf_plane_init(lf_plane *plane, int64_t width, int64_t height, lf_budget *budget,
                        lf_error *error) {
    *plane = (lf_plane){.width = width, .height = height, .row_words = lf_ceil_div(width, 64)};
    lf_status status = height > 0 ? make_room(plane, height, "", budget, error) : LF_OK;
    if (status != LF_OK) *plane = (lf_plane){0};
    return status;
}

void lf_plane_free(lf_plane *plane, lf_budget *budget) {
    if (plane->remote) plane->remote->calls->free(plane);
    lf_block_free(&plane->block, budget);
}

lf_status lf_plane_add_row(lf_plane *plane, int64_t expected_height, lf_budget *budget,
                           lf_error *error) {
    uint64_t row_bytes = (uint64_t)plane->row_words * sizeof(uint64_t);
    if (!plane->remote && plane->block.size < (uint64_t)(plane->height + 1) * row_bytes) {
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

lf_status lf_plane_settle(lf_plane *plane, lf_budget *budget, lf_error *error) {
    if (plane->remote) return plane->remote->calls->settle(plane, error);
    /* If shrinking fails, the larger block serves as well. */
    (void)make_room(plane, plane->height, "", budget, NULL);
    return LF_OK;
}

void lf_plane_block(const lf_plane *plane, int64_t word, int64_t top, uint64_t rows[64]) {
    for (int64_t row = 0; row < 64; row++)
        rows[row] = top + row < plane->height ? lf_plane_row(plane, top + row)[word] : 0;
}

int64_t lf_plane_find(const lf_plane *plane, int64_t from, int64_t y, bool value) {
    const uint64_t *row = lf_plane_row(plane, y);
    uint64_t wanted = ~lf_low_bits(from % 64);
    for (int64_t i = from / 64; i < plane->row_words; i++, wanted = UINT64_MAX) {
        uint64_t found = (value ? row[i] : ~row[i]) & wanted;
        if (found) return lf_min(i * 64 + __builtin_ctzll(found), plane->width);
    }
    return plane->width;
}

bool lf_plane_bounding_box(const lf_plane *plane, lf_box *box) {
    lf_box found = {INT64_MAX, INT64_MAX, -1, -1};
    if (plane->remote) found = plane->remote->calls->totals(plane).box;
    for (int64_t y = 0; !plane->remote && y < plane->height; y++) {
        int64_t first = lf_plane_find(plane, 0, y, true);
        if (first == plane->width) continue;
        const uint64_t *row = lf_plane_row(plane, y);
        int64_t last = plane->row_words - 1;
        while (!row[last])
            last--;
        found.xmin = lf_min(found.xmin, first);
        found.xmax = lf_max(found.xmax, last * 64 + 63 - __builtin_clzll(row[last]));
        found.ymin = lf_min(found.ymin, y);
        found.ymax = y;
    }
    if (found.ymax >= 0) *box = found;
    return found.ymax >= 0;
}
