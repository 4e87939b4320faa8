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
    int64_t rate;   /* generations a second; 0 for flat out */
    double due;     /* of the next generation, at that rate */
    uint64_t slice; /* generations that take about half a frame */
    bool is_jumping;
    uint64_t goal;
    int64_t stroke;    /* of the last change, if that was drawn; else 0 */
    bool may_give_way; /* a command ends the work at hand */
    bool is_resuming;  /* so does a frame that the last command is owed */
    api_command next;  /* that ended it; without a name if none has */
} life_table;

typedef lf_status life_command(life_table *table, const api_command *command, lf_error *error);

life_command life_obey;
life_command life_save, life_snapshot, life_census;
life_command life_copy, life_erase, life_paste, life_turn;

static inline const lf_world *life_now(const life_table *table) {
    return timeline_world(&table->line, MARK_NOW);
}

/* Each goes on until it is there, or another command comes. A jump is then still under way. */
lf_status life_go_to(life_table *table, uint64_t generation, lf_error *error);
lf_status life_jump(life_table *table, uint64_t generation, lf_error *error);

/* Appends the world to a message, and fails if that would then have more than `most_bytes`. */
lf_status life_write(const life_table *table, const lf_world *world, lf_format format,
                     message *note, uint64_t most_bytes, lf_error *error);

/* A copy of the cells in the command's `box`, on the infinite plane if their rule allows. */
lf_status life_read_selection(life_table *table, const api_command *command, lf_world **copy,
                              lf_error *error);

void life_send_frame(life_table *table);

#endif
