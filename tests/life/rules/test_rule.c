#include "support/worlds.h"

Test(rule, every_spelling) {
    static const char *const spellings[][2] = {
        {"B36/S23", "B36/S23"},   {"b3s23", "B3/S23"},
        {"23/3", "B3/S23"},       {"S23/B3", "B3/S23"},
        {"s32b63", "B36/S23"},    {"Life", "B3/S23"},
        {"highlife", "B36/S23"},  {"B2/S", "B2/S"},
        {"/2", "B2/S"},           {"B/S", "B/S"},
        {"b3", "B3/S"},           {"S23", "B/S23"},
        {"B3/23", "B3/S23"},      {"S23/3", "B3/S23"},
        {"3/S23", "B3/S23"},      {"23/B3", "B3/S23"},
        {"LifeSuper", "B3/S23"},  {"B36/S23History", "B36/S23"},
        {" B3 / S23 ", "B3/S23"}, {"B012345678/S012345678", "B012345678/S012345678"}};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        lf_rule rule;
        char text[LF_RULE_TEXT_SIZE];
        ASSERT_OK(lf_rule_parse(spellings[i][0], &rule, NULL));
        cr_expect_str_eq(lf_rule_text(rule, text), spellings[i][1]);
    }
}

Test(rule, other_families_are_never_taken_for_life) {
    static const char *const refused[] = {"",        "23",        "B3/S2/",   "B9/S23",
                                          "B3/S23H", "23/3/4",    "B3/S2-i3", "B3/B23",
                                          "B3/S23V", "WireWorld", "B3/S23/4", "LifeHistoryHistory"};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        lf_rule rule;
        cr_expect_eq(lf_rule_parse(refused[i], &rule, NULL), LF_ERROR_INPUT, "%s", refused[i]);
    }
}
