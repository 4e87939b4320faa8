#include "io/output.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/bits.h"
#include "core/settings.h"

static void fail_with_errno(lf_output *output) {
    output->status = lf_fail_with_errno(&output->failure, output->name, "write");
}

static bool may_go_on(lf_output *output) {
    uint64_t total = output->expected >= output->written ? output->expected : 0;
    if (output->status == LF_OK)
        output->status = lf_report_progress(&output->settings, LF_ACTIVITY_WRITING, output->written,
                                            total, &output->failure);
    return output->status == LF_OK;
}

lf_status lf_output_status(const lf_output *output, lf_error *error) {
    if (output->status != LF_OK && error) *error = output->failure;
    return output->status;
}

lf_status lf_output_open_sink(lf_output **output, lf_sink *sink, void *user,
                              const lf_settings *settings, lf_error *error) {
    *output = NULL;
    lf_settings own;
    LF_TRY(lf_settings_take(&own, settings, error));
    lf_output *opened = *output = malloc(sizeof *opened);
    if (!opened) return LF_FAIL_NO_MEMORY(error);
    memset(opened, 0, offsetof(lf_output, buffer));
    opened->settings = own;
    opened->sink = sink;
    opened->sink_user = user;
    opened->file.fd = -1;
    return LF_OK;
}

lf_status lf_output_open(lf_output **output, const char *path, const lf_settings *settings,
                         lf_error *error) {
    LF_TRY(lf_output_open_sink(output, NULL, NULL, settings, error));
    lf_output *opened = *output;
    snprintf(opened->name, sizeof opened->name, "%s", strcmp(path, "-") == 0 ? "<stdout>" : path);

    const char *cause = lf_is_gzip_name(path) ? lf_gzip_start(&opened->gzip, true) : NULL;
    if (cause) {
        free(opened);
        *output = NULL;
        return LF_FAIL(error, cause == lf_gzip_no_memory ? LF_ERROR_MEMORY : LF_ERROR_UNSUPPORTED,
                       "%s: cannot compress: %s", path, cause);
    }

    /* Opening a pipe waits for its reader, and a signal may come first. */
    while (!lf_replacement_open(&opened->file, path)) {
        if (errno != EINTR) fail_with_errno(opened);
        if (may_go_on(opened)) continue;
        lf_status status = lf_output_status(opened, error);
        lf_output_free(opened);
        *output = NULL;
        return status;
    }
    opened->is_terminal = lf_os_is_terminal(opened->file.fd);
    return LF_OK;
}

static void send_bytes(lf_output *output, const void *bytes, size_t size) {
    if (output->sink) {
        if (size == 0 || !may_go_on(output)) return;
        output->status = output->sink(output->sink_user, bytes, size);
        if (output->status != LF_OK)
            lf_describe(&output->failure, "%s",
                        output->status == LF_ERROR_MEMORY ? "out of memory"
                                                          : "the sink did not take the output");
        return;
    }
    for (size_t done = 0; done < size && may_go_on(output);) {
        int64_t count = lf_os_write(output->file.fd, (const char *)bytes + done, size - done);
        if (count < 0 && errno != EINTR) fail_with_errno(output);
        done += count > 0 ? (size_t)count : 0;
    }
}

static void send_compressed(lf_output *output, size_t size, bool last) {
    unsigned char packed[LF_MOST_OUTPUT_ROOM];
    lf_gzip_buffers buffers = {.in = (const unsigned char *)output->buffer, .in_size = size};
    for (bool whole = false; lf_output_is_good(output) && (last ? !whole : buffers.in_size > 0);) {
        buffers.out = packed;
        buffers.out_size = sizeof packed;
        const char *cause = lf_gzip_run(output->gzip, &buffers, last, &whole);
        if (cause)
            output->status = LF_FAIL(&output->failure, LF_ERROR_IO, "%s: cannot compress: %s",
                                     output->name, cause);
        send_bytes(output, packed, sizeof packed - buffers.out_size);
    }
}

void lf_output_drain(lf_output *output, size_t size) {
    if (output->gzip)
        send_compressed(output, size, false);
    else
        send_bytes(output, output->buffer, size);
    output->written += size;
    output->used -= size;
    memmove(output->buffer, output->buffer + size, output->used);
}

lf_status lf_output_write(lf_output *output, const void *bytes, size_t size, lf_error *error) {
    for (size_t done = 0; done < size && lf_output_is_good(output);) {
        size_t piece = (size_t)lf_min((int64_t)(size - done), LF_MOST_OUTPUT_ROOM);
        memcpy(lf_output_room(output), (const char *)bytes + done, piece);
        lf_output_advance(output, piece);
        done += piece;
    }
    return lf_output_status(output, error);
}

void lf_output_text(lf_output *output, const char *text) {
    lf_output_write(output, text, strlen(text), NULL);
}

lf_status lf_output_printf(lf_output *output, lf_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(lf_output_room(output), LF_MOST_OUTPUT_ROOM, format, arguments);
    va_end(arguments);
    lf_output_advance(output, (size_t)lf_min(lf_max(length, 0), LF_MOST_OUTPUT_ROOM - 1));
    return lf_output_status(output, error);
}

lf_status lf_output_flush(lf_output *output, lf_error *error) {
    lf_output_drain(output, output->used);
    return lf_output_status(output, error);
}

bool lf_output_can_rewrite(const lf_output *output) {
    return output->file.target[0] != '\0' && !output->gzip;
}

lf_status lf_output_rewrite(lf_output *output, uint64_t offset, const void *bytes, size_t size,
                            lf_error *error) {
    LF_TRY(lf_output_flush(output, error));
    if (!lf_output_can_rewrite(output) || offset > output->written ||
        size > output->written - offset)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "%s: those bytes cannot be rewritten",
                       output->name);
    for (size_t done = 0; done < size && lf_output_is_good(output);) {
        int64_t count =
            lf_os_write_at(output->file.fd, (const char *)bytes + done, size - done, offset + done);
        if (count < 0 && errno != EINTR) fail_with_errno(output);
        done += count > 0 ? (size_t)count : 0;
    }
    return lf_output_status(output, error);
}

lf_status lf_output_commit(lf_output *output, lf_error *error) {
    LF_TRY(lf_output_flush(output, error));
    if (output->gzip) send_compressed(output, 0, true);
    if (lf_output_is_good(output) && !output->sink && !lf_replacement_commit(&output->file))
        fail_with_errno(output);
    return lf_output_status(output, error);
}

void lf_output_free(lf_output *output) {
    if (!output) return;
    lf_replacement_close(&output->file);
    lf_gzip_free(output->gzip);
    free(output);
}

bool lf_output_is_terminal(const lf_output *output) {
    return output->is_terminal;
}
