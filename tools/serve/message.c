#include "message.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_ROOM = 256 };

message *message_new(quota *allowed) {
    message *note = calloc(1, sizeof *note);
    if (note) note->allowed = allowed;
    return note;
}

void message_free(message *note) {
    for (message *next; note; note = next) {
        next = note->next;
        if (note->bytes) free(note->bytes - MESSAGE_HEADROOM);
        quota_hold(note->allowed, &note->room, 0, NULL);
        free(note);
    }
}

static lf_status grow(message *note, size_t size) {
    size_t room = size + size / 4 + LEAST_ROOM;
    LF_TRY(quota_hold(note->allowed, &note->room, (double)room, &note->failure));
    char *moved =
        realloc(note->bytes ? note->bytes - MESSAGE_HEADROOM : NULL, MESSAGE_HEADROOM + room);
    if (!moved) return LF_FAIL_NO_MEMORY(&note->failure);
    note->bytes = moved + MESSAGE_HEADROOM;
    return LF_OK;
}

void *message_extend(message *note, size_t size) {
    if (note->status == LF_OK && note->size + size >= note->room)
        note->status = grow(note, note->size + size);
    if (note->status != LF_OK) return NULL;
    note->size += size;
    return note->bytes + note->size - size;
}

lf_status message_append(void *note, const void *bytes, size_t size) {
    void *end = message_extend(note, size);
    if (end && size > 0) memcpy(end, bytes, size);
    return end ? LF_OK : LF_ERROR_MEMORY;
}

lf_status message_status(const message *note, lf_error *error) {
    if (!note) return LF_FAIL_NO_MEMORY(error);
    if (note->status != LF_OK && error) *error = note->failure;
    return note->status;
}
