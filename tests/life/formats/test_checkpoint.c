#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/bits.h"
#include "life/formats/checkpoint.h"
#include "support/worlds.h"

TestSuite(checkpoint, .init = enter_scratch_folder, .fini = remove_scratch_folder);

/* The values are Python's, by pow(). */
Test(checkpoint, the_checksum_is_the_sum_that_is_documented) {
    lf_world *world = world_from_text("#CXRLE Pos=-100,-7\n2o200$300bo!");
    cr_expect_eq(checksum_of(world), UINT64_C(18143474000730938968));
    lf_world_free(world);
}

Test(checkpoint, every_store_has_the_same_checksum) {
    lf_world *world = random_world(333, 150, 1, NULL);
    for (int full = 0; full < 2; full++) {
        uint64_t checksum = checksum_of(world);
        cr_expect_neq(checksum, 0);
        ASSERT_OK(lf_world_set_edges(world, LF_EDGES_INFINITE, NULL));
        cr_expect_eq(checksum_of(world), checksum);
        recast(&world, true);
        cr_expect_eq(checksum_of(world), checksum);
        ASSERT_OK(lf_world_set_edges(world, LF_EDGES_DEAD, NULL));
        ASSERT_OK(lf_world_randomize(world, 1, 1, NULL));
    }
    lf_world_free(world);
}

/* A change that leaves the world as it was, such as one to a line end, need not be refused. */
static void expect_refused_or_same(const char *bytes, size_t size, const char *name,
                                   const char *rle) {
    lf_world *world = NULL;
    lf_error error;
    if (lf_world_parse(&world, bytes, size, name, LF_FORMAT_AUTO, NULL, &error) == LF_OK)
        cr_assert_str_eq(text_of(world, LF_FORMAT_RLE), rle, "%s: %.*s", name, (int)size, bytes);
    else
        cr_assert(strncmp(error.message, name, strlen(name)) == 0, "%s", error.message);
    lf_world_free(world);
}

static void try_all_damage(const lf_world *world, const char *name) {
    char *rle = strdup(text_of(world, LF_FORMAT_RLE));
    ASSERT_OK(lf_world_save_checkpoint(world, name, NULL));
    char bytes[4096];
    FILE *file = fopen(name, "rb");
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    lf_world *whole = NULL;
    ASSERT_OK(lf_world_load(&whole, name, LF_FORMAT_AUTO, NULL, NULL));
    cr_assert_str_eq(text_of(whole, LF_FORMAT_RLE), rle);
    for (size_t at = 0; at < size; at++) {
        expect_refused_or_same(bytes, at, name, rle);
        for (int bit = 0; bit < 8; bit++) {
            bytes[at] = (char)(bytes[at] ^ 1 << bit);
            expect_refused_or_same(bytes, size, name, rle);
            bytes[at] = (char)(bytes[at] ^ 1 << bit);
        }
    }
    lf_world_free(whole);
    free(rle);
}

Test(checkpoint, no_cut_or_flipped_bit_gives_another_world) {
    static const char *const names[] = {"a.pbm",    "a.rle",    "a.mc",
                                        "a.pbm.gz", "a.rle.gz", "a.mc.gz"};
    for (lf_edges edges = LF_EDGES_DEAD; edges <= LF_EDGES_INFINITE; edges++) {
        lf_world *world = random_world(21, 12, 7, NULL);
        ASSERT_OK(lf_world_set_edges(world, edges, NULL));
        ASSERT_OK(lf_world_step(world, 13, NULL));
        for (size_t i = 0; i < LF_COUNT(names); i++)
            try_all_damage(world, names[i]);
        lf_world_free(world);
    }
}

static lf_status read_with_recorded_rule(const char *rule) {
    lf_world *world = world_from_text("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!");
    ASSERT_OK(lf_world_save_checkpoint(world, "a.rle", NULL));
    lf_world_free(world);
    const char *saved = file_text("a.rle");
    const char *field = strstr(saved, " rule=B36/S23 ");
    cr_assert_not_null(field);
    char text[1024];
    snprintf(text, sizeof text, "%.*s rule=%s%s", (int)(field - saved), saved, rule,
             strchr(field + 1, ' '));
    lf_status status =
        lf_world_parse(&world, text, strlen(text), "a.rle", LF_FORMAT_AUTO, NULL, NULL);
    cr_assert(status != LF_OK || !strstr(text_of(world, LF_FORMAT_RLE), "checkpoint"));
    lf_world_free(world);
    return status;
}

Test(checkpoint, its_rule_may_be_spelt_in_any_way_but_must_be_the_same) {
    cr_expect_eq(read_with_recorded_rule("23/36"), LF_OK);
    cr_expect_eq(read_with_recorded_rule("b63s32"), LF_OK);
    cr_expect_eq(read_with_recorded_rule("B3/S23"), LF_ERROR_INPUT);
    cr_expect_eq(read_with_recorded_rule("B36/S2x"), LF_ERROR_INPUT);
}

Test(checkpoint, it_reads_back_in_the_memory_that_is_foretold) {
    static const char *const names[] = {"a.pbm", "a.rle", "a.mc"};
    for (int trial = 0; trial < 36; trial++) {
        lf_world *world = random_world(200 + 53 * trial, 1500 - 37 * trial, 1, NULL);
        if (trial % 4 == 0) ASSERT_OK(lf_world_randomize(world, 0.001, 1, NULL));
        ASSERT_OK(lf_world_set_edges(world, trial % 2 ? LF_EDGES_WRAP : LF_EDGES_INFINITE, NULL));
        const char *name = names[trial % 3];
        lf_format format = LF_FORMAT_AUTO;
        ASSERT_OK(lf_format_of_path(name, &format, NULL));
        lf_settings settings = {.max_memory = (uint64_t)lf_checkpoint_reading_bytes(world, format)};
        ASSERT_OK(lf_world_save_checkpoint(world, name, NULL));
        lf_world_free(world);
        lf_error error;
        cr_expect_eq(lf_world_load(&world, name, LF_FORMAT_AUTO, &settings, &error), LF_OK,
                     "%d: %s", trial, error.message);
        lf_world_free(world);
    }
}
