/* Worlds to and from text. Anything unexpected fails the test. */
#ifndef TESTS_WORLDS_H
#define TESTS_WORLDS_H

#include <criterion/criterion.h>
#include <lifefast/lifefast.h>

#include "scratch.h"

#define ASSERT_OK(call) cr_assert_eq((call), LF_OK, "%s failed", #call)

extern const char GLIDER_GUN[]; /* as RLE */

/* Settings that note warnings in `last_warnings`, a line each, starting afresh. */
lf_settings noting_warnings(void);
extern char last_warnings[4096];

lf_world *world_from_bytes(const void *bytes, size_t size);
lf_world *world_from_text(const char *text);
lf_world *random_world(int64_t width, int64_t height, uint64_t seed, const lf_settings *settings);

/* These return static storage, which the next call overwrites. */
const char *picture_of(const lf_world *world); /* rows of '.' and '#', with '/' between them */
const char *text_of(const lf_world *world, lf_format format);
const char *error_from_bytes(const void *bytes, size_t size);
const char *error_from_text(const char *text);

void assert_same_cells(const lf_world *actual, const lf_world *expected);

/* Replaces a world by its cells on the infinite plane, in a tree or in tiles. */
void recast(lf_world **world, bool as_tree);

uint64_t checksum_of(const lf_world *world);

#endif
