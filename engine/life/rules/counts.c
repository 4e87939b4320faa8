/* Rules that are written as counts of neighbours: B3/S23, 23/3, B2-a/S12, B2/S34H, 345/2/4, B2/S/C3
 * and g3b2s. */
#include <stdio.h>

#include "io/span.h"
#include "life/rules/notation.h"

/* The births or the survivals. */
typedef struct half {
    int letter; /* 'B', 'S', or 0 for none */
    uint16_t letters[9];
    const char *places[9]; /* of each count, if it is there */
    const char *first_letter;
} half;

static bool take_letters(lf_rule_cursor *text, half *taken, int count) {
    const char *known = lf_letters_of(count);
    const char *start = text->at;
    bool is_inverted = *text->at == '-';
    uint16_t letters = 0;
    for (text->at += is_inverted; *text->at; text->at++) {
        int letter = tolower((unsigned char)*text->at);
        if (!strchr(lf_letters_of(4), letter)) break;
        if (!strchr(known, letter))
            return lf_refuse_rule(text, "the count %d takes %s%s", count,
                                  *known ? "only the letters " : "no letters", known);
        letters |= (uint16_t)(1 << (strchr(known, letter) - known));
    }
    if (text->at > start && !taken->first_letter) taken->first_letter = start;
    taken->letters[count] |= is_inverted || !letters ? lf_all_letters(count) & ~letters : letters;
    return true;
}

static bool take_half(lf_rule_cursor *text, half *taken) {
    *taken = (half){lf_take_sign(text, "B") ? 'B' : lf_take_sign(text, "S") ? 'S' : 0};
    while (isdigit((unsigned char)*text->at)) {
        int count = *text->at - '0';
        if (count > 8) return lf_refuse_rule(text, "a cell has only 8 neighbours");
        taken->places[count] = text->at++;
        if (!take_letters(text, taken, count)) return false;
    }
    return true;
}

static bool take_slash(lf_rule_cursor *text) {
    return lf_take_sign(text, "/") || lf_take_sign(text, "_");
}

static void take_neighbourhood(lf_rule_cursor *text, int *neighbours) {
    if (*neighbours != LF_MOORE) return;
    *neighbours = lf_take_sign(text, "H")   ? LF_HEXAGONAL
                  : lf_take_sign(text, "V") ? LF_VON_NEUMANN
                                            : LF_MOORE;
}

/* The neighbourhood may stand before the states or after them. */
static bool take_ending(lf_rule_cursor *text, lf_any_rule *rule, int *neighbours) {
    take_neighbourhood(text, neighbours);
    bool has_slash = !rule->extra_states && take_slash(text);
    bool has_letter =
        !rule->extra_states && (lf_take_sign(text, "G") || (has_slash && lf_take_sign(text, "C")));
    if ((has_slash || has_letter) && !lf_take_states(text, rule)) return false;
    take_neighbourhood(text, neighbours);
    return lf_expect_end(text);
}

static bool fits_neighbourhood(lf_rule_cursor *text, const half *taken, int neighbours) {
    int most = __builtin_popcount((unsigned)neighbours);
    for (int count = most + 1; count <= 8; count++)
        if ((text->at = taken->places[count]))
            return lf_refuse_rule(text, "a cell has only %d neighbours here", most);
    text->at = taken->first_letter;
    return neighbours == LF_MOORE || !text->at ||
           lf_refuse_rule(text, "letters go only with all 8 neighbours");
}

/* "Banks-I" and "Sand" are names. */
static bool is_name(const char *text) {
    return isalpha((unsigned char)*text) &&
           (!strchr("BSGbsg", *text) ||
            (isalpha((unsigned char)text[1]) && !strchr("BSHVbshv", text[1])) ||
            (isalpha((unsigned char)text[1]) && isalpha((unsigned char)text[2]) && text[3]));
}

/* One letter tells both halves, and either half may be left out. Without any, survival is first. */
bool lf_parse_counts(lf_rule_cursor *text, lf_any_rule *rule) {
    if (is_name(text->at) || (lf_take_sign(text, "G") && !lf_take_states(text, rule))) return false;
    half halves[2];
    if (!take_half(text, &halves[0])) return false;
    bool has_slash = take_slash(text);
    const char *second = text->at;
    lf_counts counts = {LF_MOORE};
    if (!take_half(text, &halves[1])) return false;
    bool is_parted = has_slash || (halves[0].letter && (halves[1].letter || text->at == second));
    if (!is_parted || (halves[0].letter && halves[0].letter == halves[1].letter)) {
        text->at = second;
        return lf_refuse_rule(text, "expected births and survivals, as in B3/S23");
    }
    if (!take_ending(text, rule, &counts.neighbours)) return false;
    bool births_first = halves[0].letter == 'B' || halves[1].letter == 'S';
    for (int i = 0; i < 2; i++) {
        if (!fits_neighbourhood(text, &halves[i], counts.neighbours)) return false;
        memcpy(counts.letters[i == births_first], halves[i].letters, sizeof halves[i].letters);
    }
    if (!rule->extra_states && lf_rule_of_counts(&counts, &rule->counts)) return true;
    lf_table table = lf_table_of_counts(&counts);
    lf_set_table(rule, &table);
    return true;
}

/* As Golly does, it lists the letters that are missing if that is shorter. */
static char *put_half(char *text, const char *before, const uint16_t letters[9]) {
    text = lf_put_text(text, before);
    for (int count = 0; count <= 8; count++) {
        if (!letters[count]) continue;
        *text++ = (char)('0' + count);
        unsigned missing = lf_all_letters(count) & ~letters[count];
        if (!missing) continue;
        bool is_inverted = __builtin_popcount(missing) + 1 < __builtin_popcount(letters[count]);
        if (is_inverted) *text++ = '-';
        for (unsigned left = is_inverted ? missing : letters[count]; left; left &= left - 1)
            *text++ = lf_letters_of(count)[__builtin_ctz(left)];
    }
    *text = '\0';
    return text;
}

bool lf_spell_counts(const lf_table *table, int states, char *text) {
    static const struct {
        int neighbours;
        const char *suffix;
    } kinds[] = {{LF_VON_NEUMANN, "V"}, {LF_HEXAGONAL, "H"}, {LF_MOORE, ""}};
    /* A rule that ignores its neighbours fits every kind. */
    lf_counts counts = {LF_MOORE};
    bool is_plain = lf_counts_of_table(table, &counts) && lf_rule_of_counts(&counts, &(lf_rule){0});
    for (int i = is_plain ? 2 : 0; i < 3; i++) {
        counts.neighbours = kinds[i].neighbours;
        if (!lf_counts_of_table(table, &counts)) continue;
        text = put_half(text, states > 2 ? "" : "B", counts.letters[states > 2]);
        text = put_half(text, states > 2 ? "/" : "/S", counts.letters[states == 2]);
        if (states > 2) text += snprintf(text, sizeof "/256", "/%d", states & 0x1ff);
        lf_put_text(text, kinds[i].suffix);
        return true;
    }
    return false;
}
