/* What the server allows, and its count of the memory that all clients hold together. */
#ifndef TOOLS_SERVE_QUOTA_H
#define TOOLS_SERVE_QUOTA_H

#include <stdatomic.h>

#include "core/error.h"
#include "lifefast/lifefast.h"

typedef struct quota {
    uint64_t message_bytes, cells, memory, clients;
    double idle_seconds; /* 0 for no limit */
    atomic_uint_fast64_t memory_held;
} quota;

/* Changes one holder's share from *held to `wanted` bytes. Only a rise can fail. */
lf_status quota_hold(quota *allowed, uint64_t *held, double wanted, lf_error *error);

lf_status quota_check_cells(const quota *allowed, int64_t width, int64_t height, lf_error *error);

#endif
