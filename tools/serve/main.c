#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/arguments.h"
#include "common/program.h"
#include "server.h"

enum { MOST_ORIGINS = 64, MOST_CLIENTS = 10000 };

typedef struct options {
    lf_settings settings;
    int port;
    const char *host;
    const char *origins[MOST_ORIGINS + 1];
    int origin_count;
    quota allowed;
} options;

static void read_origin(const arguments *args, void *all) {
    options *chosen = all;
    const char *origin = args->value;
    if (!access_is_origin(origin))
        program_wrong_call("--allow-origin must be like https://example.org:8080, with no path, "
                           "not '%s'",
                           origin);
    if (chosen->origin_count == MOST_ORIGINS)
        program_wrong_call("--allow-origin can be given %d times at most", MOST_ORIGINS);
    chosen->origins[chosen->origin_count++] = origin;
}

#define AT(member) offsetof(options, member)

static const flag flags[] = {
    {"--port", "N", "default 8000; 0 takes a free one", read_int, AT(port), .most = UINT16_MAX},
    {"--host", "HOST", "the address to listen on; default: loopback only", read_text, AT(host)},
    {"--allow-origin", "O",
     "let a page at O connect, such as https://example.org;\nmay be given more than once",
     read_origin},

    {.heading = "Limits"},
    {"--max-message", "SIZE", "of a message from a client; default 64M", read_bytes,
     AT(allowed.message_bytes)},
    {"--max-unpacked", "SIZE", "of a gzip file from a client; default 1G", read_bytes,
     AT(settings.max_unpacked)},
    {"--max-cells", "N", "of a grid or a board; default 2^28", read_count, AT(allowed.cells),
     .least = 1, .most = INT64_MAX},
    {"--max-clients", "N", "connected at once; default 500", read_count, AT(allowed.clients),
     .least = 1, .most = MOST_CLIENTS},
    {"--idle-timeout", "SECONDS",
     "close a client that keeps the server waiting this long;\ndefault 0, for never", read_seconds,
     AT(allowed.idle_seconds)},

    {.heading = "General"},
    {0},
};

static const manual program = {
    .usage = "[flags]",
    .summary = "Serves a page for watching Life and looking at Go, and Life over WebSocket.",
    .tables = {flags, common_flags},
    .examples = "life-serve\n"
                "life-serve --port 9000 --max-memory 2G\n"
                "life-serve --host 0.0.0.0 --max-clients 40 --idle-timeout 600",
};

/* An empty world checks the settings, and works out the defaults. One core is left to the browser.
 */
static lf_status find_defaults(lf_settings *settings, quota *allowed, lf_error *error) {
    lf_world *world = NULL;
    LF_TRY(lf_world_create(&world, 1, 1, settings, error));
    allowed->memory = lf_world_settings(world).max_memory;
    int cores = lf_world_settings(world).threads;
    if (settings->threads == 0) settings->threads = cores > 1 ? cores - 1 : 1;
    lf_world_free(world);
    return LF_OK;
}

static lf_status serve(options *chosen, lf_error *error) {
    LF_TRY(find_defaults(&chosen->settings, &chosen->allowed, error));
    listeners listening;
    LF_TRY(listeners_open(&listening, chosen->host, chosen->port, error));
    const char *host = chosen->host ? chosen->host : "localhost";
    bool is_six = strchr(host, ':');
    printf("http://%s%s%s:%d/\n", is_six ? "[" : "", host, is_six ? "]" : "", listening.port);
    fflush(stdout);
    return server_run(&listening, &(access_rules){chosen->host, chosen->origins}, &chosen->allowed,
                      chosen->settings, error);
}

int main(int argc, char **argv) {
    (void)argc;
    options chosen = {.settings = program_start("life-serve", &argv),
                      .port = 8000,
                      .allowed = {.message_bytes = 64 << 20, .cells = 1 << 28, .clients = 500}};
    chosen.settings.max_unpacked = 1 << 30;
    for (arguments args = arguments_start(argv, &program); arguments_next(&args);)
        arguments_read(&args, &chosen);
    lf_error error;
    return program_finish(serve(&chosen, &error), &error);
}
