/* A grid whose rows are held by other processes. life-mpi provides these calls, and all else then
 * works on such a grid as on any other. This is no part of the public API. */
#ifndef LF_CORE_REMOTE_H
#define LF_CORE_REMOTE_H

#include "core/plane.h"
#include "lifefast/format.h"

/* A fetched row is followed in memory by the rest of its aligned group of this many. */
enum { LF_ROWS_TOGETHER = 16 };

typedef struct lf_remote_totals {
    uint64_t population;
    lf_box box;
} lf_remote_totals;

/* Rows of equal length in a plain file, from `offset` on. */
typedef struct lf_row_file {
    const char *path;
    lf_format format; /* matrix, ascii or pbm */
    int64_t offset;
} lf_row_file;

/* Each takes a plane with its sizes set, and `remote` too but for the first two. */
typedef struct lf_remote_calls {
    /* With a height of 0 the grid grows as rows are edited, until it is settled. */
    lf_status (*create)(lf_plane *plane, lf_error *error);
    /* Finds the sizes itself. False if the file is not plainly regular, or anything fails. */
    bool (*create_from_text)(lf_plane *plane, const lf_row_file *file);
    lf_status (*settle)(lf_plane *plane, lf_error *error);
    lf_status (*copy)(lf_plane *copy, const lf_plane *plane, lf_error *error);
    void (*free)(lf_plane *plane);

    /* It lasts until the next call for this grid. Rows are cheapest in order. */
    uint64_t *(*row)(const lf_plane *plane, int64_t y, bool will_edit);

    /* A grid with a height of 0 can serve as plain storage: this sends or fetches one row. */
    lf_status (*move_page)(lf_plane *plane, int64_t y, uint64_t *words, bool puts, lf_error *error);

    void (*randomize)(lf_plane *plane, double density, uint64_t seed);
    lf_remote_totals (*totals)(const lf_plane *plane);
    uint64_t (*checksum)(const lf_plane *plane);
    /* Takes at least one of `most` generations, and says how many. */
    lf_status (*step)(const lf_world *world, uint64_t most, uint64_t *taken, lf_error *error);

    lf_status (*read)(lf_plane *plane, const lf_row_file *file, lf_error *error);
    lf_status (*write)(const lf_plane *plane, const lf_row_file *file, bool syncs, lf_error *error);
} lf_remote_calls;

/* How such a grid starts. */
struct lf_remote {
    const lf_remote_calls *calls;
};

/* lf_plane_init(), elsewhere unless `calls` is NULL. */
static inline lf_status lf_plane_init_at(const lf_remote_calls *calls, lf_plane *plane,
                                         int64_t width, int64_t height, lf_budget *budget,
                                         lf_error *error) {
    if (!calls) return lf_plane_init(plane, width, height, budget, error);
    *plane = (lf_plane){.width = width, .height = height, .row_words = lf_ceil_div(width, 64)};
    return calls->create(plane, error);
}

/* lf_plane_row() for a plane that may be remote. */
static inline const uint64_t *lf_plane_fetch(const lf_plane *plane, int64_t y) {
    return plane->remote ? plane->remote->calls->row(plane, y, false) : lf_plane_row(plane, y);
}

static inline uint64_t *lf_plane_edit(lf_plane *plane, int64_t y) {
    return plane->remote ? plane->remote->calls->row(plane, y, true) : lf_plane_row(plane, y);
}

#endif
