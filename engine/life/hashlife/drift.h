/* Finds squares that hold nothing but ships which fly one way, for a rule of two states.
 *
 * A square *drifts* if four generations only move it, wherever they do not depend on cells outside.
 * Then every further four do the same, since the part that is known shrinks by 4 cells each time,
 * and the ships move by at most 2. Its *lanes* are the lines along which its cells travel. */
#ifndef LF_LIFE_HASHLIFE_DRIFT_H
#define LF_LIFE_HASHLIFE_DRIFT_H

#include "life/hashlife/gosper.h"

enum { LF_AXES = 4, LF_NO_AXIS = -1, LF_DRIFT_GENERATIONS = 4 };

/* A cell is judged by the cells this near. */
enum { LF_SHIP_MARGIN = 2 };

/* A set of ways has these bits, moved up by twice the axis. */
enum { LF_FORWARDS = 1, LF_BACKWARDS = 2, LF_ALL_WAYS = 0xff };

/* A node's `drift` is its ways, but 0 means unknown. So this set, which no ship has, means none. */
enum { LF_NO_DRIFT = 0x55 };

/* How far a ship goes in four generations. */
typedef struct lf_heading {
    int dx, dy;
} lf_heading;

static inline lf_heading lf_heading_of(int axis, int way) {
    static const lf_heading forwards[LF_AXES] = {{1, 1}, {-1, 1}, {2, 0}, {0, 2}};
    int sign = way == LF_FORWARDS ? 1 : -1;
    return (lf_heading){sign * forwards[axis].dx, sign * forwards[axis].dy};
}

static inline lf_heading lf_heading_times(lf_heading heading, int moves) {
    return (lf_heading){heading.dx * moves, heading.dy * moves};
}

/* A block's first generations, as if all were dead around it. */
typedef struct lf_block_phases {
    _Alignas(64) uint64_t rows[LF_DRIFT_GENERATIONS + 1][64];
} lf_block_phases;

void lf_find_phases(const lf_stepper *run, uint32_t block, lf_block_phases *phases);

/* The live cells of `rows` that, with all near them, are as in `other` after that is `moved`.
 * The rim of `rows` is not read, nor that of `ships` written. It is as wide as the margin and as
 * the move. */
void lf_find_ships(const uint64_t rows[64], const uint64_t other[64], lf_heading moved, int rim,
                   uint64_t ships[restrict 64]);

/* The axis on which the first only drifts forwards and the second backwards, in lanes so far apart
 * that they never touch. After a failure there is none. */
int lf_axis_of_passing(lf_stepper *run, uint32_t first, uint32_t second, int level);

#endif
