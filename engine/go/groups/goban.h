#ifndef LF_GO_GROUPS_GOBAN_H
#define LF_GO_GROUPS_GOBAN_H

#include "go/groups/groups.h"

/* No point is in both planes. */
struct lf_goban {
    lf_job *job;        /* its own, or that of the game or reader that holds it */
    lf_plane planes[2]; /* black, then white */
    bool has_groups;
    lf_groups groups;
    lf_job own_job;
};

/* For a goban inside something else, which starts as {.job = job}: empties it at this size. */
lf_status lf_goban_reset(lf_goban *goban, int64_t width, int64_t height, lf_error *error);

/* Frees all that it holds, and leaves it without a size. */
void lf_goban_release(lf_goban *goban);

lf_status lf_check_point(int64_t width, int64_t height, int64_t x, int64_t y, lf_point point,
                         lf_error *error);

#endif
