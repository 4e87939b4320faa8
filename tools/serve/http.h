/* Plain HTTP: the page's files, and refusals. Each returns what a callback should. */
#ifndef TOOLS_SERVE_HTTP_H
#define TOOLS_SERVE_HTTP_H

#include <libwebsockets.h>

#include "access.h"

enum { HEADER_SIZE = 512 };

/* What is left of a reply's body. */
typedef struct http_body {
    const char *bytes;
    size_t size;
} http_body;

/* "" if it is missing, and "?" if it is too long. Returns `text`. */
const char *http_header(struct lws *socket, enum lws_token_indexes name, char text[HEADER_SIZE]);

/* NULL if it may go on; else why not. */
const char *http_check_access(struct lws *socket, const access_rules *rules, bool is_upgrade);

/* The whole reply, at once. */
int http_refuse(struct lws *socket, unsigned code, const char *why);

/* Starts the reply, and goes on with it each time the socket is writeable. */
int http_reply(struct lws *socket, const char *path, const access_rules *rules, http_body *rest);
int http_write_body(struct lws *socket, http_body *rest);

#endif
