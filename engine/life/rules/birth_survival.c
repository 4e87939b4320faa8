/* Rules that count the eight neighbours of a cell, such as B3/S23. */
#include <ctype.h>
#include <string.h>

#include "life/rules/family.h"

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

static bool parse(const char *text, lf_any_rule *rule) {
    lf_rule *counts = &rule->counts;
    return parse_lettered(text, 'b', &counts->birth, 's', &counts->survival) ||
           parse_lettered(text, 's', &counts->survival, 'b', &counts->birth) ||
           parse_unlettered(text, counts);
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

static const char *spell(const lf_any_rule *rule, char text[LF_ANY_RULE_TEXT_SIZE]) {
    return lf_rule_text(rule->counts, text);
}

static lf_rule_masks compile(const lf_any_rule *any) {
    lf_rule rule = any->counts;
    lf_rule_masks masks = {.is_life = rule.birth == LF_CONWAY.birth &&
                                      rule.survival == LF_CONWAY.survival};
    for (int count = 0; count <= 8; count++) {
        masks.next[0][count] = -(uint64_t)(rule.birth >> count & 1);
        masks.next[1][count + 1] = -(uint64_t)(rule.survival >> count & 1);
    }
    return masks;
}

const lf_rule_family lf_birth_survival = {parse, spell, compile};
