/* Rules that count the eight neighbours of a cell, such as B3/S23. */
#include "life/rules/family.h"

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

static void spell(const lf_any_rule *rule, char text[LF_ANY_RULE_TEXT_SIZE]) {
    lf_rule_text(rule->counts, text);
}

static void compile(const lf_any_rule *any, lf_compiled_rule *compiled) {
    lf_rule rule = any->counts;
    compiled->is_life = rule.birth == LF_CONWAY.birth && rule.survival == LF_CONWAY.survival;
    compiled->counts_neighbours = true;
    for (int count = 0; count <= 8; count++) {
        compiled->next[0][count] = -(uint64_t)(rule.birth >> count & 1);
        compiled->next[1][count + 1] = -(uint64_t)(rule.survival >> count & 1);
    }
}

const lf_rule_family lf_birth_survival = {spell, compile};
