/* The server's three protocols, with this file in place of its threads and sockets. The first byte
 * picks one, and each line after it is a message. */
#include "fuzz.h"
#include "serve/conversations.h"

/* A client leaves after this many calls, which ends any long job. */
enum { PATIENCE = 200 };

struct client {
    const uint8_t *at, *end;
    quota allowed;
    int patience;
};

bool client_is_present(client *peer) {
    return --peer->patience > 0;
}

message *client_receive(client *peer, double seconds) {
    (void)seconds;
    if (peer->at == peer->end || !client_is_present(peer)) return NULL;
    const uint8_t *newline = memchr(peer->at, '\n', (size_t)(peer->end - peer->at));
    message *note = message_new(&peer->allowed);
    bool fits =
        note && LF_OK == message_append(note, peer->at,
                                        (size_t)((newline ? newline : peer->end) - peer->at));
    peer->at = newline ? newline + 1 : peer->end;
    if (fits) return note;
    message_free(note);
    return NULL;
}

message *client_await(client *peer) {
    message *note = client_receive(peer, 0);
    if (!note) peer->patience = 0;
    return note;
}

bool client_send(client *peer, message *note) {
    if (message_status(note, NULL) != LF_OK) peer->patience = 0;
    message_free(note);
    return client_is_present(peer);
}

bool client_sleep(client *peer, double seconds) {
    REQUIRE(seconds >= 0);
    return client_is_present(peer);
}

void client_close(client *peer, int code, const char *reason) {
    if (code != CLOSE_TRY_LATER) require_printable(NULL, reason);
    peer->patience = 0;
}

quota *client_quota(const client *peer) {
    return (quota *)&peer->allowed;
}

static bool on_progress(void *peer, const lf_progress *progress) {
    (void)progress;
    return client_is_present(peer);
}

lf_settings client_settings(client *peer) {
    lf_settings settings = fuzz_settings();
    settings.on_progress = on_progress;
    settings.user = peer;
    return settings;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static conversation *const talks[] = {talk_generations, talk_life, talk_go};
    if (size == 0) return 0;
    client peer = {bytes + 1, bytes + size, {.cells = 1 << 12, .memory = 2 << 20}, PATIENCE};
    talks[(uint8_t)(bytes[0] - '0') % 3](&peer);
    REQUIRE(peer.allowed.memory_held == 0);
    return 0;
}
