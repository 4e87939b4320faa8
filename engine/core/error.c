#include "core/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/utf8.h"

void lf_make_printable(char *text) {
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t code = 0;
        int length = lf_utf8_decode(text, end, &code);
        if (length == 0 || lf_is_control(code))
            *text++ = '?';
        else
            text += length;
    }
}

void lf_describe_list(lf_error *error, const char *format, va_list arguments) {
    if (!error) return;
    /* Formatted aside, since an argument may be the old message. */
    lf_error described = {0};
    vsnprintf(described.message, sizeof described.message, format, arguments);
    lf_make_printable(described.message);
    *error = described;
}

void lf_describe(lf_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    lf_describe_list(error, format, arguments);
    va_end(arguments);
}

lf_status lf_fail_with_errno(lf_error *error, const char *name, const char *verb) {
    int cause = errno;
    lf_describe(error, "%s: cannot %s: %s", name, verb, strerror(cause));
    if (error) error->system_error = cause;
    return LF_ERROR_IO;
}
