/* A page lies in the memory node of the thread that first touches it. A grid is read or copied by
 * one thread, so once that is well under way, the threads that will step it touch their bands.
 * A large grid with a small pattern is left alone, since most of its pages may never be needed. */
#ifndef LF_LIFE_DENSE_PLACEMENT_H
#define LF_LIFE_DENSE_PLACEMENT_H

#include "core/plane.h"
#include "core/team.h"

/* It starts as zero. */
typedef struct lf_placement {
    size_t placed_bytes;
    int64_t rows_edited, next_row;
} lf_placement;

/* Comes before an edit of these rows, and changes no cell. */
void lf_place_pages(lf_placement *state, const lf_plane *plane, int64_t top, int64_t bottom,
                    lf_team *team);

#endif
