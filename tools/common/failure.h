/* Failing and printing as the library does. Nothing here touches the process's state. */
#ifndef TOOLS_FAILURE_H
#define TOOLS_FAILURE_H

#include <lifefast/lifefast.h>
#include <stdarg.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* Returns from the calling function if `call` fails. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        lf_status tried = (call);                                                                  \
        if (tried != LF_OK) return tried;                                                          \
    } while (0)

/* `error` may be NULL. */
PRINTF_LIKE(2) void program_describe(lf_error *error, const char *format, ...);
__attribute__((format(printf, 2, 0))) void
program_describe_list(lf_error *error, const char *format, va_list arguments);

/* Describes a failure and evaluates to `status`; macros so that analysers see the value. */
#define program_fail(error, status, ...) (program_describe(error, __VA_ARGS__), (status))
#define program_out_of_memory(error) program_fail(error, LF_ERROR_MEMORY, "out of memory")

/* For the program's own short lines of output. */
PRINTF_LIKE(3) lf_status program_print(lf_output *output, lf_error *error, const char *format, ...);

#endif
