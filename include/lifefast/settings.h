/* How a job may use the machine. No result depends on these. */
#ifndef LIFEFAST_SETTINGS_H
#define LIFEFAST_SETTINGS_H

#include "common.h"

#define LF_MAX_THREADS 1024

typedef enum lf_kernel {
    LF_KERNEL_AUTO = 0,  /* the fastest that this CPU runs */
    LF_KERNEL_REFERENCE, /* naive code, one cell at a time */
    LF_KERNEL_SCALAR,
    LF_KERNEL_SSE2,
    LF_KERNEL_AVX2,
    LF_KERNEL_AVX512,
    LF_KERNEL_NEON
} lf_kernel;

typedef enum lf_activity {
    LF_ACTIVITY_READING,
    LF_ACTIVITY_STEPPING,
    LF_ACTIVITY_WRITING,
    LF_ACTIVITY_GO, /* working through the points of boards */
    LF_ACTIVITY_SEARCHING,
    LF_ACTIVITY_PLAYING
} lf_activity;

/* How far the current call has come: in generations while stepping, in points for Go, in soups
 * while searching, in games while playing, and else in bytes. Later releases may add activities. */
typedef struct lf_progress {
    lf_activity activity;
    uint64_t done;
    uint64_t total; /* 0 when unknown */
} lf_progress;

/* Start from lf_default_settings(). Callbacks run on the calling thread, and must not use the
 * object that the call is working on. */
typedef struct lf_settings {
    int threads; /* at most this many; 0 for the cores that the process may use */
    lf_kernel kernel;
    uint64_t max_memory; /* bytes; 0 for most of what the process may use */
    /* Called now and then in long calls, and when a signal interrupts one. False cancels. */
    bool (*on_progress)(void *user, const lf_progress *progress);
    /* Called for input that is accepted but may not be what its author meant. */
    void (*on_warning)(void *user, const char *message);
    void *user;
    uint64_t reserved[7];  /* zero: room for later settings */
    uint64_t max_unpacked; /* bytes that one gzip input may unpack to; 0 for 1 TiB */
} lf_settings;

LF_API lf_settings lf_default_settings(void);

/* The name that --kernel takes, in static storage; NULL past the last kernel. */
LF_API const char *lf_kernel_name(lf_kernel kernel);

LF_API bool lf_kernel_available(lf_kernel kernel);

#endif
