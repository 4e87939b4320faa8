/* The listening sockets. libwebsockets could make them, but would not say why it failed. */
#ifndef TOOLS_SERVE_LISTEN_H
#define TOOLS_SERVE_LISTEN_H

#include "core/error.h"
#include "lifefast/lifefast.h"

enum { MOST_LISTENERS = 8 };

typedef struct listeners {
    int sockets[MOST_LISTENERS];
    int count;
    int port;
} listeners;

/* On every address of `host`, or on loopback if that is NULL. Port 0 takes a free one. */
lf_status listeners_open(listeners *opened, const char *host, int port, lf_error *error);

/* A connection that does not block, or -1 if none is waiting. */
int listener_accept(int socket);

#endif
