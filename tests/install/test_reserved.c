/* A reserved word can be given a meaning later only if no program gets away with setting it now. */
#include <criterion/criterion.h>
#include <lifefast/lifefast.h>

#include "core/bits.h"
#include "support/scratch.h"

TestSuite(reserved, .init = enter_scratch_folder, .fini = remove_scratch_folder);

static const uint64_t NOT_ZERO[] = {1, UINT64_C(1) << 63};

static lf_status create_world(const lf_settings *settings, lf_error *error) {
    lf_world *world = NULL;
    lf_status status = lf_world_create(&world, 3, 3, settings, error);
    lf_world_free(world);
    return status;
}

static lf_status load_world(const lf_settings *settings, lf_error *error) {
    write_file("in.rle", "3o!");
    lf_world *world = NULL;
    lf_status status = lf_world_load(&world, "in.rle", LF_FORMAT_AUTO, settings, error);
    lf_world_free(world);
    return status;
}

static lf_status parse_world(const lf_settings *settings, lf_error *error) {
    lf_world *world = NULL;
    lf_status status = lf_world_parse(&world, "3o!", 3, "text", LF_FORMAT_AUTO, settings, error);
    lf_world_free(world);
    return status;
}

static lf_status open_output(const lf_settings *settings, lf_error *error) {
    lf_output *output = NULL;
    lf_status status = lf_output_open(&output, "out", settings, error);
    lf_output_free(output);
    return status;
}

static lf_status discard(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return LF_OK;
}

static lf_status open_sink(const lf_settings *settings, lf_error *error) {
    lf_output *output = NULL;
    lf_status status = lf_output_open_sink(&output, discard, NULL, settings, error);
    lf_output_free(output);
    return status;
}

static lf_status create_goban(const lf_settings *settings, lf_error *error) {
    lf_goban *goban = NULL;
    lf_status status = lf_goban_create(&goban, 3, 3, settings, error);
    lf_goban_free(goban);
    return status;
}

static lf_status create_records(const lf_settings *settings, lf_error *error) {
    lf_records *records = NULL;
    lf_status status = lf_records_create(&records, 0, settings, error);
    lf_records_free(records);
    return status;
}

static lf_batch one_board(void) {
    static const uint8_t points[] = {LF_POINT_BLACK, LF_POINT_EMPTY};
    return (lf_batch){.boards = 1, .width = 2, .height = 1, .points = points};
}

static lf_status group_batch(const lf_settings *settings, lf_error *error) {
    lf_batch batch = one_board();
    return lf_batch_groups(&batch, settings, error);
}

static void check_settings_of(lf_status (*call)(const lf_settings *, lf_error *)) {
    lf_settings settings = lf_default_settings();
    cr_assert_eq(call(&settings, NULL), LF_OK);
    for (size_t word = 0; word < LF_COUNT(settings.reserved); word++) {
        for (size_t i = 0; i < LF_COUNT(NOT_ZERO); i++) {
            settings = lf_default_settings();
            settings.reserved[word] = NOT_ZERO[i];
            lf_error error = {0};
            cr_assert_eq(call(&settings, &error), LF_ERROR_ARGUMENT, "word %zu passed", word);
            cr_assert_str_eq(error.message, "settings must start from lf_default_settings()");
        }
    }
}

Test(reserved, settings_are_refused_by_lf_world_create) {
    check_settings_of(create_world);
}

Test(reserved, settings_are_refused_by_lf_world_load) {
    check_settings_of(load_world);
}

Test(reserved, settings_are_refused_by_lf_world_parse) {
    check_settings_of(parse_world);
}

Test(reserved, settings_are_refused_by_lf_output_open) {
    check_settings_of(open_output);
}

Test(reserved, settings_are_refused_by_lf_output_open_sink) {
    check_settings_of(open_sink);
}

Test(reserved, settings_are_refused_by_lf_goban_create) {
    check_settings_of(create_goban);
}

Test(reserved, settings_are_refused_by_lf_records_create) {
    check_settings_of(create_records);
}

Test(reserved, settings_are_refused_by_lf_batch_groups) {
    check_settings_of(group_batch);
}

Test(reserved, words_of_a_batch_are_refused) {
    lf_batch batch = one_board();
    cr_assert_eq(lf_batch_groups(&batch, NULL, NULL), LF_OK);
    for (size_t word = 0; word < LF_COUNT(batch.reserved); word++) {
        for (size_t i = 0; i < LF_COUNT(NOT_ZERO); i++) {
            batch = one_board();
            batch.reserved[word] = NOT_ZERO[i];
            lf_error error = {0};
            cr_assert_eq(lf_batch_groups(&batch, NULL, &error), LF_ERROR_ARGUMENT,
                         "word %zu passed", word);
            cr_assert_str_eq(error.message, "a batch's reserved words must be zero");
        }
    }
}
