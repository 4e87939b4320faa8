/* The ways to write a rule, and what their parsers share. */
#ifndef LF_LIFE_RULES_NOTATION_H
#define LF_LIFE_RULES_NOTATION_H

#include <ctype.h>
#include <string.h>

#include "life/rules/family.h"

/* After a failure, `at` is where the text goes wrong. */
typedef struct lf_rule_cursor {
    const char *at;
    char cause[96];
} lf_rule_cursor;

/* Each returns false without a cause if the text is not meant to be in its notation. *rule starts
 * as zero. */
typedef bool lf_notation(lf_rule_cursor *text, lf_any_rule *rule);
lf_notation lf_parse_counts, lf_parse_map, lf_parse_wolfram, lf_parse_larger;

/* Sets the cause, and returns false. */
__attribute__((format(printf, 2, 3))) bool lf_refuse_rule(lf_rule_cursor *text, const char *format,
                                                          ...);

/* Takes a word in either case, and the blanks around it. */
bool lf_take_sign(lf_rule_cursor *text, const char *word);
bool lf_take_number(lf_rule_cursor *text, const char *what, int least, int most, int *number);
bool lf_take_states(lf_rule_cursor *text, lf_any_rule *rule);
bool lf_expect_end(lf_rule_cursor *text);

/* The cells of a table's index that each neighbourhood has, without the middle one. */
enum { LF_MOORE = 0757, LF_HEXAGONAL = 0653, LF_VON_NEUMANN = 0252 };

/* For dead cells and live ones, and for each count of neighbours: a bit for each of Hensel's
 * letters that brings life. */
typedef struct lf_counts {
    int neighbours;
    uint16_t letters[2][9];
} lf_counts;

/* In alphabetical order. 0 and 8 neighbours have one bit, but no letter. */
const char *lf_letters_of(int count);

static inline uint16_t lf_all_letters(int count) {
    return (uint16_t)((1U << strlen(lf_letters_of(count))) - 1) | 1;
}

lf_table lf_table_of_counts(const lf_counts *counts);

/* False if the table cannot be written so. `counts->neighbours` is given. */
bool lf_counts_of_table(const lf_table *table, lf_counts *counts);

/* False unless the counts have no letters and all eight neighbours. */
bool lf_rule_of_counts(const lf_counts *counts, lf_rule *rule);
lf_counts lf_counts_of_rule(lf_rule rule);

/* Gives a rule whose states are set this table, in the family where it belongs. */
void lf_set_table(lf_any_rule *rule, const lf_table *table);

/* Each writes a table with so many states, or returns false if its notation cannot. */
typedef bool lf_table_speller(const lf_table *table, int states, char *text);
lf_table_speller lf_spell_counts, lf_spell_wolfram, lf_spell_map;

#endif
