#include "life/rules/birth_survival.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "core/bits.h"
#include "core/error.h"

static const struct {
    const char *name;
    const char *rule;
} named_rules[] = {
    {"Life", "B3/S23"},      {"Conway", "B3/S23"},
    {"HighLife", "B36/S23"}, {"DayAndNight", "B3678/S34678"},
    {"Seeds", "B2/S"},       {"LifeHistory", "B3/S23"},
};

static uint16_t take_counts(const char **text) {
    uint16_t counts = 0;
    for (; **text >= '0' && **text <= '8'; ++*text)
        counts |= (uint16_t)(1U << (**text - '0'));
    return counts;
}

static bool take(const char **text, char wanted) {
    *text += strspn(*text, " \t");
    bool found = tolower((unsigned char)**text) == wanted;
    if (found) *text += 1 + strspn(*text + 1, " \t");
    return found;
}

static bool is_at_end(const char *text) {
    return text[strspn(text, " \t")] == '\0';
}

static bool parse_lettered(const char *text, char first, uint16_t *first_counts, char second,
                           uint16_t *second_counts) {
    if (!take(&text, first)) return false;
    *first_counts = take_counts(&text);
    if (!take(&text, '/')) take(&text, '_');
    if (!take(&text, second)) return false;
    *second_counts = take_counts(&text);
    return is_at_end(text);
}

static bool parse_unlettered(const char *text, lf_rule *rule) {
    text += strspn(text, " \t");
    rule->survival = take_counts(&text);
    if (!take(&text, '/')) return false;
    rule->birth = take_counts(&text);
    return is_at_end(text);
}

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

lf_status lf_rule_parse(const char *text, lf_rule *rule, lf_error *error) {
    for (size_t i = 0; i < LF_COUNT(named_rules); i++)
        if (strcasecmp(text, named_rules[i].name) == 0) text = named_rules[i].rule;

    lf_rule found;
    if (!parse_lettered(text, 'b', &found.birth, 's', &found.survival) &&
        !parse_lettered(text, 's', &found.survival, 'b', &found.birth) &&
        !parse_unlettered(text, &found))
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "the rule '%.64s' is %s; only two-state rules like B3/S23, with counts from "
                       "0 to 8, are run",
                       text, family_of(text));
    *rule = found;
    return LF_OK;
}

static char *put_counts(char *text, char letter, uint16_t counts) {
    *text++ = letter;
    for (int count = 0; count <= 8; count++)
        if (counts >> count & 1) *text++ = (char)('0' + count);
    return text;
}

const char *lf_rule_text(lf_rule rule, char text[LF_RULE_TEXT_SIZE]) {
    char *end = put_counts(text, 'B', rule.birth);
    *end++ = '/';
    *put_counts(end, 'S', rule.survival) = '\0';
    return text;
}

lf_rule_masks lf_rule_to_masks(lf_rule rule) {
    lf_rule_masks masks = {.is_life = rule.birth == LF_CONWAY.birth &&
                                      rule.survival == LF_CONWAY.survival};
    for (int count = 0; count <= 8; count++) {
        masks.next[0][count] = -(uint64_t)(rule.birth >> count & 1);
        masks.next[1][count + 1] = -(uint64_t)(rule.survival >> count & 1);
    }
    return masks;
}
