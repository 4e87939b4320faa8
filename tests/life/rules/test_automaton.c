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
    static const char *const spellings[][2] = {{"23/3", "B3/S23"},
                                               {" b63/s32 : t30,20 ", "B36/S23:T30,20"},
                                               {"B3/S23:P7", "B3/S23:P7,7"},
                                               {"B3/S23:T0,0", "B3/S23"}};
    for (size_t i = 0; i < LF_COUNT(spellings); i++) {
        lf_automaton *automaton = parsed(spellings[i][0]);
        cr_expect_str_eq(lf_automaton_text(automaton), spellings[i][1]);
        lf_automaton_free(automaton);
    }
}

Test(automaton, a_refusal_names_the_cause) {
    static const char *const refusals[][2] = {{"B9/S23", "B9/S23"},
                                              {"B3/S23:K10,10", "Klein bottle"},
                                              {"B3/S23:T10,0", "one direction"},
                                              {"B3/S23:T10+1,5", "shifted"}};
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
