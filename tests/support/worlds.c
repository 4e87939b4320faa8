#include "worlds.h"

#include <stdio.h>
#include <string.h>

#include "life/cells.h"

enum { TEXT_SIZE = 1 << 16 };

const char GLIDER_GUN[] = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$"
                          "2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

char last_warnings[4096];

static void note_warning(void *user, const char *message) {
    (void)user;
    size_t used = strlen(last_warnings);
    snprintf(last_warnings + used, sizeof last_warnings - used, "%s\n", message);
}

lf_settings noting_warnings(void) {
    lf_settings settings = lf_default_settings();
    settings.on_warning = note_warning;
    last_warnings[0] = '\0';
    return settings;
}

lf_world *world_from_bytes(const void *bytes, size_t size) {
    lf_settings settings = noting_warnings();
    lf_world *world = NULL;
    lf_error error;
    cr_assert_eq(lf_world_parse(&world, bytes, size, "in", LF_FORMAT_AUTO, &settings, &error),
                 LF_OK, "%s, reading:\n%.*s", error.message, size < 200 ? (int)size : 200,
                 (const char *)bytes);
    return world;
}

lf_world *world_from_text(const char *text) {
    return world_from_bytes(text, strlen(text));
}

lf_world *random_world(int64_t width, int64_t height, uint64_t seed, const lf_settings *settings) {
    lf_world *world = NULL;
    ASSERT_OK(lf_world_create(&world, width, height, settings, NULL));
    ASSERT_OK(lf_world_randomize(world, 0.5, seed, NULL));
    return world;
}

const char *picture_of(const lf_world *world) {
    static char picture[TEXT_SIZE];
    cr_assert_leq((lf_world_width(world) + 1) * lf_world_height(world), TEXT_SIZE);
    size_t length = 0;
    for (int64_t y = 0; y < lf_world_height(world); y++) {
        for (int64_t x = 0; x < lf_world_width(world); x++)
            picture[length++] = lf_world_cell(world, x, y) ? '#' : '.';
        picture[length++] = y + 1 < lf_world_height(world) ? '/' : '\0';
    }
    return picture;
}

const char *text_of(const lf_world *world, lf_format format) {
    ASSERT_OK(lf_world_save(world, "text-of", format, NULL));
    return file_text("text-of");
}

const char *error_from_bytes(const void *bytes, size_t size) {
    static lf_error error;
    lf_world *world = NULL;
    cr_assert_neq(lf_world_parse(&world, bytes, size, "in", LF_FORMAT_AUTO, NULL, &error), LF_OK,
                  "accepted:\n%.*s", size < 200 ? (int)size : 200, (const char *)bytes);
    cr_assert_null(world);
    return error.message;
}

const char *error_from_text(const char *text) {
    return error_from_bytes(text, strlen(text));
}

void assert_same_cells(const lf_world *actual, const lf_world *expected) {
    cr_assert_eq(lf_world_width(actual), lf_world_width(expected));
    cr_assert_eq(lf_world_height(actual), lf_world_height(expected));
    cr_assert_eq(lf_world_population(actual), lf_world_population(expected));
    for (int64_t y = 0; y < lf_world_height(actual); y++)
        for (int64_t x = 0; x < lf_world_width(actual); x++)
            if (lf_world_cell(actual, x, y) != lf_world_cell(expected, x, y))
                cr_assert_fail("cell (%ld, %ld) differs", (long)x, (long)y);
}

void recast(lf_world **world, bool as_tree) {
    lf_world *old = *world;
    ASSERT_OK(lf_world_recast(world, old, as_tree, (lf_budget){UINT64_MAX}, NULL));
    cr_assert_eq(lf_world_engine(*world), as_tree ? LF_ENGINE_HASHLIFE : LF_ENGINE_TILES);
    lf_world_free(old);
}

uint64_t checksum_of(const lf_world *world) {
    uint64_t checksum = 0;
    ASSERT_OK(lf_world_checksum(world, &checksum, NULL));
    return checksum;
}
