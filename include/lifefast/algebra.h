/* Worlds as sets of cells: listing, moving, combining and comparing them, and their histories. On
 * the infinite plane the cost goes by the parts that are in use, however far apart those lie. */
#ifndef LIFEFAST_ALGEBRA_H
#define LIFEFAST_ALGEBRA_H

#include "common.h"
#include "world.h"

typedef struct lf_cell {
    int64_t x, y;
} lf_cell;

/* Turns are clockwise as a world is drawn, with y running down. */
typedef enum lf_orientation {
    LF_UNTURNED = 0,
    LF_FLIP_X,       /* (-x, y) */
    LF_FLIP_Y,       /* (x, -y) */
    LF_TURN_180,     /* (-x, -y) */
    LF_SWAP_AXES,    /* (y, x) */
    LF_TURN_90,      /* (-y, x) */
    LF_TURN_270,     /* (y, -x) */
    LF_SWAP_AND_TURN /* (-y, -x) */
} lf_orientation;

/* A cell that both worlds have keeps the first one's state. */
typedef enum lf_operation {
    LF_UNION = 0,
    LF_INTERSECTION,
    LF_DIFFERENCE,
    LF_SYMMETRIC_DIFFERENCE
} lf_operation;

/* Gives each of these cells state 1. If one is outside the world, nothing changes. */
LF_API lf_status lf_world_set_cells(lf_world *world, const lf_cell *cells, size_t count,
                                    lf_error *error);

/* The cells that are not in state 0, in reading order. `room` must be at least the population. */
LF_API lf_status lf_world_list_cells(const lf_world *world, lf_cell *cells, size_t room,
                                     lf_error *error);

/* Each makes a world with the rule, edges, generation and settings of the first that it is given,
 * which the caller frees. It is an error for a cell to end up outside that world.
 *
 * The plane turns about the cell (0, 0), and a grid turns as a whole. The shift comes after that,
 * and on a torus it wraps round. With other joined edges, the axes cannot be swapped. */
LF_API lf_status lf_world_transform(lf_world **made, const lf_world *world,
                                    lf_orientation orientation, int64_t dx, int64_t dy,
                                    lf_error *error);
LF_API lf_status lf_world_combine(lf_world **made, const lf_world *first, lf_operation operation,
                                  const lf_world *second, lf_error *error);

/* Whether each place has the same state in both, whatever their rules, edges and generations. */
LF_API lf_status lf_world_same_cells(const lf_world *first, const lf_world *second, bool *same,
                                     lf_error *error);

/* Each looks at the world `frames` times, first as it is, and steps it by `every` in between. A
 * frame is what lf_world_read_window() gives, or the population, which must fit its type. */
LF_API lf_status lf_world_read_history(lf_world *world, lf_box window, int64_t frames,
                                       uint64_t every, uint8_t *cells, lf_error *error);
LF_API lf_status lf_world_count_history(lf_world *world, int64_t frames, uint64_t every,
                                        int64_t *populations, lf_error *error);

#endif
