/* A world with a past. Going back steps a copy of an earlier generation forward again. */
#ifndef TOOLS_SERVE_TIMELINE_H
#define TOOLS_SERVE_TIMELINE_H

#include "quota.h"

enum { MARK_START, MARK_EDITED, MARK_OLDER, MARK_NEWER, MARKS };

/* Set `allowed`, and zero the rest. */
typedef struct timeline {
    quota *allowed;
    uint64_t memory_held;
    lf_world *world;
    lf_world *marks[MARKS]; /* each may be NULL */
    bool is_unmarked;       /* the world is new or edited, and is copied once it steps */
    double marked_at;
} timeline;

/* Takes the world, even if it fails, and forgets the past unless it does. */
lf_status timeline_begin(timeline *line, lf_world *world, lf_error *error);
void timeline_free(timeline *line);

/* After any change to the world but stepping. Its past can then be reached only by a reset. */
lf_status timeline_edited(timeline *line, lf_error *error);

/* The earliest generation that timeline_go_to() takes. */
uint64_t timeline_earliest(const timeline *line);

lf_status timeline_go_to(timeline *line, uint64_t generation, lf_error *error);

/* Back to the world as it was when it first stepped. */
lf_status timeline_reset(timeline *line, lf_error *error);

#endif
