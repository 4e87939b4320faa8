/* The version, and how calls report failure. */
#ifndef LIFEFAST_COMMON_H
#define LIFEFAST_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The library's own build may export its functions in another way. */
#ifndef LF_EXPORT
#define LF_EXPORT __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
#define LF_API extern "C" LF_EXPORT
#else
#define LF_API LF_EXPORT
#endif

#define LF_VERSION_MAJOR 1
#define LF_VERSION_MINOR 1

typedef enum lf_status {
    LF_OK = 0,
    LF_ERROR_ARGUMENT,    /* the caller passed a value that makes no sense */
    LF_ERROR_INPUT,       /* a file or pattern is not what it should be */
    LF_ERROR_IO,          /* a read or write failed */
    LF_ERROR_MEMORY,      /* the job does not fit in the memory allowed */
    LF_ERROR_UNSUPPORTED, /* this CPU or build lacks what was asked for */
    LF_CANCELLED          /* the progress callback asked to stop */
} lf_status;

/* Filled in by a call that fails; every lf_error parameter may be NULL, but no other pointer
 * unless its function says so.
 * The message is one line of UTF-8 without control codes, safe to print. */
typedef struct lf_error {
    char message[1024];
    int system_error; /* errno, where the system refused something; else 0 */
    int reserved[15];
} lf_error;

/* "MAJOR.MINOR.PATCH" of the library that is running, in static storage. */
LF_API const char *lf_version(void);

/* Replaces control codes and bytes that are not UTF-8 with '?', in place. */
LF_API void lf_make_printable(char *text);

#endif
