/* The bytes of one WebSocket message, counted against the server's memory. */
#ifndef TOOLS_SERVE_MESSAGE_H
#define TOOLS_SERVE_MESSAGE_H

#include "quota.h"

/* libwebsockets writes each frame's header just before its bytes. */
enum { MESSAGE_HEADROOM = 32 };

typedef struct message {
    quota *allowed;
    char *bytes;
    size_t size;
    uint64_t room;
    bool is_binary;
    lf_status status; /* a failure to grow sticks */
    lf_error failure;
    struct message *next;
} message;

/* NULL if there is no memory. */
message *message_new(quota *allowed);

/* Frees those linked after it too. Accepts NULL. */
void message_free(message *note);

/* Adds `size` bytes and returns them, for the caller to fill; NULL after a failure. */
void *message_extend(message *note, size_t size);

lf_sink message_append;

lf_status message_status(const message *note, lf_error *error);

#endif
