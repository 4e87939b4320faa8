/* Two-state birth/survival rules on the eight neighbours of a cell. */
#ifndef LIFEFAST_RULE_H
#define LIFEFAST_RULE_H

#include "common.h"

/* Bit n, from 0 to 8, is set if n live neighbours give birth, or let a cell survive. */
typedef struct lf_rule {
    uint16_t birth;
    uint16_t survival;
} lf_rule;

#define LF_RULE_TEXT_SIZE 24

/* Reads "B36/S23", "b3s23", "S23/B3", "23/3" (survival first), or a name such as "HighLife". */
LF_API lf_status lf_rule_parse(const char *text, lf_rule *rule, lf_error *error);

/* Writes the form "B3/S23" and returns `text`. */
LF_API const char *lf_rule_text(lf_rule rule, char text[LF_RULE_TEXT_SIZE]);

#endif
