/* Groups by flood fill. It shares nothing with the engine, which is tested against it. */
#ifndef LF_REFERENCE_GO_GROUPS_H
#define LF_REFERENCE_GO_GROUPS_H

#include "lifefast/goban.h"

/* Each array has an entry for every point, row after row. */
typedef struct lf_reference_board {
    int64_t width, height;
    const uint8_t *points;
    int64_t *group_at;          /* the result: each stone's group, and -1 at empty points */
    lf_group *groups;           /* the result, in reading order of first stones */
    int64_t *seen_by, *waiting; /* scratch */
} lf_reference_board;

/* The bytes that lf_reference_board_in() takes for each point. */
#define LF_REFERENCE_POINT_BYTES (sizeof(lf_group) + 3 * sizeof(int64_t))

lf_reference_board lf_reference_board_in(void *memory, const uint8_t *points, int64_t width,
                                         int64_t height);

/* Returns the number of groups. */
int64_t lf_reference_groups(const lf_reference_board *board);

#endif
