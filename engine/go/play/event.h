/* One step in the record of a game. */
#ifndef LF_GO_PLAY_EVENT_H
#define LF_GO_PLAY_EVENT_H

#include <stdint.h>

/* The last two start and end a variation. */
typedef enum lf_event_kind {
    LF_MOVE_EVENT,
    LF_SETUP_EVENT,
    LF_OPEN_EVENT,
    LF_CLOSE_EVENT
} lf_event_kind;

typedef struct lf_event {
    uint8_t kind;
    uint8_t point;         /* lf_point: the mover, or what a setup puts there */
    int8_t x, y;           /* LF_PASS for an empty value */
    int8_t last_x, last_y; /* of a setup's rectangle */
} lf_event;

#endif
