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

/* Takes a letter if there is one, which it returns, and the counts after it. */
static int take_half(const char **text, uint16_t *counts) {
    int letter = take(text, 'b') ? 'b' : take(text, 's') ? 's' : 0;
    *counts = take_counts(text);
    return letter;
}

/* One letter tells both halves, and either half may be left out. Without any, survival is first. */
static bool parse(const char *text, lf_any_rule *rule) {
    uint16_t halves[2];
    int first = take_half(&text, &halves[0]);
    bool has_slash = take(&text, '/') || take(&text, '_');
    int second = take_half(&text, &halves[1]);
    bool births_first = first == 'b' || second == 's';
    rule->counts = (lf_rule){.birth = halves[!births_first], .survival = halves[births_first]};
    bool is_parted = has_slash || (first && (second || !halves[1]));
    return is_at_end(text) && is_parted && (!first || first != second);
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

static lf_compiled_rule compile(const lf_any_rule *any) {
    lf_rule rule = any->counts;
    lf_compiled_rule masks = {.is_life = rule.birth == LF_CONWAY.birth &&
                                         rule.survival == LF_CONWAY.survival};
    for (int count = 0; count <= 8; count++) {
        masks.next[0][count] = -(uint64_t)(rule.birth >> count & 1);
        masks.next[1][count + 1] = -(uint64_t)(rule.survival >> count & 1);
    }
    return masks;
}

const lf_rule_family lf_birth_survival = {parse, spell, compile};
