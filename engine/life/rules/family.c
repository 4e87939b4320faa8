#include "life/rules/family.h"

#include <stdarg.h>
#include <stdio.h>
#include <strings.h>

#include "core/bits.h"
#include "core/error.h"
#include "io/span.h"
#include "life/rules/notation.h"

static const lf_rule_family *const families[] = {[LF_FAMILY_COUNTS] = &lf_birth_survival,
                                                 [LF_FAMILY_TABLE] = &lf_table_rules,
                                                 [LF_FAMILY_RANGE] = &lf_larger_than_life};

static lf_notation *const notations[] = {lf_parse_map, lf_parse_wolfram, lf_parse_larger,
                                         lf_parse_counts};

static const struct {
    const char *name;
    const char *rule;
} named_rules[] = {
    {"Life", "B3/S23"},      {"Conway", "B3/S23"},
    {"HighLife", "B36/S23"}, {"DayAndNight", "B3678/S34678"},
    {"Seeds", "B2/S"},
};

bool lf_refuse_rule(lf_rule_cursor *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text->cause, sizeof text->cause, format, arguments);
    va_end(arguments);
    return false;
}

static const char *past_blanks(const char *text) {
    while (*text == ' ' || *text == '\t')
        text++;
    return text;
}

bool lf_take_sign(lf_rule_cursor *text, const char *word) {
    const char *at = text->at = past_blanks(text->at);
    for (; *word; word++, at++)
        if (toupper((unsigned char)*at) != *word) return false;
    text->at = past_blanks(at);
    return true;
}

bool lf_take_number(lf_rule_cursor *text, const char *what, int least, int most, int *number) {
    const char *end = text->at;
    for (*number = 0; isdigit((unsigned char)*end) && *number <= most; end++)
        *number = *number * 10 + (*end - '0');
    if (end == text->at || *number < least || *number > most)
        return lf_refuse_rule(text, "expected %s, from %d to %d", what, least, most);
    text->at = end;
    return true;
}

bool lf_take_states(lf_rule_cursor *text, lf_any_rule *rule) {
    int states = 0;
    if (!lf_take_number(text, "the number of states", 2, LF_MOST_STATES, &states)) return false;
    rule->extra_states = states - 2;
    return true;
}

bool lf_expect_end(lf_rule_cursor *text) {
    text->at = past_blanks(text->at);
    return !*text->at || lf_refuse_rule(text, "expected the end of the rule");
}

size_t lf_marked_rule_suffix(const char *text) {
    static const char *const suffixes[] = {"History", "Super"};
    for (size_t i = 0; i < LF_COUNT(suffixes); i++) {
        size_t length = strlen(suffixes[i]);
        if (strlen(text) > length && strcasecmp(text + strlen(text) - length, suffixes[i]) == 0)
            return length;
    }
    return 0;
}

bool lf_names_history(const char *text) {
    return lf_marked_rule_suffix(text) == strlen("History");
}

static lf_status fail_to_parse(const char *text, const lf_rule_cursor *fault, lf_error *error) {
    char rest[LF_QUOTE_SIZE] = "its end";
    if (!fault->cause[0])
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "the rule '%.100s' is a rule table, or an unknown name; rules that are run "
                       "look like B3/S23, B2-a/S12, 345/2/4 or R5,C0,M1,S34..58,B34..45,NM",
                       text);
    if (*fault->at) lf_quote(lf_span_of(fault->at), rest);
    return LF_FAIL(error, LF_ERROR_INPUT, "the rule '%.100s' is malformed at %s: %s", text, rest,
                   fault->cause);
}

lf_status lf_any_rule_parse(const char *text, lf_any_rule *rule, lf_error *error) {
    size_t length = strlen(text) - lf_marked_rule_suffix(text);
    if (length > LF_LONGEST_RULE)
        return LF_FAIL(error, LF_ERROR_INPUT, "a rule has at most %d characters", LF_LONGEST_RULE);
    char plain[LF_LONGEST_RULE + 1];
    *((char *)memcpy(plain, text, length) + length) = '\0';
    const char *spelt = past_blanks(plain);
    for (size_t i = 0; i < LF_COUNT(named_rules); i++)
        if (strcasecmp(plain, named_rules[i].name) == 0) spelt = named_rules[i].rule;
    lf_rule_cursor cursor = {spelt};
    bool is_parsed = false;
    for (size_t i = 0; i < LF_COUNT(notations) && !is_parsed && !cursor.cause[0]; i++) {
        *rule = (lf_any_rule){0};
        cursor.at = spelt;
        is_parsed = notations[i](&cursor, rule);
    }
    if (is_parsed && text[length] && (rule->extra_states || rule->family == LF_FAMILY_RANGE)) {
        cursor.at = text + length;
        is_parsed = lf_refuse_rule(&cursor, "only a two-state rule of the 3x3 takes this suffix");
    }
    return is_parsed ? LF_OK : fail_to_parse(text, &cursor, error);
}

lf_status lf_rule_parse(const char *text, lf_rule *rule, lf_error *error) {
    lf_any_rule found;
    LF_TRY(lf_any_rule_parse(text, &found, error));
    if (found.family != LF_FAMILY_COUNTS)
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "the rule '%.100s' is not a two-state birth/survival rule; "
                       "lf_automaton_parse() reads it",
                       text);
    *rule = found.counts;
    return LF_OK;
}

const char *lf_any_rule_text(const lf_any_rule *rule, char text[LF_ANY_RULE_TEXT_SIZE]) {
    families[rule->family]->spell(rule, text);
    return text;
}

void lf_any_rule_compile(const lf_any_rule *rule, lf_compiled_rule *compiled) {
    int states = lf_states_of(rule);
    memset(compiled, 0, offsetof(lf_compiled_rule, circuit.gates));
    compiled->states = (lf_states){states, lf_planes_for(states), rule->is_history};
    families[rule->family]->compile(rule, compiled);
}

bool lf_has_b0(const lf_any_rule *rule) {
    return (rule->counts.birth & 1) || lf_table_at(&rule->table, 0) ||
           (rule->range.reach && rule->range.birth[0] == 0);
}
