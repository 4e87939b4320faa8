/* The shape of a world: its size, and what lies beyond its edges. */
#ifndef LF_LIFE_RULES_TOPOLOGY_H
#define LF_LIFE_RULES_TOPOLOGY_H

#include "io/span.h"
#include "lifefast/world.h"

/* What sets a topology apart from a plain grid, a torus and the whole plane. Each pair is for x and
 * y, so the first twist or shift is that of the top and bottom edges. */
typedef struct lf_joins {
    int shape; /* Golly's letter for it; 0 if the topology is a plain one */
    bool twists[2];
    int64_t shifts[2];
    int64_t sides[2]; /* of a tube or a strip, with 0 for the one without end */
} lf_joins;

/* A grid with any joins counts as wrapped. A tube or a strip counts as infinite, and has its cells
 * where Golly has them, with 0 in the middle. */
typedef struct lf_topology {
    lf_edges edges;
    int64_t width, height; /* 0 unless it is a grid */
    lf_joins joins;
} lf_topology;

#define LF_INFINITE_PLANE ((lf_topology){LF_EDGES_INFINITE})

enum { LF_TOPOLOGY_TEXT_SIZE = 72 };

/* Reads what follows a rule's colon, such as "T30,20". */
lf_status lf_topology_parse(lf_span text, lf_topology *topology, lf_error *error);

/* Writes that with its colon, or nothing for the infinite plane. Returns `text`. */
const char *lf_topology_text(lf_topology topology, char text[LF_TOPOLOGY_TEXT_SIZE]);

/* A grid of another size with the same edges. A shift is kept as far as the size allows. */
lf_status lf_topology_resize(lf_topology *grid, int64_t width, int64_t height, lf_error *error);

/* Moves a place just outside a wrapped grid to the cell that lies there. */
void lf_follow_joins(const lf_topology *grid, int64_t place[2]);

static inline bool lf_is_grid(lf_topology topology) {
    return topology.edges != LF_EDGES_INFINITE;
}

static inline bool lf_is_plain(lf_topology topology) {
    return !topology.joins.shape;
}

static inline bool lf_has_edges(lf_topology topology) {
    return lf_is_grid(topology) || !lf_is_plain(topology);
}

/* 0 if it has no end on that axis. */
static inline int64_t lf_side_of(lf_topology topology, int axis) {
    if (!lf_is_grid(topology)) return topology.joins.sides[axis];
    return axis ? topology.height : topology.width;
}

/* Where cells may lie. */
static inline lf_box lf_extent_of(lf_topology topology) {
    if (lf_is_grid(topology)) return (lf_box){0, 0, topology.width - 1, topology.height - 1};
    int64_t low[2], high[2];
    for (int axis = 0; axis < 2; axis++) {
        int64_t side = topology.joins.sides[axis];
        low[axis] = side ? -(side / 2) : -LF_MAX_COORDINATE;
        high[axis] = side ? low[axis] + side - 1 : LF_MAX_COORDINATE;
    }
    return (lf_box){low[0], low[1], high[0], high[1]};
}

#endif
