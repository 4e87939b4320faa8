/* Finds the next game after a damaged one. */
#include "go/records/sgf.h"

#include "core/bits.h"

enum { LOOKAHEAD = 16 };

bool lf_sgf_starts_root(lf_span text) {
    static const char *const names[] = {"GM[", "FF[", "SZ[", "CA[", "AP["};
    if (!lf_starts_with(text, "(")) return false;
    text = lf_sgf_past_blanks((lf_span){text.at + 1, text.end});
    if (!lf_starts_with(text, ";")) return false;
    text = lf_sgf_past_blanks((lf_span){text.at + 1, text.end});
    for (size_t i = 0; i < LF_COUNT(names); i++)
        if (lf_starts_with(text, names[i])) return true;
    return false;
}

/* Stops where its brackets close, or at what can only be another game. */
void lf_sgf_skip_damage(lf_sgf *sgf) {
    lf_reader *reader = sgf->reader;
    bool in_value = false;
    for (int c; sgf->depth > 0 && (c = lf_reader_peek(reader)) != LF_END_OF_INPUT;
         lf_reader_next(reader)) {
        if (c == '(' && lf_sgf_starts_root(lf_reader_window(reader, LOOKAHEAD))) break;
        in_value = c == '[' || (in_value && c != ']');
        if (!in_value) sgf->depth += (c == '(') - (c == ')');
    }
    sgf->depth = 0;
}
