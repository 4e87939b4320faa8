#include "server.h"

#include <inttypes.h>

#include "common/program.h"
#include "http.h"
#include "os/os.h"
#include "websocket.h"

/* Beside the clients: sockets that fetch the page, or wait to be turned away. */
enum { OTHER_SOCKETS = 256, OTHER_FILES = 16 };
/* Cookies that other programs on localhost have set come here too. */
enum { MOST_HEADER_BYTES = 32 << 10, READ_BYTES = 64 << 10, SECONDS_FOR_HEADERS = 10 };
enum { TICK_MICROSECONDS = 100000 };
static const double SECONDS_TO_CLOSE = 1;

typedef struct server {
    struct lws_context *context;
    const access_rules *rules;
    client_host host;
    websocket *links;
    lws_sorted_usec_list_t tick;
} server;

typedef struct connection {
    http_body body;
    websocket link;
} connection;

static server *server_of(struct lws *socket) {
    return lws_context_user(lws_get_context(socket));
}

static void wake(void *context) {
    lws_cancel_service(((server *)context)->context);
}

static int confirm_upgrade(struct lws *socket, const char *protocol) {
    if (strcasecmp(protocol, "websocket") != 0)
        return http_refuse(socket, HTTP_STATUS_BAD_REQUEST, "The only upgrade is to WebSocket.\n");
    const char *why = http_check_access(socket, server_of(socket)->rules, true);
    if (why) return http_refuse(socket, HTTP_STATUS_FORBIDDEN, why);
    if (websocket_conversation(socket)) return 0;
    return http_refuse(socket, HTTP_STATUS_NOT_FOUND, "There are /api/life and /api/go.\n");
}

static void add_link(server *serving, websocket *link, struct lws *socket) {
    link->next = serving->links;
    serving->links = link;
    websocket_open(link, socket, &serving->host);
}

static void remove_link(server *serving, websocket *link) {
    websocket **at = &serving->links;
    while (*at && *at != link)
        at = &(*at)->next;
    if (!*at) return;
    *at = link->next;
    if (link->peer) client_release(link->peer);
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size) {
    connection *state = user;
    switch (reason) {
    case LWS_CALLBACK_RAW_RX_FILE: {
        int accepted = listener_accept(lws_get_socket_fd(socket));
        /* If it cannot take the socket, the library closes it. */
        if (accepted >= 0) lws_adopt_socket_vhost(lws_get_vhost(socket), accepted);
        return 0;
    }
    case LWS_CALLBACK_HTTP: return http_reply(socket, in, server_of(socket)->rules, &state->body);
    case LWS_CALLBACK_HTTP_WRITEABLE: return state ? http_write_body(socket, &state->body) : 0;
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE: return confirm_upgrade(socket, in);
    case LWS_CALLBACK_ESTABLISHED: add_link(server_of(socket), &state->link, socket); return 0;
    case LWS_CALLBACK_RECEIVE: websocket_hear(&state->link, in, size); return 0;
    case LWS_CALLBACK_SERVER_WRITEABLE: return websocket_write(&state->link);
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE: return state->link.closed_at > 0;
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_WSI_DESTROY:
        if (state) remove_link(server_of(socket), &state->link);
        return 0;
    case LWS_CALLBACK_EVENT_WAIT_CANCELLED:
        for (websocket *link = server_of(socket)->links; link; link = link->next)
            websocket_poll(link);
        return 0;
    default: return 0;
    }
}

/* Bounds each wait, so that a signal just before one is not missed. */
static void on_tick(lws_sorted_usec_list_t *tick) {
    server *serving = lws_container_of(tick, server, tick);
    lws_sul_schedule(serving->context, 0, tick, on_tick, TICK_MICROSECONDS);
    for (websocket *link = serving->links; link; link = link->next)
        websocket_tick(link, serving->host.allowed->idle_seconds);
    wake(serving);
}

static lf_status allow_files(uint64_t clients, lf_error *error) {
    uint64_t wanted = clients + OTHER_SOCKETS + OTHER_FILES;
    uint64_t most;
    if (lf_os_allow_open_files(wanted, &most)) return LF_OK;
    return LF_FAIL(error, LF_ERROR_UNSUPPORTED,
                   "%" PRIu64 " clients need %" PRIu64 " open files, but ulimit allows %" PRIu64
                   "; lower --max-clients",
                   clients, wanted, most);
}

static lf_status start(server *serving, const listeners *listening, lf_error *error) {
    static const struct lws_protocols protocols[] = {{.name = "life",
                                                      .callback = on_event,
                                                      .per_session_data_size = sizeof(connection),
                                                      .rx_buffer_size = READ_BYTES,
                                                      .tx_packet_size = FRAGMENT_BYTES + LWS_PRE},
                                                     {0}};
    /* By default the library drops a client that has not answered a ping in five minutes. */
    static const lws_retry_bo_t no_pings = {0};
    LF_TRY(allow_files(serving->host.allowed->clients, error));
    lws_set_log_level(0, NULL);
    struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS,
        .gid = -1,
        .uid = -1,
        .user = serving,
        .fd_limit_per_thread = (unsigned)serving->host.allowed->clients + OTHER_SOCKETS,
        .max_http_header_data = MOST_HEADER_BYTES,
        .pt_serv_buf_size = READ_BYTES,
        .timeout_secs_ah_idle = SECONDS_FOR_HEADERS,
        .retry_and_idle_policy = &no_pings};
    serving->context = lws_create_context(&info);
    struct lws_vhost *site = serving->context ? lws_create_vhost(serving->context, &info) : NULL;
    for (int i = 0; site && i < listening->count; i++)
        if (!lws_adopt_descriptor_vhost(site, LWS_ADOPT_RAW_FILE_DESC,
                                        (lws_sock_file_fd_type){.filefd = listening->sockets[i]},
                                        protocols[0].name, NULL))
            site = NULL;
    if (!site) return LF_FAIL(error, LF_ERROR_IO, "libwebsockets could not start");
    on_tick(&serving->tick);
    return LF_OK;
}

static void say_goodbye(server *serving) {
    for (websocket *link = serving->links; link; link = link->next)
        if (link->peer) client_close(link->peer, CLOSE_GOING_AWAY, "the server is stopping");
    double due = lf_wall_seconds() + SECONDS_TO_CLOSE;
    while (serving->links && lf_wall_seconds() < due && lws_service(serving->context, 0) >= 0) {
    }
}

lf_status server_run(const listeners *listening, const access_rules *rules, quota *allowed,
                     lf_settings settings, lf_error *error) {
    server serving = {.rules = rules, .host = {allowed, settings, wake, &serving}};
    lf_os_ignore_broken_pipes();
    lf_status status = start(&serving, listening, error);
    while (status == LF_OK)
        status = lws_service(serving.context, 0) < 0
                     ? LF_FAIL(error, LF_ERROR_IO, "libwebsockets has stopped")
                     : program_check_signals();
    if (!serving.context) return status;
    say_goodbye(&serving);
    lws_sul_schedule(serving.context, 0, &serving.tick, NULL, LWS_SET_TIMER_USEC_CANCEL);
    lws_context_destroy(serving.context);
    /* Each job has been cancelled, and the threads use `serving` until they end. */
    while (client_count() > 0)
        lf_os_nap(0.001);
    return status;
}
