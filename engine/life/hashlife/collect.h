/* Makes room in a table that is full, by growing it or by collecting its garbage. */
#ifndef LF_LIFE_HASHLIFE_COLLECT_H
#define LF_LIFE_HASHLIFE_COLLECT_H

#include "life/hashlife/nodes.h"

/* For one jump. */
typedef struct lf_collector {
    lf_nodes *table;
    lf_job *job;
    const uint32_t *kept; /* any of them that is the index of a node keeps it and its result */
    size_t count;
    int shortages;
} lf_collector;

/* After a collection every stock must be emptied. */
lf_status lf_make_room(lf_collector *run, lf_shared_pool *full, lf_error *error);

#endif
