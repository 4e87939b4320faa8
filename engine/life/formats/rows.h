/* Growing a plane as a reader finds its rows. */
#ifndef LF_LIFE_FORMATS_ROWS_H
#define LF_LIFE_FORMATS_ROWS_H

#include <inttypes.h>

#include "core/plane.h"
#include "io/reader.h"

/* Appends an empty row. `row_bytes` is about how much of the input each takes, or 0 if unknown. */
static inline lf_status lf_add_row(lf_reader *reader, lf_plane *plane, int64_t row_bytes) {
    int64_t left = lf_reader_left(reader);
    int64_t expected =
        left > 0 && row_bytes > 0 ? plane->height + 1 + lf_ceil_div(left, row_bytes) : 0;
    lf_error cause;
    lf_status status = lf_plane_add_row(plane, expected, &reader->job->budget, &cause);
    return lf_reader_check(reader, status, &cause);
}

/* With a height of 0, rows come from lf_add_row() until lf_settle_rows(). */
static inline lf_status lf_start_rows(lf_reader *reader, lf_plane *plane, int64_t width,
                                      int64_t height) {
    lf_error cause;
    lf_job *job = reader->job;
    return lf_reader_check(
        reader, lf_plane_init_at(job->remote, plane, width, height, &job->budget, &cause), &cause);
}

static inline lf_status lf_settle_rows(lf_reader *reader, lf_plane *plane) {
    lf_error cause;
    return lf_reader_check(reader, lf_plane_settle(plane, &reader->job->budget, &cause), &cause);
}

static inline lf_status lf_fail_ragged(lf_reader *reader, lf_place place, int64_t cells,
                                       int64_t width) {
    return lf_reader_fail(reader, place,
                          "this row has %" PRId64 " cell%s, but the first row has %" PRId64, cells,
                          cells == 1 ? "" : "s", width);
}

#endif
