#include <inttypes.h>
#include <stdio.h>

#include "core/bits.h"
#include "support/worlds.h"

enum { TEXT_SIZE = 1 << 15 };

/* Frees the census. */
static char *describe(lf_census *census, char text[TEXT_SIZE], bool with_soups) {
    lf_census_totals totals = lf_census_summary(census);
    int used = snprintf(text, TEXT_SIZE, "%" PRId64, totals.longest_lifespan);
    if (with_soups)
        used += snprintf(text + used, 64, "@%" PRIu64 " %" PRIu64, totals.longest_soup,
                         totals.unsettled);
    lf_census_row row;
    for (uint64_t i = 0; (row = lf_census_kind(census, i)).apgcode; i++) {
        cr_assert_lt(used + 64 + strlen(row.apgcode), TEXT_SIZE);
        used += sprintf(text + used, " %" PRIu64 " %s", row.count, row.apgcode);
        if (with_soups) used += sprintf(text + used, "@%" PRIu64, row.first_soup);
    }
    lf_census_free(census);
    return text;
}

static const char *census_within(const char *pattern, uint64_t most) {
    static char text[TEXT_SIZE];
    lf_world *world = world_from_text(pattern);
    lf_census *census = NULL;
    ASSERT_OK(lf_census_of_world(&census, world, most, NULL));
    lf_world_free(world);
    return describe(census, text, false);
}

#define ASSERT_CENSUS(pattern, expected) cr_assert_str_eq(census_within(pattern, 100000), expected)

Test(census, methuselahs_leave_their_published_ash) {
    const char *ash = "1103 8 xs4_33 6 xq4_153 4 xp2_7 4 xs6_696 1 xs5_253 1 xs6_356 1 xs7_2596";
    cr_assert_str_eq(census_within("b2o$2o$bo!", 1103), ash);
    cr_assert_str_eq(census_within("b2o$2o$bo!", 1102), "-1");
    cr_assert(strstr(census_within("bo$3bo$2o2b3o!", 6000),
                     "5206 41 xp2_7 34 xs4_33 30 xs6_696 13 xq4_153"));
    ASSERT_CENSUS("6bo$2o$bo3b3o!", "130");
    ASSERT_CENSUS("x = 0, y = 0\n!", "0");
}

Test(census, a_glider_that_will_hit_something_is_not_yet_ash) {
    ASSERT_CENSUS("bo$2bo$3o2000$2010b2o$2010b2o!", "0 1 xq4_153 1 xs4_33");
    const char *ash = census_within("bo$2bo$3o2000$2001b2o$2001b2o!", 100000);
    cr_assert(strtol(ash, NULL, 10) > 7990, "%s", ash);
}

Test(census, a_pseudo_object_counts_as_its_parts) {
    ASSERT_CENSUS("2ob2o$2ob2o!", "0 2 xs4_33");
    ASSERT_CENSUS("o2bo$4o2$4o$o2bo!", "0 1 xs12_raar");
    ASSERT_CENSUS("2o$2o$2b2o$2b2o!", "0 1 xp2_318c");
    ASSERT_CENSUS("bo4bo$2bo4bo$3o2b3o!", "0 2 xq4_153");
    ASSERT_CENSUS("2ob2o$2ob2o2$2ob2o$2ob2o!", "0 4 xs4_33");
}

Test(census, oscillators_of_unrelated_periods_need_no_common_one) {
    ASSERT_CENSUS("10o50$3o50$9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!",
                  "2 1 xp15_4r4z4r4 1 xp2_7 1 xp30_w33z8kqrqk8zzzw33");
}

Test(census, what_grows_for_ever_is_named_by_its_growth) {
    cr_assert(strstr(census_within(GLIDER_GUN, 100000), " 1 yl30_1_5_"));
    const char *ash = census_within("6bo$4bob2o$4bobo$4bo$2bo$obo!", 100000);
    cr_assert(strstr(ash, "-1 ") == ash &&
                  strstr(ash, " 1 yl144_1_16_afb5f3db909e60548f086e22ee3353ac"),
              "%s", ash);
}

Test(census, a_gun_that_fires_at_a_distant_eater_does_not_grow_for_ever) {
    const char *ash = census_within("24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$"
                                    "2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$"
                                    "12b2o6992$7014b2o$7014bobo$7016bo$7016b2o!",
                                    40000);
    cr_assert(strstr(ash, "ov_p30") && !strstr(ash, "yl"), "%s", ash);
}

static char *search(lf_soups soups, const char *rule, lf_settings settings, char text[TEXT_SIZE]) {
    lf_automaton *automaton = NULL;
    ASSERT_OK(lf_automaton_parse(&automaton, rule, NULL));
    soups.rule = automaton;
    lf_census *census = NULL;
    ASSERT_OK(lf_census_of_soups(&census, &soups, 3000, &settings, NULL));
    lf_automaton_free(automaton);
    return describe(census, text, true);
}

/* A world does not go through the pond. */
static void assert_soup_is_as_its_world(lf_soups soup, const char *rule) {
    static char texts[2][TEXT_SIZE];
    lf_automaton *automaton = NULL;
    ASSERT_OK(lf_automaton_parse(&automaton, rule, NULL));
    soup.rule = automaton;
    lf_world *world = NULL;
    lf_census *both[2] = {NULL};
    ASSERT_OK(lf_world_from_soup(&world, &soup, NULL, NULL));
    ASSERT_OK(lf_census_of_world(&both[0], world, 10000, NULL));
    ASSERT_OK(lf_census_of_soups(&both[1], &soup, 10000, NULL, NULL));
    cr_assert_str_eq(describe(both[0], texts[0], false), describe(both[1], texts[1], false),
                     "%s, %s, soup %" PRIu64 ": %s, not %s", rule, soup.symmetry, soup.first,
                     texts[1], texts[0]);
    lf_world_free(world);
    lf_automaton_free(automaton);
}

Test(census, the_pond_agrees_with_a_world_in_every_symmetry) {
    const char *const rules[] = {"Life", "Life", "B3/S23-k", "B36/S125", "B2-a/S12", "B3/S2-i34q"};
    for (int i = 0; i < 120; i++)
        assert_soup_is_as_its_world(
            (lf_soups){"pond", lf_symmetry_name(i % 20), NULL, (uint64_t)i, 1}, rules[i / 20]);
}

Test(census, no_result_depends_on_the_kernel_or_the_threads) {
    static char texts[2][TEXT_SIZE];
    for (lf_kernel kernel = LF_KERNEL_REFERENCE; lf_kernel_name(kernel); kernel++) {
        if (!lf_kernel_available(kernel)) continue;
        lf_soups soups = {"kernels", .first = 5, .count = kernel == LF_KERNEL_REFERENCE ? 4 : 100};
        const char *rule = kernel % 2 ? "Life" : "B3/S23-k";
        cr_assert_str_eq(search(soups, rule, (lf_settings){3, kernel}, texts[0]),
                         search(soups, rule, (lf_settings){1}, texts[1]));
    }
}

Test(census, a_search_gives_apgluxes_counts) {
    static char text[TEXT_SIZE];
    lf_census *census = NULL;
    ASSERT_OK(
        lf_census_of_soups(&census, &(lf_soups){"lifefast", .count = 2000}, 100000, NULL, NULL));
    cr_assert_str_eq(strchr(describe(census, text, false), ' '),
                     " 13466 xs4_33 12510 xp2_7 6987 xs6_696 3890 xq4_153 2116 xs7_2596 1983 "
                     "xs5_253 1348 xs6_356 425 xs4_252 413 xs8_6996 154 xs7_25ac 94 xp2_7e 67 "
                     "xs12_g8o653z11 38 xp2_318c 33 xs6_25a4 16 xs14_g88m952z121 14 xs8_69ic 8 "
                     "xq4_6frc 7 xs7_178c 3 xs8_25ak8 2 xq4_27dee6 2 xs8_3pm 1 xs10_g8o652z01 1 "
                     "xs12_raar 1 xs14_g88b96z123 1 xs6_39c 1 xs6_bd 1 xs8_35ac 1 xs9_31ego");
}

static bool until_some_soups(void *user, const lf_progress *progress) {
    (void)user;
    return progress->activity == LF_ACTIVITY_SEARCHING && progress->done < 150;
}

Test(census, a_cancelled_search_has_counted_a_whole_range) {
    static char texts[2][TEXT_SIZE];
    lf_soups soups = {"cancel", .first = 7, .count = UINT64_MAX - 7};
    lf_census *census = NULL;
    lf_settings settings = {.threads = 2, .on_progress = until_some_soups};
    cr_assert_eq(lf_census_of_soups(&census, &soups, 3000, &settings, NULL), LF_CANCELLED);
    soups.count = lf_census_summary(census).soups;
    cr_assert_gt(soups.count, 0);
    cr_assert_str_eq(describe(census, texts[0], true),
                     search(soups, "Life", (lf_settings){1}, texts[1]));
}
