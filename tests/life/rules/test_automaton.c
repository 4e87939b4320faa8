#include <string.h>

#include "core/bits.h"
#include "support/worlds.h"

static lf_automaton *parsed(const char *text) {
    lf_automaton *automaton = NULL;
    lf_error error;
    cr_assert_eq(lf_automaton_parse(&automaton, text, &error), LF_OK, "%s", error.message);
    return automaton;
}

Test(automaton, equal_ones_are_spelt_alike) {
    static const char *const spellings[][2] = {
        {"23/3", "B3/S23"},
        {" b63/s32 : t30,20 ", "B36/S23:T30,20"},
        {"B3/S23:P7", "B3/S23:P7,7"},
        {"B3/S23:T0,0", "B3/S23"},
        {"B2cekin/S12", "B2-a/S12"},
        {"B2cek3i_S12cei", "B2cek3i/S12cei"},
        {"B2aceikn3/S", "B23/S"},
        {"B4-qjrtwz/S", "B4aceikny/S"},
        {"b2s34h", "B2/S34H"},
        {"B13/S012V", "B13/S012V"},
        {"B2/S/C3", "/2/3"},
        {"g3b2s", "/2/3"},
        {"23/3/2", "B3/S23"},
        {"B2/S34H/C4", "34/2/4H"},
        {"w110", "W110"},
        {"MAPAAD//w==/5", "MAPAAD//w/5"},
        {"5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"},
        {"r2,c2,m0,s1..2,b3..3,nc", "R2,C0,M0,S1..2,B3..3,NC"},
        {"Life:T5+7,4", "B3/S23:T5+2,4"},
        {"Life:k6,4", "B3/S23:K6,4*"},
        {"Life:K5*+1,4", "B3/S23:K5*,4"},
        {"Life:S7,7", "B3/S23:S7"},
        {"Life:P30,0", "B3/S23:P30,0"}};
    for (size_t i = 0; i < LF_COUNT(spellings); i++) {
        lf_automaton *automaton = parsed(spellings[i][0]);
        cr_expect_str_eq(lf_automaton_text(automaton), spellings[i][1]);
        lf_automaton_free(automaton);
    }
}

Test(automaton, a_refusal_names_the_cause) {
    static const char *const refusals[][2] = {
        {"B9/S23", "at '9/S23': a cell has only 8"},
        {"B3/S2z", "at 'z': the count 2 takes only the letters aceikn"},
        {"B27/S3H", "at '7/S3H': a cell has only 6"},
        {"B2a/S3V", "at 'a/S3V': letters go only"},
        {"/2/257", "at '257': expected the number of states, from 2 to 256"},
        {"MAPAAAA", "not 4"},
        {"W31", "even"},
        {"R501,C0,M1,S1..2,B1..2,NM", "the range, from 1 to 500"},
        {"R1,C0,M1,S1..10,B1..2,NM", "at '10,B1..2,NM': expected a count, from 0 to 9"},
        {"R1,C0,M1,S1..2,B1..2", "at its end: expected ','"},
        {"/2/3History", "at 'History'"},
        {"Banks-I", "a rule table"},
        {"B3/S23:K10*,10*", "on one of its sides"},
        {"B3/S23:C10,0", "a side of 0"},
        {"B3/S23:T10+1,5+1", "only one side"},
        {"B3/S23:S4,5", "equal"},
        {"B3/S23:K4*,6+1", "twisted side"}};
    for (size_t i = 0; i < LF_COUNT(refusals); i++) {
        lf_automaton *automaton = NULL;
        lf_error error;
        cr_assert_neq(lf_automaton_parse(&automaton, refusals[i][0], &error), LF_OK);
        cr_expect_null(automaton);
        cr_expect_not_null(strstr(error.message, refusals[i][1]), "%s", error.message);
    }
}

static lf_status set_automaton(lf_world *world, const char *text) {
    lf_automaton *automaton = parsed(text);
    lf_status status = lf_world_set_automaton(world, automaton, NULL);
    lf_automaton_free(automaton);
    return status;
}

static void expect_automaton(const lf_world *world, const char *text) {
    lf_automaton *automaton = NULL;
    ASSERT_OK(lf_world_automaton(world, &automaton, NULL));
    cr_expect_str_eq(lf_automaton_text(automaton), text);
    lf_automaton_free(automaton);
}

Test(automaton, a_world_takes_its_rule_and_its_grid) {
    lf_world *world = world_from_text("3o!");
    expect_automaton(world, "B3/S23");
    cr_assert_eq(set_automaton(world, "B2/S:T2,2"), LF_ERROR_INPUT);
    expect_automaton(world, "B3/S23");
    ASSERT_OK(set_automaton(world, "B36/S23:T5,3"));
    expect_automaton(world, "B36/S23:T5,3");
    cr_expect_str_eq(picture_of(world), "...../.###./.....");
    ASSERT_OK(set_automaton(world, "B/S2"));
    expect_automaton(world, "B/S2:T5,3");
    cr_expect_eq(lf_world_rule(world).survival, 1 << 2);
    ASSERT_OK(lf_world_step(world, 1, NULL));
    cr_expect_str_eq(picture_of(world), "...../..#../.....");
    lf_world_free(world);
}

/* Narrow bands stay in their panels and hand each other halos, in every plane. */
Test(automaton, threads_share_a_narrow_grid_of_many_states) {
    lf_world *worlds[2];
    for (int i = 0; i < 2; i++) {
        lf_settings settings = lf_default_settings();
        settings.threads = 1 + 2 * i;
        worlds[i] = random_world(300, 3000, 1, &settings);
        ASSERT_OK(lf_world_set_engine(worlds[i], LF_ENGINE_DENSE, NULL));
        ASSERT_OK(set_automaton(worlds[i], "345/2/5"));
        ASSERT_OK(lf_world_step(worlds[i], 1001, NULL));
    }
    cr_expect_gt(lf_world_population(worlds[0]), 0);
    assert_same_cells(worlds[1], worlds[0]);
    lf_world_free(worlds[0]);
    lf_world_free(worlds[1]);
}

/* The trials' grids are too small for the deepest rounds. In the parity rule every error spreads.
 */
Test(automaton, deep_rounds_on_joined_edges_are_single_steps) {
    static const char *const rules[] = {"B1357/S1357:S2050", "B1357/S1357:K2048*+1,2051"};
    for (int rule = 0; rule < 2; rule++) {
        lf_world *worlds[2];
        for (int i = 0; i < 2; i++) {
            worlds[i] = random_world(2048, 2048, 1, NULL);
            ASSERT_OK(set_automaton(worlds[i], rules[rule]));
            for (int call = 0; call < (i ? 70 : 1); call++)
                ASSERT_OK(lf_world_step(worlds[i], i ? 1 : 70, NULL));
        }
        cr_expect_eq(checksum_of(worlds[0]), checksum_of(worlds[1]), "%s", rules[rule]);
        lf_world_free(worlds[0]);
        lf_world_free(worlds[1]);
    }
}
