/* What the page's two protocols share: commands in JSON, a view, and frames on request. */
#ifndef TOOLS_SERVE_API_H
#define TOOLS_SERVE_API_H

#include <jansson.h>

#include "client.h"

/* A rectangle of squares, each 2^shift cells a side. */
typedef struct api_view {
    int64_t x, y, width, height;
    int shift;
    bool shows_any_stone; /* of a square, and not just its top left point */
} api_view;

/* Set `peer`, and zero the rest. */
typedef struct api {
    client *peer;
    api_view view;
    bool is_frame_wanted; /* the client has shown the last one */
    bool has_changed;     /* since then */
    uint64_t commands_done;
    const char *cause; /* a word for the current command's failure, if it has a special one */
    double told_at;    /* of progress */
} api;

typedef struct api_command {
    json_t *fields;
    const char *name; /* "" for one that could not be read */
    message *file;    /* the message after an "open" or a "paste" */
} api_command;

/* "view" and "frame" are dealt with here, and give false, as does no message in time. A negative
 * time means for as long as it takes. Free a command with api_finish(). */
bool api_receive(api *link, double seconds, api_command *command);

/* The same for all that has come already, up to the first other command. */
bool api_receive_waiting(api *link, api_command *command);

/* Tells the client of a failure, if there was one. */
void api_finish(api *link, api_command *command, lf_status status, const lf_error *error);

/* A JSON number, or decimal text for one past 2^53. `name` is for the message. */
lf_status api_integer(const json_t *value, const char *name, int64_t least, int64_t most,
                      int64_t *number, lf_error *error);
lf_status api_field(const api_command *command, const char *name, int64_t least, int64_t most,
                    int64_t *number, lf_error *error);

/* "" if it is missing or no string. */
const char *api_text(const api_command *command, const char *name);

bool api_flag(const api_command *command, const char *name);

/* What messages call the file of an "open". */
const char *api_file_name(const api_command *command);

lf_status api_unknown(const api_command *command, lf_error *error);

json_t *api_decimal(int64_t number);
json_t *api_box(lf_box box);

/* Starts a message with this header, which it takes. The caller appends any body. */
message *api_message(const api *link, json_t *header);

/* The same with a type and the number of the current command added. */
message *api_reply(const api *link, const char *type, json_t *header);

/* Sends the message or else frees it, and returns `status`. */
lf_status api_send_if(api *link, message *note, lf_status status);

/* Tells of progress, unless that was done only just now. Returns whether it did. */
bool api_report(api *link, const lf_progress *progress);

/* A reply of this type with a `text`, and no body. */
void api_tell(api *link, const char *type, const char *text);

bool api_is_frame_due(const api *link);

/* Like api_message(), and adds the view to the header. */
message *api_start_frame(api *link, json_t *header);

#endif
