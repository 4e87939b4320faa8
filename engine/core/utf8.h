#ifndef LF_CORE_UTF8_H
#define LF_CORE_UTF8_H

#include <stdbool.h>
#include <stdint.h>

/* The length of the character that starts at `at` and ends by `end`; 0 if that is no UTF-8. */
static inline int lf_utf8_decode(const char *at, const char *end, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = (unsigned char)*at;
    if (*code < 0x80) return 1;
    int length = 2 + (*code >= 0xe0) + (*code >= 0xf0);
    if (*code < 0xc2 || *code > 0xf4 || end - at < length) return 0;
    *code &= 0x7fU >> length;
    for (int i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80) return 0;
        *code = *code << 6 | (at[i] & 0x3fU);
    }
    bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code >= least[length] && *code <= 0x10ffff && !surrogate ? length : 0;
}

static inline bool lf_is_control(uint32_t code) {
    return code < ' ' || (code >= 0x7f && code < 0xa0);
}

#endif
