/* A world with a past. Going back steps a copy of an earlier generation forward again. */
#ifndef TOOLS_SERVE_TIMELINE_H
#define TOOLS_SERVE_TIMELINE_H

#include "quota.h"

/* A world that several marks may point to. It is copied before it changes. */
typedef struct shared_world shared_world;

enum { MARK_START, MARK_EDITED, MARK_OLDER, MARK_NEWER, MARK_NOW, MARKS };
enum { MOST_UNDOS = 200 };

/* Only the two recent marks may be NULL, unless all are. */
typedef struct moment {
    shared_world *marks[MARKS];
} moment;

typedef struct moments {
    moment latest_last[MOST_UNDOS];
    int count;
} moments;

/* Set the first two, and zero the rest. */
typedef struct timeline {
    quota *allowed;
    uint64_t most_undo_bytes;
    moment present;
    moments undos, redos;
    double marked_at;
    uint64_t revision; /* changes whenever the start or the last edit does */
} timeline;

void timeline_free(timeline *line);

const lf_world *timeline_world(const timeline *line, int mark);

/* Takes the world, even if it fails. Without a new start, it counts as an edit of the old world. */
lf_status timeline_put(timeline *line, lf_world *world, bool is_start, lf_error *error);

/* Gives the world to change. Afterwards its past can be reached only by a reset, which goes to the
 * changed world itself if that is a new start. */
lf_status timeline_edit(timeline *line, bool is_start, lf_world **world, lf_error *error);

lf_status timeline_go_to(timeline *line, uint64_t generation, lf_error *error);
void timeline_reset(timeline *line);

/* Go round an action, so that a failure changes nothing and a success can be undone. Between them,
 * a change costs a copy of the world. */
moment timeline_remember(const timeline *line);
void timeline_conclude(timeline *line, moment *before, bool has_failed, bool may_be_undone);

/* False if there is nothing to undo, or to redo. */
bool timeline_undo(timeline *line, bool redoes);

#endif
