/* Larger than Life: R5,C0,M1,S34..58,B34..45,NM, or in Kellie Evans's notation 5,34,45,34,58. */
#include <stdio.h>

#include "life/rules/notation.h"

enum { MOST_REACH = 500, MOST_CELLS = (2 * MOST_REACH + 1) * (2 * MOST_REACH + 1) };

static bool expect(lf_rule_cursor *text, const char *sign) {
    return lf_take_sign(text, sign) || lf_refuse_rule(text, "expected '%s'", sign);
}

static bool expect_field(lf_rule_cursor *text, const char *letter) {
    return expect(text, ",") && expect(text, letter);
}

static bool take_limits(lf_rule_cursor *text, const char *between, int most, int limits[2]) {
    return lf_take_number(text, "a count", 0, most, &limits[0]) && expect(text, between) &&
           lf_take_number(text, "a count", 0, most, &limits[1]);
}

static bool take_fields(lf_rule_cursor *text, lf_any_rule *rule, int most) {
    lf_range *range = &rule->range;
    int states = 0;
    if (!expect_field(text, "C") ||
        !lf_take_number(text, "the number of states", 0, LF_MOST_STATES, &states) ||
        !expect_field(text, "M") ||
        !lf_take_number(text, "whether the middle counts", 0, 1, &range->counts_middle) ||
        !expect_field(text, "S") || !take_limits(text, "..", most, range->survival) ||
        !expect_field(text, "B") || !take_limits(text, "..", most, range->birth) ||
        !expect_field(text, "N"))
        return false;
    rule->extra_states = states > 2 ? states - 2 : 0;
    range->shape = toupper((unsigned char)*text->at);
    if (!range->shape || !strchr("MNC", range->shape))
        return lf_refuse_rule(text, "the neighbourhood must be NM, NN or NC");
    text->at++;
    return true;
}

static bool take_rule(lf_rule_cursor *text, lf_any_rule *rule, bool has_letters, int most) {
    lf_range *range = &rule->range;
    *range = (lf_range){.shape = 'M', .counts_middle = 1};
    if (!lf_take_number(text, "the range", 1, MOST_REACH, &range->reach)) return false;
    if (has_letters) return take_fields(text, rule, most) && lf_expect_end(text);
    return expect(text, ",") && take_limits(text, ",", most, range->birth) && expect(text, ",") &&
           take_limits(text, ",", most, range->survival) && lf_expect_end(text);
}

bool lf_parse_larger(lf_rule_cursor *text, lf_any_rule *rule) {
    bool has_letters = lf_take_sign(text, "R");
    const char *start = text->at;
    size_t digits = strspn(start, "0123456789");
    if (digits == 0 || (!has_letters && start[digits] != ',')) return false;
    rule->family = LF_FAMILY_RANGE;
    if (!take_rule(text, rule, has_letters, MOST_CELLS)) return false;
    /* Only now is it known how high the counts may go. */
    text->at = start;
    return take_rule(text, rule, has_letters, lf_range_cells(&rule->range));
}

static void spell(const lf_any_rule *rule, char text[LF_ANY_RULE_TEXT_SIZE]) {
    const lf_range *range = &rule->range;
    snprintf(text, LF_ANY_RULE_TEXT_SIZE, "R%d,C%d,M%d,S%d..%d,B%d..%d,N%c", range->reach,
             rule->extra_states ? lf_states_of(rule) : 0, range->counts_middle, range->survival[0],
             range->survival[1], range->birth[0], range->birth[1], range->shape);
}

static void compile(const lf_any_rule *rule, lf_compiled_rule *compiled) {
    compiled->range = rule->range;
}

const lf_rule_family lf_larger_than_life = {spell, compile};
