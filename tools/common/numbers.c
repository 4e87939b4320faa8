#include "numbers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Appends digits to *value. Returns how many, or -1 past 64 bits. */
static int take_digits(const char **text, uint64_t *value) {
    int count = 0;
    for (; isdigit((unsigned char)**text); ++*text, count++)
        if (__builtin_mul_overflow(*value, 10, value) ||
            __builtin_add_overflow(*value, **text - '0', value))
            return -1;
    return count;
}

static bool take(const char **text, char wanted) {
    bool found = tolower((unsigned char)**text) == wanted;
    *text += found;
    return found;
}

static bool multiply_by_power(uint64_t *value, uint64_t base, uint64_t exponent) {
    for (; exponent > 0 && *value != 0 && base != 1; exponent--)
        if (__builtin_mul_overflow(*value, base, value)) return false;
    return true;
}

static bool take_count(const char **text, uint64_t *count) {
    uint64_t exponent = 0;
    *count = 0;
    if (take_digits(text, count) < 1) return false;
    if (take(text, '^')) {
        uint64_t base = *count;
        *count = 1;
        return take_digits(text, &exponent) > 0 && multiply_by_power(count, base, exponent);
    }

    int decimals = take(text, '.') ? take_digits(text, count) : 0;
    if (decimals < 0) return false;
    if (!take(text, 'e')) return decimals == 0;
    take(text, '+');
    if (take_digits(text, &exponent) < 1) return false;
    for (; (uint64_t)decimals > exponent; decimals--, *count /= 10)
        if (*count % 10 != 0) return false;
    return multiply_by_power(count, 10, exponent - (uint64_t)decimals);
}

bool parse_count(const char *text, uint64_t *count) {
    return take_count(&text, count) && *text == '\0';
}

bool parse_size(const char *text, uint64_t *width, uint64_t *height) {
    if (!take_count(&text, width)) return false;
    *height = *width;
    return *text == '\0' || (take(&text, 'x') && parse_count(text, height));
}

bool parse_bytes(const char *text, uint64_t *bytes) {
    static const char prefixes[] = "kmgtp";
    if (!isdigit((unsigned char)text[0])) return false;
    char *unit = NULL;
    double amount = strtod(text, &unit);
    const char *prefix = *unit ? strchr(prefixes, tolower((unsigned char)*unit)) : NULL;
    if (prefix) {
        amount *= (double)(UINT64_C(1024) << (10 * (prefix - prefixes)));
        unit += 1 + (unit[1] == 'i');
    }
    if ((*unit && strcasecmp(unit, "b") != 0) || amount < 1 || amount >= 0x1p63) return false;
    *bytes = (uint64_t)amount;
    return true;
}
