#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/arguments.h"
#include "common/program.h"
#include "server.h"

enum { MOST_ORIGINS = 64, MOST_CLIENTS = 10000 };

static const char help[] =
    "Usage: life-serve [flags]\n"
    "Serves a page for watching Life and looking at Go, and Life over WebSocket.\n"
    "\n"
    "      --port N           default 8000; 0 takes a free one\n"
    "      --host HOST        the address to listen on; default: loopback only\n"
    "      --allow-origin O   let a page at O connect, such as https://example.org;\n"
    "                         may be given more than once\n"
    "\n"
    "Limits:\n"
    "      --max-message SIZE of a message from a client; default 64M\n"
    "      --max-cells N      of a grid or a board; default 2^28\n"
    "      --max-clients N    connected at once; default 500\n"
    "      --idle-timeout SECONDS\n"
    "                         close a client that keeps the server waiting this long;\n"
    "                         default 0, for never\n"
    "\n"
    "General:\n" ARGUMENTS_COMMON_HELP "\n"
    "Examples:\n"
    "  life-serve\n"
    "  life-serve --port 9000 --max-memory 2G\n"
    "  life-serve --host 0.0.0.0 --max-clients 40 --idle-timeout 600\n";

typedef struct options {
    lf_settings settings;
    int port;
    const char *host;
    const char *origins[MOST_ORIGINS + 1];
    int origin_count;
} options;

static void add_origin(options *chosen, const char *origin) {
    if (!access_is_origin(origin))
        program_wrong_call("--allow-origin must be like https://example.org:8080, with no path, "
                           "not '%s'",
                           origin);
    if (chosen->origin_count == MOST_ORIGINS)
        program_wrong_call("--allow-origin can be given %d times at most", MOST_ORIGINS);
    chosen->origins[chosen->origin_count++] = origin;
}

static void parse_flag(arguments *args, options *chosen, quota *allowed) {
    if (argument_is(args, "--port", 0))
        chosen->port = (int)argument_count(args, 0, UINT16_MAX);
    else if (argument_is(args, "--host", 0))
        chosen->host = argument_text(args);
    else if (argument_is(args, "--allow-origin", 0))
        add_origin(chosen, argument_text(args));
    else if (argument_is(args, "--max-message", 0))
        allowed->message_bytes = argument_bytes(args);
    else if (argument_is(args, "--max-cells", 0))
        allowed->cells = argument_count(args, 1, INT64_MAX);
    else if (argument_is(args, "--max-clients", 0))
        allowed->clients = argument_count(args, 1, MOST_CLIENTS);
    else if (argument_is(args, "--idle-timeout", 0))
        allowed->idle_seconds = argument_seconds(args);
    else
        argument_common(args, &chosen->settings);
}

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

static lf_status serve(options *chosen, quota *allowed, lf_error *error) {
    LF_TRY(find_defaults(&chosen->settings, allowed, error));
    listeners listening;
    LF_TRY(listeners_open(&listening, chosen->host, chosen->port, error));
    const char *host = chosen->host ? chosen->host : "localhost";
    bool is_six = strchr(host, ':');
    printf("http://%s%s%s:%d/\n", is_six ? "[" : "", host, is_six ? "]" : "", listening.port);
    fflush(stdout);
    return server_run(&listening, &(access_rules){chosen->host, chosen->origins}, allowed,
                      chosen->settings, error);
}

int main(int argc, char **argv) {
    (void)argc;
    options chosen = {.settings = program_start("life-serve"), .port = 8000};
    quota allowed = {.message_bytes = 64 << 20, .cells = 1 << 28, .clients = 500};
    for (arguments args = arguments_start(argv, help); arguments_next(&args);)
        parse_flag(&args, &chosen, &allowed);
    lf_error error;
    return program_finish(serve(&chosen, &allowed, &error), &error);
}
