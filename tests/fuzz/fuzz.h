/* What the libFuzzer targets share. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <lifefast/lifefast.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

static inline void require_printable(void *user, const char *message) {
    (void)user;
    lf_error cleaned;
    snprintf(cleaned.message, sizeof cleaned.message, "%s", message);
    lf_make_printable(cleaned.message);
    REQUIRE(message[0] && strcmp(cleaned.message, message) == 0);
}

static inline lf_settings fuzz_settings(void) {
    return (lf_settings){.threads = 1, .max_memory = 4 << 20, .on_warning = require_printable};
}

#endif
