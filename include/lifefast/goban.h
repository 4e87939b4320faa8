/* A Go board of any size, and its groups. x runs right and y down from (0, 0).
 *
 * A group is stones of one colour joined left, right, up or down. A liberty is an empty point
 * beside it; the outside is none. A group without liberties is taken, but stays on a goban. */
#ifndef LIFEFAST_GOBAN_H
#define LIFEFAST_GOBAN_H

#include "common.h"
#include "settings.h"

#define LF_MAX_GOBAN_WIDTH (INT64_C(1) << 30)
#define LF_MAX_BATCH_POINTS 4096

/* Different gobans may be used at once; one goban, by one thread at a time. */
typedef struct lf_goban lf_goban;
typedef struct lf_groups lf_groups;

typedef enum lf_point {
    LF_POINT_EMPTY = 0,
    LF_POINT_BLACK = 1,
    LF_POINT_WHITE = 2,
    LF_POINT_OUT = 3
} lf_point;

typedef struct lf_group {
    lf_point colour;
    int64_t x, y; /* of its first stone in reading order */
    uint64_t stones;
    uint64_t liberties; /* distinct points */
} lf_group;

typedef struct lf_group_totals {
    uint64_t groups, stones;
    uint64_t liberties; /* the sum of each group's count */
    uint64_t taken_groups, taken_stones;
} lf_group_totals;

/* "empty", "black", "white" or "out", in static storage; NULL for anything else. */
LF_API const char *lf_point_name(lf_point point);

/* An empty board. `settings` is copied, and may be NULL for the defaults.
 * The caller frees *goban with lf_goban_free(). */
LF_API lf_status lf_goban_create(lf_goban **goban, int64_t width, int64_t height,
                                 const lf_settings *settings, lf_error *error);

/* The copy has the same settings, and a memory budget of its own. */
LF_API lf_status lf_goban_copy(lf_goban **copy, const lf_goban *goban, lf_error *error);

/* Accepts NULL. */
LF_API void lf_goban_free(lf_goban *goban);

LF_API int64_t lf_goban_width(const lf_goban *goban);
LF_API int64_t lf_goban_height(const lf_goban *goban);

/* The goban's settings with the defaults worked out. */
LF_API lf_settings lf_goban_settings(const lf_goban *goban);

LF_API lf_point lf_goban_point(const lf_goban *goban, int64_t x, int64_t y);

/* Places or removes a stone, and captures nothing. */
LF_API lf_status lf_goban_set_point(lf_goban *goban, int64_t x, int64_t y, lf_point point,
                                    lf_error *error);

/* The whole board as a byte a point, row after row: LF_POINT_EMPTY, LF_POINT_BLACK or
 * LF_POINT_WHITE. */
LF_API void lf_goban_read_points(const lf_goban *goban, uint8_t *points);
LF_API lf_status lf_goban_write_points(lf_goban *goban, const uint8_t *points, lf_error *error);

/* False for an empty or outside point. All calls between two changes share one bulk pass. */
LF_API lf_status lf_goban_is_taken(lf_goban *goban, int64_t x, int64_t y, bool *taken,
                                   lf_error *error);

/* Runs the bulk pass, unless nothing has changed since the last. The goban owns *groups, which
 * lasts until the goban changes. Groups are numbered from 0 in reading order of first stones. */
LF_API lf_status lf_goban_groups(lf_goban *goban, const lf_groups **groups, lf_error *error);

LF_API lf_group_totals lf_groups_totals(const lf_groups *groups);

/* Lists up to `room` groups from number `first` on, and returns how many. */
LF_API size_t lf_groups_list(const lf_groups *groups, uint64_t first, lf_group *list, size_t room);

/* The number of the stone's group, and that group's liberties. Both are -1 without a stone. */
LF_API int64_t lf_groups_number_at(const lf_groups *groups, int64_t x, int64_t y);
LF_API int64_t lf_groups_liberties_at(const lf_groups *groups, int64_t x, int64_t y);

/* The next two give up to `rows` rows from y = `top` on, one after another, and return how many.
 * The liberties at each point: 0 without a stone, and at most UINT32_MAX. */
LF_API uint64_t lf_groups_read_liberties(const lf_groups *groups, uint64_t top, uint64_t rows,
                                         uint32_t *liberties);

/* The mask of taken stones: ceil(width / 64) words a row, with x = 0 in the first's lowest bit. */
LF_API uint64_t lf_groups_read_taken(const lf_groups *groups, uint64_t top, uint64_t rows,
                                     uint64_t *mask);

/* Many small boards of one size. Each array holds board after board, and row after row. */
typedef struct lf_batch {
    size_t boards;
    int width, height;     /* with at most LF_MAX_BATCH_POINTS a board */
    const uint8_t *points; /* LF_POINT_EMPTY, LF_POINT_BLACK or LF_POINT_WHITE */
    /* The results, which are 0 at empty points. Either may be NULL. */
    uint16_t *groups;     /* 1 + the number of the stone's group */
    uint16_t *liberties;  /* of the stone's group */
    uint64_t reserved[4]; /* zero: room for later results */
} lf_batch;

/* The bulk pass over every board, with threads across boards. `settings` may be NULL. */
LF_API lf_status lf_batch_groups(const lf_batch *batch, const lf_settings *settings,
                                 lf_error *error);

#endif
