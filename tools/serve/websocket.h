/* One WebSocket in the loop: it passes bytes between libwebsockets and a client. */
#ifndef TOOLS_SERVE_WEBSOCKET_H
#define TOOLS_SERVE_WEBSOCKET_H

#include <libwebsockets.h>

#include "client.h"

/* Longer messages go in fragments, since the library copies whatever it cannot send at once. */
enum { FRAGMENT_BYTES = 1 << 20 };

/* All zero before it opens. */
typedef struct websocket {
    struct lws *socket;
    client *peer;     /* NULL if it was refused, */
    farewell refusal; /* with this */
    size_t written;   /* of the outgoing message */
    bool is_closing;  /* with a complaint */
    double closed_at; /* when a normal close was sent; else 0 */
    double active_at;
    int undelivered; /* bytes with the system, at the last tick */
    struct websocket *next;
} websocket;

/* NULL for an unknown path under /api/. */
conversation *websocket_conversation(struct lws *socket);

void websocket_open(websocket *link, struct lws *socket, const client_host *host);
void websocket_hear(websocket *link, const void *bytes, size_t size);

/* Asks to be called when writeable, if there is anything to write. */
void websocket_poll(websocket *link);

/* Several times a second: sees whether the client is idle. */
void websocket_tick(websocket *link, double idle_seconds);

/* Returns what the callback should. */
int websocket_write(websocket *link);

#endif
