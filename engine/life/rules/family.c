#include "life/rules/family.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "core/bits.h"
#include "core/error.h"

static const lf_rule_family *const families[] = {&lf_birth_survival};

static const struct {
    const char *name;
    const char *rule;
} named_rules[] = {
    {"Life", "B3/S23"},      {"Conway", "B3/S23"},
    {"HighLife", "B36/S23"}, {"DayAndNight", "B3678/S34678"},
    {"Seeds", "B2/S"},
};

/* What a rule that we cannot run seems to be. */
static const char *family_of(const char *text) {
    size_t length = strlen(text);
    int first = tolower((unsigned char)text[0]);
    int last = length ? toupper((unsigned char)text[length - 1]) : 0;
    const char *slash = strchr(text, '/');
    if (first == 'r' && isdigit((unsigned char)text[1])) return "a Larger than Life rule";
    if (strncmp(text, "MAP", 3) == 0) return "a non-totalistic rule";
    bool counts =
        first == '/' || isdigit(first) ||
        ((first == 'b' || first == 's') && (isdigit((unsigned char)text[1]) || text[1] == '/'));
    if (!counts) return isalpha(first) ? "a rule table, or an unknown name" : "malformed";
    if (slash && strchr(slash + 1, '/')) return "a Generations rule";
    if (last == 'H' || last == 'V') return last == 'H' ? "a hexagonal rule" : "a von Neumann rule";
    return strpbrk(text, "aceijknqrtwyz-") ? "a non-totalistic rule" : "malformed";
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

lf_status lf_any_rule_parse(const char *text, lf_any_rule *rule, lf_error *error) {
    char plain[LF_LONGEST_RULE + 1];
    int length = snprintf(
        plain, sizeof plain, "%.*s",
        (int)lf_min((int64_t)(strlen(text) - lf_marked_rule_suffix(text)), sizeof plain), text);
    const char *spelt = plain;
    for (size_t i = 0; i < LF_COUNT(named_rules); i++)
        if (strcasecmp(plain, named_rules[i].name) == 0) spelt = named_rules[i].rule;
    for (size_t i = 0; i < LF_COUNT(families) && length <= LF_LONGEST_RULE; i++) {
        *rule = (lf_any_rule){.family = (int)i};
        if (families[i]->parse(spelt, rule)) return LF_OK;
    }
    return LF_FAIL(error, LF_ERROR_INPUT,
                   "the rule '%.64s' is %s; only two-state rules like B3/S23, with counts from "
                   "0 to 8, are run",
                   text, family_of(text));
}

lf_status lf_rule_parse(const char *text, lf_rule *rule, lf_error *error) {
    lf_any_rule found;
    LF_TRY(lf_any_rule_parse(text, &found, error));
    *rule = found.counts;
    return LF_OK;
}

const char *lf_any_rule_text(const lf_any_rule *rule, char text[LF_ANY_RULE_TEXT_SIZE]) {
    return families[rule->family]->spell(rule, text);
}

lf_compiled_rule lf_any_rule_compile(const lf_any_rule *rule) {
    return families[rule->family]->compile(rule);
}
