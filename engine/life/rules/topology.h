/* The shape of a world: its size, and what lies beyond its edges. */
#ifndef LF_LIFE_RULES_TOPOLOGY_H
#define LF_LIFE_RULES_TOPOLOGY_H

#include "io/span.h"
#include "lifefast/world.h"

typedef struct lf_topology {
    lf_edges edges;
    int64_t width, height; /* 0 on the infinite plane */
} lf_topology;

#define LF_INFINITE_PLANE ((lf_topology){LF_EDGES_INFINITE})

enum { LF_TOPOLOGY_TEXT_SIZE = 48 };

/* Reads what follows a rule's colon, such as "T30,20". */
lf_status lf_topology_parse(lf_span text, lf_topology *topology, lf_error *error);

/* Writes that with its colon, or nothing for the infinite plane. Returns `text`. */
const char *lf_topology_text(lf_topology topology, char text[LF_TOPOLOGY_TEXT_SIZE]);

static inline bool lf_is_grid(lf_topology topology) {
    return topology.edges != LF_EDGES_INFINITE;
}

/* Where cells may lie. */
static inline lf_box lf_extent_of(lf_topology topology) {
    if (lf_is_grid(topology)) return (lf_box){0, 0, topology.width - 1, topology.height - 1};
    return (lf_box){-LF_MAX_COORDINATE, -LF_MAX_COORDINATE, LF_MAX_COORDINATE, LF_MAX_COORDINATE};
}

#endif
