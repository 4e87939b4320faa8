#include "api.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/machine.h"

enum { MOST_COMMAND_BYTES = 1 << 20, MOST_VIEW_SIDE = 8192, MOST_VIEW_SQUARES = 1 << 24 };
static const double SECONDS_BETWEEN_REPORTS = 0.2;

lf_status api_integer(const json_t *value, const char *name, int64_t least, int64_t most,
                      int64_t *number, lf_error *error) {
    bool is_whole = json_is_integer(value);
    *number = json_integer_value(value);
    if (json_is_string(value)) {
        char *end = NULL;
        errno = 0;
        *number = strtoll(json_string_value(value), &end, 10);
        is_whole = errno == 0 && end != json_string_value(value) && *end == '\0';
    }
    if (is_whole && *number >= least && *number <= most) return LF_OK;
    return LF_FAIL(error, LF_ERROR_INPUT, "%s must be a whole number from %" PRId64 " to %" PRId64,
                   name, least, most);
}

lf_status api_field(const api_command *command, const char *name, int64_t least, int64_t most,
                    int64_t *number, lf_error *error) {
    return api_integer(json_object_get(command->fields, name), name, least, most, number, error);
}

const char *api_text(const api_command *command, const char *name) {
    const char *text = json_string_value(json_object_get(command->fields, name));
    return text ? text : "";
}

bool api_flag(const api_command *command, const char *name) {
    return json_is_true(json_object_get(command->fields, name));
}

const char *api_file_name(const api_command *command) {
    return api_text(command, "name")[0] ? api_text(command, "name") : "the text";
}

lf_status api_unknown(const api_command *command, lf_error *error) {
    if (!command->name[0])
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "a command is a JSON object of up to 1 MiB, with its name in \"do\"");
    return LF_FAIL(error, LF_ERROR_INPUT, "there is no command '%.64s'", command->name);
}

json_t *api_decimal(int64_t number) {
    return json_sprintf("%" PRId64, number);
}

json_t *api_box(lf_box box) {
    return json_pack("[oooo]", api_decimal(box.xmin), api_decimal(box.ymin), api_decimal(box.xmax),
                     api_decimal(box.ymax));
}

static int append_json(const char *bytes, size_t size, void *note) {
    return message_append(note, bytes, size) == LF_OK ? 0 : -1;
}

message *api_message(const api *link, json_t *header) {
    message *note = header ? message_new(client_quota(link->peer)) : NULL;
    if (note) {
        note->is_binary = true;
        /* jansson allocates as it writes, so it can fail though the message has not. */
        if (json_dump_callback(header, append_json, note, JSON_COMPACT) != 0 &&
            note->status == LF_OK)
            note->status = LF_FAIL_NO_MEMORY(&note->failure);
        message_append(note, "\n", 1);
    }
    json_decref(header);
    return note;
}

static message *message_of_both(const api *link, json_t *header, json_t *more) {
    if (json_object_update_new(header, more) == 0) return api_message(link, header);
    json_decref(header);
    return NULL;
}

message *api_reply(const api *link, const char *type, json_t *header) {
    return message_of_both(
        link, header,
        json_pack("{ss sI}", "type", type, "command", (json_int_t)link->commands_done + 1));
}

lf_status api_send_if(api *link, message *note, lf_status status) {
    if (status == LF_OK)
        client_send(link->peer, note);
    else
        message_free(note);
    return status;
}

void api_tell(api *link, const char *type, const char *text) {
    json_t *header = json_pack("{ss}", "text", text);
    /* An error that names a command says that this has failed. */
    bool is_error = strcmp(type, "error") == 0;
    client_send(link->peer, is_error
                                ? message_of_both(link, header, json_pack("{ss}", "type", type))
                                : api_reply(link, type, header));
}

bool api_report(api *link, const lf_progress *progress) {
    if (lf_wall_seconds() - link->told_at < SECONDS_BETWEEN_REPORTS) return false;
    link->told_at = lf_wall_seconds();
    bool is_bytes =
        progress->activity == LF_ACTIVITY_READING || progress->activity == LF_ACTIVITY_WRITING;
    const char *unit = progress->activity == LF_ACTIVITY_STEPPING ? "generations"
                       : is_bytes                                 ? "bytes"
                                                                  : "steps";
    lf_error text;
    lf_describe(&text, "%" PRIu64 " of %" PRIu64 " %s", progress->done, progress->total, unit);
    client_send(link->peer,
                api_reply(link, "progress",
                          json_pack("{ss ss sf sf}", "text", text.message, "unit", unit, "done",
                                    (double)progress->done, "total", (double)progress->total)));
    return true;
}

bool api_is_frame_due(const api *link) {
    return link->is_frame_wanted && link->has_changed;
}

message *api_start_frame(api *link, json_t *header) {
    const api_view *view = &link->view;
    link->is_frame_wanted = link->has_changed = false;
    json_t *common = json_pack("{ss sf sI s{so so sI sI si}}", "type", "frame", "max_message",
                               (double)client_quota(link->peer)->message_bytes, "done",
                               (json_int_t)link->commands_done, "view", "x", api_decimal(view->x),
                               "y", api_decimal(view->y), "width", (json_int_t)view->width,
                               "height", (json_int_t)view->height, "shift", view->shift);
    return message_of_both(link, header, common);
}

static lf_status set_view(api *link, const api_command *command, lf_error *error) {
    api_view view;
    int64_t shift = 0;
    LF_TRY(api_field(command, "shift", 0, LF_MAX_SHADE_SHIFT, &shift, error));
    view.shift = (int)shift;
    view.shows_any_stone = api_flag(command, "any_stone");
    int64_t most = LF_MAX_COORDINATE >> shift;
    LF_TRY(api_field(command, "x", -most, most, &view.x, error));
    LF_TRY(api_field(command, "y", -most, most, &view.y, error));
    LF_TRY(api_field(command, "width", 0, MOST_VIEW_SIDE, &view.width, error));
    LF_TRY(api_field(command, "height", 0, MOST_VIEW_SIDE, &view.height, error));
    if (view.width * view.height > MOST_VIEW_SQUARES)
        return LF_FAIL(error, LF_ERROR_INPUT, "a view can have up to 2^24 squares");
    if (view.x > most + 1 - view.width) view.width = most + 1 - view.x;
    if (view.y > most + 1 - view.height) view.height = most + 1 - view.y;
    link->view = view;
    link->has_changed = true;
    return LF_OK;
}

static void free_command(api_command *command) {
    json_decref(command->fields);
    message_free(command->file);
    *command = (api_command){0};
}

void api_finish(api *link, api_command *command, lf_status status, const lf_error *error) {
    free_command(command);
    const char *cause = link->cause ? link->cause : status == LF_ERROR_MEMORY ? "memory" : "other";
    if (status != LF_OK && status != LF_CANCELLED)
        client_send(
            link->peer,
            api_reply(link, "error", json_pack("{ss ss}", "text", error->message, "cause", cause)));
    link->commands_done++;
    link->cause = NULL;
    link->has_changed = true;
}

static bool read_command(api *link, message *note, api_command *command) {
    *command = (api_command){0};
    if (note->size <= MOST_COMMAND_BYTES)
        command->fields = json_loadb(note->bytes, note->size, 0, NULL);
    message_free(note);
    command->name = api_text(command, "do");

    lf_error error;
    link->told_at = lf_wall_seconds();
    if (strcmp(command->name, "open") == 0 || strcmp(command->name, "paste") == 0) {
        command->file = client_await(link->peer);
        if (command->file) return true;
    } else if (strcmp(command->name, "frame") == 0) {
        link->is_frame_wanted = true;
    } else if (strcmp(command->name, "view") != 0) {
        return true;
    } else if (set_view(link, command, &error) != LF_OK) {
        api_tell(link, "error", error.message);
    }
    free_command(command);
    return false;
}

bool api_receive(api *link, double seconds, api_command *command) {
    message *note = seconds < 0 ? client_await(link->peer) : client_receive(link->peer, seconds);
    return note && read_command(link, note, command);
}

bool api_receive_waiting(api *link, api_command *command) {
    for (message *note; (note = client_receive(link->peer, 0));)
        if (read_command(link, note, command)) return true;
    return false;
}
