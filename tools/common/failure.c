#include "failure.h"

#include <stdio.h>
#include <string.h>

void program_describe_list(lf_error *error, const char *format, va_list arguments) {
    if (!error) return;
    error->system_error = 0;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    lf_make_printable(error->message);
}

void program_describe(lf_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    program_describe_list(error, format, arguments);
    va_end(arguments);
}

lf_status program_print(lf_output *output, lf_error *error, const char *format, ...) {
    char text[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return lf_output_write(output, text, strlen(text), error);
}
