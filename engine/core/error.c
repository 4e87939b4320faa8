#include "core/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The length of the printable UTF-8 character at `text`, or 0 if there is none. */
static int printable_length(const unsigned char *text) {
    static const uint32_t least[] = {0, 0, 0xa0, 0x800, 0x10000};
    if (text[0] < 0x80) return text[0] >= ' ' && text[0] != 0x7f;
    if (text[0] < 0xc2 || text[0] > 0xf4) return 0;

    int length = 2 + (text[0] >= 0xe0) + (text[0] >= 0xf0);
    uint32_t code = text[0] & (0x7fU >> length);
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

void lf_make_printable(char *text) {
    while (*text) {
        int length = printable_length((const unsigned char *)text);
        if (length == 0) *text++ = '?';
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
