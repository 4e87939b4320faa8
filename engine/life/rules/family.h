/* A rule of any family. To add a family, give it a file and a row in the table of family.c. */
#ifndef LF_LIFE_RULES_FAMILY_H
#define LF_LIFE_RULES_FAMILY_H

#include "kernels/life/life.h"
#include "lifefast/rule.h"

#define LF_CONWAY ((lf_rule){.birth = 1 << 3, .survival = 1 << 2 | 1 << 3})

enum { LF_ANY_RULE_TEXT_SIZE = LF_RULE_TEXT_SIZE, LF_LONGEST_RULE = 256 };

typedef struct lf_any_rule {
    lf_rule counts;
    int family; /* its row in the table, where birth and survival is 0 */
} lf_any_rule;

typedef struct lf_rule_family {
    bool (*parse)(const char *text, lf_any_rule *rule);
    /* Equal rules must come out alike. */
    const char *(*spell)(const lf_any_rule *rule, char text[LF_ANY_RULE_TEXT_SIZE]);
    lf_compiled_rule (*compile)(const lf_any_rule *rule);
} lf_rule_family;

extern const lf_rule_family lf_birth_survival;

lf_status lf_any_rule_parse(const char *text, lf_any_rule *rule, lf_error *error);
const char *lf_any_rule_text(const lf_any_rule *rule, char text[LF_ANY_RULE_TEXT_SIZE]);

/* Golly's "History" and "Super" after a rule add states that only mark cells: the odd ones are
 * alive. Gives that suffix's length, or 0. */
size_t lf_marked_rule_suffix(const char *text);

/* What the kernels run. */
lf_compiled_rule lf_any_rule_compile(const lf_any_rule *rule);

#endif
