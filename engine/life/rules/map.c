/* Rules that are written as their table: MAP and its base64, and Wolfram's numbers. */
#include <stdio.h>

#include "io/span.h"
#include "life/rules/notation.h"

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static const struct {
    int neighbours, digits;
} SIZES[] = {{LF_VON_NEUMANN, 6}, {LF_HEXAGONAL, 22}, {LF_MOORE, 86}};

/* A map lists only the cells of its neighbourhood. */
static int place_in_map(int index, int neighbours) {
    int place = 0;
    for (int bit = 8; bit >= 0; bit--)
        if ((neighbours | LF_MIDDLE_BIT) >> bit & 1) place = place * 2 + (index >> bit & 1);
    return place;
}

static lf_table table_of_map(const char *digits, int neighbours) {
    lf_table table = {{0}};
    for (int index = 0; index < LF_TABLE_SIZE; index++) {
        int place = place_in_map(index, neighbours);
        lf_table_add(&table, index,
                     (strchr(DIGITS, digits[place / 6]) - DIGITS) >> (5 - place % 6) & 1);
    }
    return table;
}

bool lf_parse_map(lf_rule_cursor *text, lf_any_rule *rule) {
    if (!lf_take_sign(text, "MAP")) return false;
    const char *digits = text->at;
    /* A slash is a digit too, so only the length tells where the states start. */
    int length = (int)strspn(digits, DIGITS);
    for (int i = 2; i >= 0; i--) {
        int size = SIZES[i].digits;
        if (length != size && (length < size || digits[size] != '/' || length > size + 5)) continue;
        text->at += size;
        lf_take_sign(text, "==");
        if ((lf_take_sign(text, "/") && !lf_take_states(text, rule)) || !lf_expect_end(text))
            return false;
        lf_table table = table_of_map(digits, SIZES[i].neighbours);
        lf_set_table(rule, &table);
        return true;
    }
    text->at += length;
    return lf_refuse_rule(text, "a MAP has 86, 22 or 6 digits of base64, not %d", length);
}

bool lf_spell_map(const lf_table *table, int states, char *text) {
    char *digits = lf_put_text(text, "MAP");
    for (int i = 0;; i++) {
        uint8_t values[86] = {0};
        for (int index = 0; index < LF_TABLE_SIZE; index++) {
            int place = place_in_map(index, SIZES[i].neighbours);
            values[place / 6] |= (uint8_t)(lf_table_at(table, index) << (5 - place % 6));
        }
        for (int at = 0; at < SIZES[i].digits; at++)
            digits[at] = DIGITS[values[at]];
        lf_table again = table_of_map(digits, SIZES[i].neighbours);
        /* Golly 3.3 reads a two-state hexagonal map with its cells in another order. */
        bool is_safe = SIZES[i].neighbours != LF_HEXAGONAL || states > 2;
        if (i < 2 && (!is_safe || memcmp(&again, table, sizeof again) != 0)) continue;
        snprintf(digits + SIZES[i].digits, states > 2 ? sizeof "/256" : 1, "/%d", states);
        return true;
    }
}

/* Live cells stay, and each row grows from the three cells above it. */
static lf_table table_of_wolfram(int number) {
    lf_table table = {{0}};
    for (int index = 0; index < LF_TABLE_SIZE; index++)
        lf_table_add(&table, index, (index & LF_MIDDLE_BIT) || (number >> (index >> 6) & 1));
    return table;
}

bool lf_parse_wolfram(lf_rule_cursor *text, lf_any_rule *rule) {
    int number = 0;
    if (!lf_take_sign(text, "W") || !isdigit((unsigned char)*text->at)) return false;
    const char *start = text->at;
    if (!lf_take_number(text, "an even number", 0, 254, &number) || !lf_expect_end(text))
        return false;
    text->at = start;
    if (number % 2) return lf_refuse_rule(text, "expected an even number, from 0 to 254");
    lf_table table = table_of_wolfram(number);
    lf_set_table(rule, &table);
    return true;
}

bool lf_spell_wolfram(const lf_table *table, int states, char *text) {
    int number = 0;
    for (int above = 1; above < 8; above++)
        number |= lf_table_at(table, above << 6) << above;
    lf_table again = table_of_wolfram(number);
    if (states > 2 || memcmp(&again, table, sizeof again) != 0) return false;
    snprintf(text, LF_ANY_RULE_TEXT_SIZE, "W%d", number);
    return true;
}
