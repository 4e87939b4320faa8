#include "websocket.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/program.h"
#include "conversations.h"
#include "http.h"
#include "listen.h"

_Static_assert(LWS_PRE <= MESSAGE_HEADROOM, "a message has room for a frame's header");

/* How long a client that is turned away has to take what it was sent. */
enum { SECONDS_TO_LEAVE = 3, SECONDS_TO_LINGER = 30 };

conversation *websocket_conversation(struct lws *socket) {
    char path[HEADER_SIZE];
    http_header(socket, WSI_TOKEN_GET_URI, path);
    if (strcmp(path, "/api/life") == 0) return talk_life;
    if (strcmp(path, "/api/go") == 0) return talk_go;
    return strncmp(path, "/api/", 5) == 0 ? NULL : talk_generations;
}

void websocket_open(websocket *link, struct lws *socket, const client_host *host) {
    link->socket = socket;
    link->active_at = lf_wall_seconds();
    link->refusal = (farewell){CLOSE_TRY_LATER, "the system has no thread for another client"};
    if (client_count() < host->allowed->clients)
        link->peer = client_start(host, websocket_conversation(socket));
    else
        snprintf(link->refusal.reason, sizeof link->refusal.reason,
                 "the server is at its limit of %" PRIu64 " clients (--max-clients)",
                 host->allowed->clients);
    websocket_poll(link);
}

void websocket_hear(websocket *link, const void *bytes, size_t size) {
    link->active_at = lf_wall_seconds();
    if (link->peer)
        client_hear(link->peer, bytes, size, lws_frame_is_binary(link->socket),
                    lws_is_final_fragment(link->socket));
}

static message *outgoing(const websocket *link, farewell *goodbye) {
    *goodbye = link->refusal;
    return link->peer ? client_outgoing(link->peer, goodbye) : NULL;
}

void websocket_poll(websocket *link) {
    farewell goodbye;
    if ((outgoing(link, &goodbye) || goodbye.code) && link->closed_at == 0)
        lws_callback_on_writable(link->socket);
    if (link->is_closing || !goodbye.code || goodbye.code == CLOSE_NORMAL) return;
    link->is_closing = true;
    lws_set_timeout(link->socket, PENDING_TIMEOUT_USER_OK, SECONDS_TO_LEAVE);
}

void websocket_tick(websocket *link, double idle_seconds) {
    if (!link->peer || link->is_closing) return;
    double now = lf_wall_seconds();
    int socket = lws_get_socket_fd(link->socket);
    int undelivered = lf_os_undelivered_bytes(socket);
    farewell goodbye;
    bool is_waited_for =
        outgoing(link, &goodbye) || undelivered > 0 || client_is_awaited(link->peer);
    if (!is_waited_for || undelivered != link->undelivered) link->active_at = now;
    link->undelivered = undelivered;
    if (idle_seconds > 0 && now - link->active_at > idle_seconds) {
        lf_error why;
        lf_describe(&why, "idle for over %g seconds (--idle-timeout)", idle_seconds);
        client_close(link->peer, CLOSE_POLICY, why.message);
    }
    if (link->closed_at > 0 && undelivered == 0 && now - link->closed_at > SECONDS_TO_LINGER &&
        lf_os_silent_seconds(socket) > SECONDS_TO_LINGER)
        lws_set_timeout(link->socket, PENDING_TIMEOUT_CLOSE_ACK, LWS_TO_KILL_ASYNC);
}

/* After its own close frame, the library drops the socket at the next ping or in five seconds. A
 * slow reader may be far behind, and would lose the frames that it has yet to read. */
static int write_normal_close(websocket *link) {
    unsigned char frame[LWS_PRE + 4] = {
        [LWS_PRE] = 0x88, 2, CLOSE_NORMAL >> 8, CLOSE_NORMAL & 0xff};
    link->closed_at = lf_wall_seconds();
    return lws_write(link->socket, frame + LWS_PRE, 4, LWS_WRITE_HTTP) < 4 ? -1 : 0;
}

static int write_fragment(websocket *link, message *note) {
    size_t size = note->size - link->written;
    bool is_last = size <= FRAGMENT_BYTES;
    if (!is_last) size = FRAGMENT_BYTES;
    int flags = lws_write_ws_flags(note->is_binary ? LWS_WRITE_BINARY : LWS_WRITE_TEXT,
                                   link->written == 0, is_last);
    if (lws_write(link->socket, (unsigned char *)note->bytes + link->written, size, flags) <
        (int)size)
        return -1;
    link->active_at = lf_wall_seconds();
    link->written = is_last ? 0 : link->written + size;
    if (is_last) client_sent(link->peer);
    websocket_poll(link);
    return 0;
}

int websocket_write(websocket *link) {
    farewell goodbye;
    message *note = outgoing(link, &goodbye);
    if (note) return write_fragment(link, note);
    if (!goodbye.code || link->closed_at > 0) return 0;
    if (goodbye.code == CLOSE_NORMAL) return write_normal_close(link);
    lws_close_reason(link->socket, goodbye.code, (unsigned char *)goodbye.reason,
                     strlen(goodbye.reason));
    return -1;
}
