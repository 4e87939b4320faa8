/* A grid that grows as a reader finds its rows. */
#ifndef LF_DRAWN_ROWS_H
#define LF_DRAWN_ROWS_H

#include <inttypes.h>

#include "core/plane.h"
#include "io/reader.h"

typedef struct lf_rows {
    /* Makes row number `height`, empty, in each of one or two bit planes, and gives its words.
     * `expected_height` is a guess, or 0. */
    lf_status (*add)(const struct lf_rows *rows, int64_t expected_height, uint64_t *words[2],
                     lf_error *error);
    void *target;
    lf_plane *planes; /* the two that `add` grows, if threads may fill them too; else NULL */
    int64_t width, height;
} lf_rows;

/* `row_bytes` is about how much of the input each row takes, or 0 if unknown. */
static inline lf_status lf_add_row(lf_reader *reader, lf_rows *rows, int64_t row_bytes,
                                   uint64_t *words[2]) {
    int64_t left = lf_reader_left(reader);
    int64_t expected =
        left > 0 && row_bytes > 0 ? rows->height + 1 + lf_ceil_div(left, row_bytes) : 0;
    lf_error cause;
    LF_TRY(lf_reader_check(reader, rows->add(rows, expected, words, &cause), &cause));
    rows->height++;
    return LF_OK;
}

static inline lf_status lf_fail_ragged(lf_reader *reader, lf_place place, int64_t cells,
                                       int64_t width) {
    return lf_reader_fail(reader, place,
                          "this row has %" PRId64 " cell%s, but the first row has %" PRId64, cells,
                          cells == 1 ? "" : "s", width);
}

#endif
