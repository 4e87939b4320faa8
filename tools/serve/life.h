/* The state of /api/life, between its loop, its commands and its frames. */
#ifndef TOOLS_SERVE_LIFE_H
#define TOOLS_SERVE_LIFE_H

#include "api.h"
#include "timeline.h"

typedef struct life_table {
    api link;
    lf_settings settings;
    timeline line;

    bool is_playing;
    int64_t rate;      /* generations a second; 0 for flat out */
    double due;        /* of the next generation, at that rate */
    uint64_t slice;    /* generations that take about half a frame */
    bool may_give_way; /* a command ends the work at hand */
    double told_at;
    api_command next; /* that ended it; without a name if none has */
} life_table;

lf_status life_obey(life_table *table, const api_command *command, lf_error *error);

/* Until it is there, or another command comes. */
lf_status life_go_to(life_table *table, uint64_t generation, lf_error *error);

void life_send_frame(life_table *table);

#endif
