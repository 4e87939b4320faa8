/* A rule of any family. To add a family or a way to write rules, give it a file and a row in a
 * table of family.c. */
#ifndef LF_LIFE_RULES_FAMILY_H
#define LF_LIFE_RULES_FAMILY_H

#include "kernels/life/life.h"
#include "lifefast/rule.h"

#define LF_CONWAY ((lf_rule){.birth = 1 << 3, .survival = 1 << 2 | 1 << 3})

enum { LF_ANY_RULE_TEXT_SIZE = 128, LF_LONGEST_RULE = 256 };

/* A rule belongs to the first family that can hold it. */
enum { LF_FAMILY_COUNTS, LF_FAMILY_TABLE, LF_FAMILY_RANGE };

/* What its family does not use is zero, so equal rules have equal bytes. */
typedef struct lf_any_rule {
    lf_rule counts;
    int family;
    lf_table table;
    int extra_states; /* beyond two */
    int is_history;
    int unused;
    lf_range range;
} lf_any_rule;

typedef struct lf_rule_family {
    /* Equal rules must come out alike. */
    void (*spell)(const lf_any_rule *rule, char text[LF_ANY_RULE_TEXT_SIZE]);
    /* Fills in what is particular to the family. */
    void (*compile)(const lf_any_rule *rule, lf_compiled_rule *compiled);
} lf_rule_family;

extern const lf_rule_family lf_birth_survival, lf_table_rules, lf_larger_than_life;

/* Fails with a message that points at the part that is wrong. */
lf_status lf_any_rule_parse(const char *text, lf_any_rule *rule, lf_error *error);
const char *lf_any_rule_text(const lf_any_rule *rule, char text[LF_ANY_RULE_TEXT_SIZE]);

/* What the kernels run. */
void lf_any_rule_compile(const lf_any_rule *rule, lf_compiled_rule *compiled);

static inline int lf_states_of(const lf_any_rule *rule) {
    return 2 + rule->extra_states;
}

/* For a rule of the 3x3. */
lf_table lf_table_of_rule(const lf_any_rule *rule);

/* Whether a cell comes to life with no live neighbour. */
bool lf_has_b0(const lf_any_rule *rule);

/* Golly's "History" and "Super" after a rule add states that mark cells: the odd ones are alive.
 * Parsing passes over that suffix, whose length this gives, or 0. */
size_t lf_marked_rule_suffix(const char *text);

bool lf_names_history(const char *text);

/* A two-state rule of the 3x3 with all the states of its History rule. */
lf_any_rule lf_with_history(lf_any_rule rule);
lf_any_rule lf_without_history(const lf_any_rule *rule);

#endif
