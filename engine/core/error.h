#ifndef LF_CORE_ERROR_H
#define LF_CORE_ERROR_H

#include <stdarg.h>

#include "lifefast/common.h"

/* To gcc, plain `printf` means whatever the system's own takes. */
#ifdef __clang__
#define LF_PRINTF(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
#else
#define LF_PRINTF(format_at, values_at) __attribute__((format(gnu_printf, format_at, values_at)))
#endif

/* Returns from the calling function if `call` fails. */
#define LF_TRY(call)                                                                               \
    do {                                                                                           \
        lf_status tried = (call);                                                                  \
        if (tried != LF_OK) return tried;                                                          \
    } while (0)

LF_PRINTF(2, 3) void lf_describe(lf_error *error, const char *format, ...);
LF_PRINTF(2, 0) void lf_describe_list(lf_error *error, const char *format, va_list arguments);

/* Describes a failure and evaluates to `status`; a macro so that analysers see the value. */
#define LF_FAIL(error, status, ...) (lf_describe(error, __VA_ARGS__), (status))

/* "NAME: cannot VERB: ..." for errno. */
lf_status lf_fail_with_errno(lf_error *error, const char *name, const char *verb);

#define LF_FAIL_NO_MEMORY(error) LF_FAIL(error, LF_ERROR_MEMORY, "out of memory")

#endif
