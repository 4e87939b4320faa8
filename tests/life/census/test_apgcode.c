#include "life/census/census.h"
#include "support/worlds.h"

static const char *code_of(lf_world *world) {
    static char code[LF_APGCODE_SIZE];
    static lf_error error;
    lf_status status = lf_world_apgcode(world, 100, code, &error);
    lf_world_free(world);
    return status == LF_OK ? code : error.message;
}

static lf_world *object(const char *code) {
    lf_world *world = NULL;
    ASSERT_OK(lf_world_from_apgcode(&world, code, NULL, NULL));
    return world;
}

Test(apgcode, each_phase_and_orientation_has_the_published_code) {
    const char *const codes[] = {"xs0_0",
                                 "xs4_33",
                                 "xp2_7",
                                 "xq4_153",
                                 "xq4_27deee6",
                                 "xp15_4r4z4r4",
                                 "xs15_0ggca96z3421",
                                 "xp30_w33z8kqrqk8zzzx33",
                                 "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"};
    for (size_t i = 0; i < LF_COUNT(codes) * 8; i++) {
        lf_world *start = object(codes[i / 8]);
        lf_world *turned = NULL;
        ASSERT_OK(lf_world_step(start, i % 8 * 3, NULL));
        ASSERT_OK(lf_world_transform(&turned, start, (lf_orientation)(i % 8), -70, 1000, NULL));
        cr_assert_str_eq(code_of(turned), codes[i / 8]);
        lf_world_free(start);
    }
}

Test(apgcode, names_belong_to_their_shapes) {
    const char *const shapes[][2] = {{"b2o$o2bo$bobo$2bo!", "loaf"},
                                     {"2o$obo$2bo$2b2o!", "eater 1"},
                                     {"b3o$3o!", "toad"},
                                     {"2bo$obo$bobo$bo!", "clock"},
                                     {"bo2bo$o$o3bo$4o!", "lightweight spaceship"}};
    for (size_t i = 0; i < LF_COUNT(shapes); i++)
        cr_assert_str_eq(lf_object_name(code_of(world_from_text(shapes[i][0]))), shapes[i][1]);
}

Test(apgcode, gaps_of_every_length_come_back) {
    for (int64_t gap = 2; gap < 130; gap++) {
        lf_world *block = object("xs4_33");
        lf_world *moved = NULL;
        lf_world *pair = NULL;
        ASSERT_OK(lf_world_transform(&moved, block, LF_UNTURNED, 2 + gap, gap % 7 * 3, NULL));
        ASSERT_OK(lf_world_combine(&pair, block, LF_UNION, moved, NULL));
        lf_world *again = object(code_of(pair));
        lf_box box;
        cr_assert(lf_world_bounding_box(again, &box));
        cr_assert_eq(lf_box_area(box), (double)((4 + gap) * (2 + gap % 7 * 3)));
        lf_world_free(again);
        lf_world_free(moved);
        lf_world_free(block);
    }
}

Test(apgcode, what_has_none_is_told_why) {
    cr_assert(strstr(code_of(world_from_text("b2o$2o$bo!")), "does not come back within 100"));
    cr_assert(strstr(code_of(world_from_text("2o999999b2o$2o999999b2o!")), "too large"));
    cr_assert(strstr(code_of(world_from_text("x = 1, y = 1, rule = /2/3\nA!")), "more than two"));
    cr_assert(strstr(code_of(world_from_text("x = 1, y = 1, rule = B2/S34H\no!")), "turned"));
}

Test(apgcode, a_bad_code_is_refused_at_its_place) {
    const char *const cases[][2] = {
        {"", "character 1: expected xs, xp or xq"},
        {"yl144_1_16_af", "character 1: expected xs, xp or xq"},
        {"xs_33", "character 3: expected a number, found '_33'"},
        {"xs4", "character 4: expected '_', found the end"},
        {"xs4_", "character 5: expected a digit or a small letter, found the end"},
        {"xp2_7y", "character 7: expected a digit or a small letter, found the end"},
        {"xs4_3A", "character 6: expected a digit or a small letter, found 'A'"},
        {"xs6_69", "of 6 cells, but holds 4"}};
    for (size_t i = 0; i < LF_COUNT(cases); i++) {
        lf_world *world = NULL;
        lf_error error;
        cr_assert_eq(lf_world_from_apgcode(&world, cases[i][0], NULL, &error), LF_ERROR_INPUT);
        cr_assert(!world && strstr(error.message, cases[i][1]), "%s", error.message);
    }
}
