/* The protocol of existing Life clients: one request, and then a message for each generation. */
#include <jansson.h>
#include <math.h>
#include <string.h>

#include "conversations.h"
#include "io/span.h"

enum { MOST_OTHER_BYTES = 64 << 10, SCRATCH_BYTES = 1 << 20 };

typedef struct request {
    lf_world *world;
    uint64_t steps;
    double delay;
    bool keep_open;
    uint64_t memory_held;
} request;

typedef struct span {
    size_t start, end;
} span;

static size_t end_of_string(const char *text, size_t size, size_t at) {
    for (at++; at < size && text[at] != '"'; at++)
        at += text[at] == '\\';
    return at;
}

/* As a tree of values, a grid would take forty bytes a cell. So it is cut out here for the engine's
 * scanner, and jansson gets the rest. Empty if there is no such list. */
static span find_grid(const char *text, size_t size) {
    static const char key[] = "\"initial_state\"";
    bool is_after_key = false;
    size_t start = 0;
    int64_t depth = 0;
    for (size_t at = 0; at < size; at++) {
        if (text[at] == '"') {
            size_t end = end_of_string(text, size, at);
            is_after_key = depth == 1 && end < size && end - at == sizeof key - 2 &&
                           memcmp(text + at, key, sizeof key - 1) == 0;
            at = end;
        } else if (text[at] == '[' || text[at] == '{') {
            if (++depth == 2 && is_after_key && text[at] == '[') start = at;
        } else if ((text[at] == ']' || text[at] == '}') && --depth == 1 && start) {
            return (span){start, at + 1};
        }
    }
    return (span){0, 0};
}

static lf_status parse_others(json_t **fields, const message *note, span grid, lf_error *error) {
    char text[MOST_OTHER_BYTES];
    size_t after = note->size - grid.end;
    if (grid.start + after + 2 > sizeof text)
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "expected a list of rows in initial_state, and under 64 KiB beside it");
    size_t size = grid.start;
    memcpy(text, note->bytes, size);
    if (grid.end) size = (size_t)(lf_put_text(text + size, "[]") - text);
    memcpy(text + size, note->bytes + grid.end, after);
    json_error_t cause;
    *fields = json_loadb(text, size + after,
                         JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &cause);
    if (!*fields) return LF_FAIL(error, LF_ERROR_INPUT, "not JSON: %s", cause.text);
    return LF_OK;
}

static lf_status read_fields(request *job, const json_t *fields, span grid, lf_error *error) {
    json_t *steps = json_object_get(fields, "steps");
    json_t *delay = json_object_get(fields, "delay");
    json_t *keep_open = json_object_get(fields, "keep_open");
    double count = json_number_value(steps);
    job->delay = json_number_value(delay);
    const char *fault = NULL;
    if (!json_is_object(fields))
        fault = "the request must be a JSON object";
    else if (!grid.end)
        fault = "initial_state must be a list of rows";
    else if (!json_is_number(steps) || count != floor(count) || count > (double)LF_MAX_GENERATION)
        fault = "steps must be a whole number, up to 2^62";
    else if ((delay && !json_is_null(delay) && !json_is_number(delay)) || job->delay < 0)
        fault = "delay must be a number of seconds, and not negative";
    else if (keep_open && !json_is_boolean(keep_open) && !json_is_null(keep_open))
        fault = "keep_open must be true or false";
    if (fault) return LF_FAIL(error, LF_ERROR_INPUT, "%s", fault);
    job->steps = count > 0 ? (uint64_t)count : 0;
    job->keep_open = json_is_true(keep_open);
    return LF_OK;
}

/* Returns the code to close with, or 0. */
static int read_request(request *job, client *peer, const message *note, lf_error *error) {
    span grid = find_grid(note->bytes, note->size);
    json_t *fields = NULL;
    lf_status status = parse_others(&fields, note, grid, error);
    if (status == LF_OK) status = read_fields(job, fields, grid, error);
    json_decref(fields);
    if (status != LF_OK) return CLOSE_BAD_REQUEST;

    /* Writing the text takes far longer than stepping, so more threads would not help. */
    lf_settings settings = client_settings(peer);
    settings.threads = 1;
    status = lf_world_parse(&job->world, note->bytes + grid.start, grid.end - grid.start,
                            "initial_state", LF_FORMAT_JSON, &settings, error);
    if (status != LF_OK) return status == LF_ERROR_MEMORY ? CLOSE_TRY_LATER : CLOSE_BAD_REQUEST;
    quota *allowed = client_quota(peer);
    if (quota_check_cells(allowed, lf_world_width(job->world), lf_world_height(job->world), error))
        return CLOSE_TOO_BIG;
    double bytes = 2 * (double)lf_world_memory(job->world) + SCRATCH_BYTES;
    return quota_hold(allowed, &job->memory_held, bytes, error) ? CLOSE_TRY_LATER : 0;
}

static lf_status send_generation(client *peer, const lf_world *world, lf_error *error) {
    message *note = message_new(client_quota(peer));
    lf_output *output = NULL;
    lf_status status = message_status(note, error);
    if (status == LF_OK) status = lf_output_open_sink(&output, message_append, note, NULL, error);
    if (status == LF_OK) status = lf_world_write(world, output, LF_FORMAT_JSON, error);
    if (status == LF_OK) status = lf_output_commit(output, error);
    lf_output_free(output);
    if (status != LF_OK) {
        message_status(note, error);
        message_free(note);
        return status;
    }
    note->size--; /* its newline */
    return client_send(peer, note) ? LF_OK : LF_CANCELLED;
}

static lf_status run_request(client *peer, const request *job, lf_error *error) {
    for (uint64_t done = 0; done < job->steps; done++) {
        LF_TRY(lf_world_step(job->world, 1, error));
        LF_TRY(send_generation(peer, job->world, error));
        if (!client_sleep(peer, job->delay)) return LF_CANCELLED;
    }
    return LF_OK;
}

void talk_generations(client *peer) {
    request job = {.keep_open = true};
    for (message *note; job.keep_open && (note = client_await(peer));) {
        job = (request){0};
        lf_error error = {""};
        int code = read_request(&job, peer, note, &error);
        message_free(note);
        if (!code && run_request(peer, &job, &error) != LF_OK) code = CLOSE_TRY_LATER;
        lf_world_free(job.world);
        quota_hold(client_quota(peer), &job.memory_held, 0, NULL);
        if (code) client_close(peer, code, error.message);
    }
}
