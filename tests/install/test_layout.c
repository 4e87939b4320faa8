/* What a program that was compiled against release 1.0 relies on. No number here may change. */
#include <criterion/criterion.h>
#include <lifefast/lifefast.h>

#define PINNED(expression, released)                                                               \
    cr_expect_eq((int64_t)(expression), released, "%s is %lld, but was released as %s",            \
                 #expression, (long long)(expression), #released)

#define STRUCT(type, size, alignment)                                                              \
    PINNED(sizeof(type), size);                                                                    \
    PINNED(_Alignof(type), alignment)

#define FIELD(type, field, offset, size)                                                           \
    PINNED(offsetof(type, field), offset);                                                         \
    PINNED(sizeof(((type *)0)->field), size)

Test(layout, of_errors_and_settings) {
    STRUCT(lf_error, 1088, 4);
    FIELD(lf_error, message, 0, 1024);
    FIELD(lf_error, system_error, 1024, 4);
    FIELD(lf_error, reserved, 1028, 60);

    STRUCT(lf_progress, 24, 8);
    FIELD(lf_progress, activity, 0, 4);
    FIELD(lf_progress, done, 8, 8);
    FIELD(lf_progress, total, 16, 8);

    STRUCT(lf_settings, 104, 8);
    FIELD(lf_settings, threads, 0, 4);
    FIELD(lf_settings, kernel, 4, 4);
    FIELD(lf_settings, max_memory, 8, 8);
    FIELD(lf_settings, on_progress, 16, 8);
    FIELD(lf_settings, on_warning, 24, 8);
    FIELD(lf_settings, user, 32, 8);
    /* Release 1.0 reserved all 64 bytes from here on. New settings take words from their end. */
    FIELD(lf_settings, reserved, 40, 56);
    FIELD(lf_settings, max_unpacked, 96, 8);
}

Test(layout, of_life) {
    STRUCT(lf_rule, 4, 2);
    FIELD(lf_rule, birth, 0, 2);
    FIELD(lf_rule, survival, 2, 2);

    STRUCT(lf_period, 24, 8);
    FIELD(lf_period, period, 0, 8);
    FIELD(lf_period, dx, 8, 8);
    FIELD(lf_period, dy, 16, 8);

    STRUCT(lf_box, 32, 8);
    FIELD(lf_box, xmin, 0, 8);
    FIELD(lf_box, ymin, 8, 8);
    FIELD(lf_box, xmax, 16, 8);
    FIELD(lf_box, ymax, 24, 8);
}

Test(layout, of_groups) {
    STRUCT(lf_group, 40, 8);
    FIELD(lf_group, colour, 0, 4);
    FIELD(lf_group, x, 8, 8);
    FIELD(lf_group, y, 16, 8);
    FIELD(lf_group, stones, 24, 8);
    FIELD(lf_group, liberties, 32, 8);

    STRUCT(lf_group_totals, 40, 8);
    FIELD(lf_group_totals, groups, 0, 8);
    FIELD(lf_group_totals, stones, 8, 8);
    FIELD(lf_group_totals, liberties, 16, 8);
    FIELD(lf_group_totals, taken_groups, 24, 8);
    FIELD(lf_group_totals, taken_stones, 32, 8);

    STRUCT(lf_batch, 72, 8);
    FIELD(lf_batch, boards, 0, 8);
    FIELD(lf_batch, width, 8, 4);
    FIELD(lf_batch, height, 12, 4);
    FIELD(lf_batch, points, 16, 8);
    FIELD(lf_batch, groups, 24, 8);
    FIELD(lf_batch, liberties, 32, 8);
    FIELD(lf_batch, reserved, 40, 32);
}

Test(layout, of_games) {
    STRUCT(lf_move, 24, 8);
    FIELD(lf_move, colour, 0, 4);
    FIELD(lf_move, x, 8, 8);
    FIELD(lf_move, y, 16, 8);

    STRUCT(lf_record_totals, 24, 8);
    FIELD(lf_record_totals, games, 0, 8);
    FIELD(lf_record_totals, moves, 8, 8);
    FIELD(lf_record_totals, captured, 16, 8);
}

Test(enums, of_errors_and_settings) {
    PINNED(sizeof(lf_status), 4);
    PINNED(LF_OK, 0);
    PINNED(LF_ERROR_ARGUMENT, 1);
    PINNED(LF_ERROR_INPUT, 2);
    PINNED(LF_ERROR_IO, 3);
    PINNED(LF_ERROR_MEMORY, 4);
    PINNED(LF_ERROR_UNSUPPORTED, 5);
    PINNED(LF_CANCELLED, 6);

    PINNED(sizeof(lf_kernel), 4);
    PINNED(LF_KERNEL_AUTO, 0);
    PINNED(LF_KERNEL_REFERENCE, 1);
    PINNED(LF_KERNEL_SCALAR, 2);
    PINNED(LF_KERNEL_SSE2, 3);
    PINNED(LF_KERNEL_AVX2, 4);
    PINNED(LF_KERNEL_AVX512, 5);
    PINNED(LF_KERNEL_NEON, 6);

    PINNED(sizeof(lf_activity), 4);
    PINNED(LF_ACTIVITY_READING, 0);
    PINNED(LF_ACTIVITY_STEPPING, 1);
    PINNED(LF_ACTIVITY_WRITING, 2);
    PINNED(LF_ACTIVITY_GO, 3);
}

Test(enums, of_life) {
    PINNED(sizeof(lf_edges), 4);
    PINNED(LF_EDGES_DEAD, 0);
    PINNED(LF_EDGES_WRAP, 1);
    PINNED(LF_EDGES_INFINITE, 2);

    PINNED(sizeof(lf_engine), 4);
    PINNED(LF_ENGINE_AUTO, 0);
    PINNED(LF_ENGINE_DENSE, 1);
    PINNED(LF_ENGINE_TILES, 2);
    PINNED(LF_ENGINE_HASHLIFE, 3);
    PINNED(LF_ENGINE_STREAMLIFE, 4);

    PINNED(sizeof(lf_format), 4);
    PINNED(LF_FORMAT_AUTO, 0);
    PINNED(LF_FORMAT_MATRIX, 1);
    PINNED(LF_FORMAT_ASCII, 2);
    PINNED(LF_FORMAT_JSON, 3);
    PINNED(LF_FORMAT_PBM, 4);
    PINNED(LF_FORMAT_RLE, 5);
    PINNED(LF_FORMAT_CELLS, 6);
    PINNED(LF_FORMAT_LIFE106, 7);
    PINNED(LF_FORMAT_MC, 8);
    PINNED(LF_FORMAT_NPY, 9);
}

Test(enums, of_go) {
    PINNED(sizeof(lf_point), 4);
    PINNED(LF_POINT_EMPTY, 0);
    PINNED(LF_POINT_BLACK, 1);
    PINNED(LF_POINT_WHITE, 2);
    PINNED(LF_POINT_OUT, 3);

    PINNED(sizeof(lf_verdict), 4);
    PINNED(LF_VERDICT_LEGAL, 0);
    PINNED(LF_VERDICT_OFF_BOARD, 1);
    PINNED(LF_VERDICT_OCCUPIED, 2);
    PINNED(LF_VERDICT_SUICIDE, 3);
    PINNED(LF_VERDICT_KO, 4);
    PINNED(LF_VERDICT_SUPERKO, 5);

    PINNED(sizeof(lf_ko_rule), 4);
    PINNED(LF_KO_RULE_SIMPLE, 0);
    PINNED(LF_KO_RULE_POSITIONAL, 1);

    PINNED(LF_RECORDS_VARIATIONS, 1);
    PINNED(LF_RECORDS_SUPERKO, 2);
    PINNED(LF_RECORDS_SGF_ONLY, 4);
}

Test(constants, are_as_released) {
    PINNED(LF_VERSION_MAJOR, 1);
    PINNED(LF_MAX_THREADS, 1024);
    PINNED(LF_RULE_TEXT_SIZE, 24);
    PINNED(LF_MAX_GENERATION, 4611686018427387904);
    PINNED(LF_MAX_COORDINATE, 4611686018427387904);
    PINNED(LF_MAX_SHADE_SHIFT, 60);
    PINNED(LF_POPULATION_TEXT_SIZE, 40);
    PINNED(LF_MAX_GOBAN_WIDTH, 1073741824);
    PINNED(LF_MAX_BATCH_POINTS, 4096);
    PINNED(LF_PASS, -1);
    PINNED(LF_TRAINING_PLANES, 6);
}
