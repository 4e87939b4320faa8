#include "client.h"

#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "os/os.h"

enum { MOST_WAITING_MESSAGES = 4096, STACK_BYTES = 2 << 20, WORKER_NICENESS = 5 };

static const double FOR_EVER = 1e9;

struct client {
    const client_host *host;
    conversation *talk;
    message *partial; /* the loop's alone */

    atomic_bool is_awaited;

    pthread_mutex_t lock; /* of all below */
    int clock;            /* that times `changed` */
    pthread_cond_t changed;
    int owners;
    message *first, *last; /* received */
    uint64_t waiting_bytes, waiting_count;
    message *outgoing;
    farewell goodbye;
    bool has_left;
};

static atomic_uint_fast64_t live_clients;

uint64_t client_count(void) {
    return live_clients;
}

static bool is_ending(const client *peer) {
    return peer->has_left || peer->goodbye.code;
}

static bool has_message(const client *peer) {
    return peer->first;
}

static bool has_sent(const client *peer) {
    return !peer->outgoing;
}

/* Takes the lock, and keeps it. False if the time ran out, or the conversation is ending. */
static bool wait_until(client *peer, bool (*is_met)(const client *peer), double seconds) {
    struct timespec due;
    clock_gettime((clockid_t)peer->clock, &due);
    int64_t nanoseconds = due.tv_nsec + (int64_t)(fmin(fmax(seconds, 0), FOR_EVER) * 1e9);
    due = (struct timespec){due.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
    pthread_mutex_lock(&peer->lock);
    while (seconds > 0 && !is_ending(peer) && !is_met(peer) &&
           pthread_cond_timedwait(&peer->changed, &peer->lock, &due) == 0) {
    }
    return !is_ending(peer) && is_met(peer);
}

static void unlock_and_tell(client *peer) {
    pthread_cond_broadcast(&peer->changed);
    pthread_mutex_unlock(&peer->lock);
}

/* Under the lock, since the loop may be gone as soon as it has released the client. */
static void wake_loop(const client *peer) {
    if (!peer->has_left) peer->host->wake(peer->host->context);
}

void client_close(client *peer, int code, const char *reason) {
    pthread_mutex_lock(&peer->lock);
    if (peer->goodbye.code == 0 || (peer->goodbye.code == CLOSE_NORMAL && code != CLOSE_NORMAL)) {
        peer->goodbye.code = code;
        snprintf(peer->goodbye.reason, sizeof peer->goodbye.reason, "%s", reason);
        /* The cut may have split a character. */
        lf_make_printable(peer->goodbye.reason);
        wake_loop(peer);
    }
    unlock_and_tell(peer);
}

message *client_receive(client *peer, double seconds) {
    message *note = wait_until(peer, has_message, seconds) ? peer->first : NULL;
    if (note) {
        peer->first = note->next;
        note->next = NULL;
        peer->waiting_bytes -= note->size;
        peer->waiting_count--;
    }
    pthread_mutex_unlock(&peer->lock);
    return note;
}

message *client_await(client *peer) {
    peer->is_awaited = true;
    message *note = client_receive(peer, FOR_EVER);
    peer->is_awaited = false;
    return note;
}

bool client_is_awaited(const client *peer) {
    return peer->is_awaited;
}

bool client_send(client *peer, message *note) {
    lf_error error;
    if (message_status(note, &error) != LF_OK) client_close(peer, CLOSE_TRY_LATER, error.message);
    bool is_taken = wait_until(peer, has_sent, FOR_EVER);
    if (is_taken) {
        peer->outgoing = note;
        wake_loop(peer);
    }
    pthread_mutex_unlock(&peer->lock);
    if (is_taken) return true;
    message_free(note);
    return false;
}

bool client_sleep(client *peer, double seconds) {
    wait_until(peer, is_ending, seconds);
    bool is_present = !is_ending(peer);
    pthread_mutex_unlock(&peer->lock);
    return is_present;
}

bool client_is_present(client *peer) {
    return client_sleep(peer, 0);
}

quota *client_quota(const client *peer) {
    return peer->host->allowed;
}

static bool on_progress(void *peer, const lf_progress *progress) {
    (void)progress;
    return client_is_present(peer);
}

lf_settings client_settings(client *peer) {
    lf_settings settings = peer->host->settings;
    settings.on_progress = on_progress;
    settings.on_warning = NULL;
    settings.user = peer;
    return settings;
}

static void disown(client *peer) {
    pthread_mutex_lock(&peer->lock);
    bool is_last = --peer->owners == 0;
    unlock_and_tell(peer);
    if (!is_last) return;
    message_free(peer->partial);
    message_free(peer->first);
    message_free(peer->outgoing);
    pthread_cond_destroy(&peer->changed);
    pthread_mutex_destroy(&peer->lock);
    free(peer);
    live_clients--;
}

static void *run_conversation(void *context) {
    client *peer = context;
    /* However many jobs run, the loop gets a core at once. */
    lf_os_lower_thread_priority(WORKER_NICENESS);
    peer->talk(peer);
    client_close(peer, CLOSE_NORMAL, "");
    disown(peer);
    return NULL;
}

client *client_start(const client_host *host, conversation *talk) {
    client *peer = calloc(1, sizeof *peer);
    if (!peer) return NULL;
    *peer = (client){.host = host, .talk = talk, .lock = PTHREAD_MUTEX_INITIALIZER, .owners = 2};
    peer->clock = lf_os_init_condition(&peer->changed);
    live_clients++;
    if (lf_os_start_thread(run_conversation, peer, STACK_BYTES)) return peer;
    peer->owners = 1;
    disown(peer);
    return NULL;
}

/* False if too much is waiting already. */
static bool queue_partial(client *peer) {
    pthread_mutex_lock(&peer->lock);
    bool fits = peer->waiting_count < MOST_WAITING_MESSAGES &&
                peer->waiting_bytes <= peer->host->allowed->message_bytes;
    if (fits) {
        *(peer->first ? &peer->last->next : &peer->first) = peer->partial;
        peer->last = peer->partial;
        peer->waiting_bytes += peer->partial->size;
        peer->waiting_count++;
        peer->partial = NULL;
    }
    unlock_and_tell(peer);
    return fits;
}

static void refuse(client *peer, int code, const char *reason) {
    message_free(peer->partial);
    peer->partial = NULL;
    client_close(peer, code, reason);
}

void client_hear(client *peer, const void *bytes, size_t size, bool is_binary, bool is_last) {
    if (!client_is_present(peer)) return;
    quota *allowed = peer->host->allowed;
    if (!peer->partial) peer->partial = message_new(allowed);
    lf_error error;
    if (peer->partial && peer->partial->size + size > allowed->message_bytes) {
        lf_describe(&error, "the message is over the limit of %" PRIu64 " bytes (--max-message)",
                    allowed->message_bytes);
        refuse(peer, CLOSE_TOO_BIG, error.message);
    } else if (!peer->partial || message_append(peer->partial, bytes, size) != LF_OK) {
        message_status(peer->partial, &error);
        refuse(peer, CLOSE_TRY_LATER, error.message);
    } else if (is_last) {
        peer->partial->is_binary = is_binary;
        if (!queue_partial(peer)) refuse(peer, CLOSE_POLICY, "too many messages are waiting");
    }
}

message *client_outgoing(client *peer, farewell *goodbye) {
    pthread_mutex_lock(&peer->lock);
    message *note = peer->outgoing;
    *goodbye = peer->goodbye;
    pthread_mutex_unlock(&peer->lock);
    return note;
}

void client_sent(client *peer) {
    pthread_mutex_lock(&peer->lock);
    message *note = peer->outgoing;
    peer->outgoing = NULL;
    unlock_and_tell(peer);
    message_free(note);
}

void client_release(client *peer) {
    pthread_mutex_lock(&peer->lock);
    peer->has_left = true;
    pthread_mutex_unlock(&peer->lock);
    disown(peer);
}
