/* One WebSocket client, between the socket loop and a thread of its own.
 *
 * The thread holds a plain, blocking conversation. At most one message waits to go out, so a client
 * that does not read stops only its own thread. */
#ifndef TOOLS_SERVE_CLIENT_H
#define TOOLS_SERVE_CLIENT_H

#include "message.h"

enum {
    CLOSE_NORMAL = 1000,
    CLOSE_GOING_AWAY = 1001,
    CLOSE_BAD_REQUEST = 1007,
    CLOSE_POLICY = 1008,
    CLOSE_TOO_BIG = 1009,
    CLOSE_TRY_LATER = 1013,
    LONGEST_CLOSE_REASON = 123
};

typedef struct client client;

typedef struct client_host {
    quota *allowed;
    lf_settings settings;
    void (*wake)(void *context); /* from any thread: a client has something for the loop */
    void *context;
} client_host;

typedef struct farewell {
    int code; /* 0 for none */
    char reason[LONGEST_CLOSE_REASON + 1];
} farewell;

typedef void conversation(client *peer);

/* For the conversation. Once the client has left or is being closed, none of these waits. */

/* NULL if none comes in time. The caller frees it. */
message *client_receive(client *peer, double seconds);

/* As long as it takes. */
message *client_await(client *peer);

/* Takes the message, which may be NULL or have failed: the client is then closed. */
bool client_send(client *peer, message *note);

bool client_sleep(client *peer, double seconds);
bool client_is_present(client *peer);

quota *client_quota(const client *peer);

/* With a progress callback that cancels once the client has left. */
lf_settings client_settings(client *peer);

/* For either side. What was sent before still goes out. The first cause for complaint counts. */
void client_close(client *peer, int code, const char *reason);

/* For the loop. */

/* NULL if the system has no thread to give. */
client *client_start(const client_host *host, conversation *talk);

/* Adds to the message that is coming in. */
void client_hear(client *peer, const void *bytes, size_t size, bool is_binary, bool is_last);

bool client_is_awaited(const client *peer);

/* The message to write, which stays until client_sent(); else NULL, and perhaps a farewell. */
message *client_outgoing(client *peer, farewell *goodbye);
void client_sent(client *peer);

/* The socket has closed, and the loop will not use `peer` again. */
void client_release(client *peer);

/* Those that are connected, or whose threads have yet to end. */
uint64_t client_count(void);

#endif
