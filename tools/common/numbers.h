/* Numbers as people type them. Each parser is false for anything else, and past 64 bits. */
#ifndef TOOLS_NUMBERS_H
#define TOOLS_NUMBERS_H

#include <stdbool.h>
#include <stdint.h>

/* 1000, 1e6, 2.5e3 or 2^40, exactly. */
bool parse_count(const char *text, uint64_t *count);

/* Two counts as WxH, or one for a square. */
bool parse_size(const char *text, uint64_t *width, uint64_t *height);

/* At least one byte: 4096, 512M, 1.5G or 4GiB, in powers of 1024. */
bool parse_bytes(const char *text, uint64_t *bytes);

#endif
