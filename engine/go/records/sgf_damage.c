/* Finds the next game after a damaged one. */
#include "go/records/sgf.h"

#include "core/bits.h"

enum { LOOKAHEAD = 16, LONGEST_SCAN = 1 << 20 };

bool lf_sgf_starts_root(lf_span text) {
    static const char *const names[] = {"GM[", "FF[", "SZ[", "CA[", "AP[", "ST[", "PB[",
                                        "PW[", "BR[", "WR[", "EV[", "GN[", "DT[", "KM[",
                                        "HA[", "RE[", "RU[", "PC[", "TM[", "US[", "SO["};
    if (!lf_starts_with(text, "(")) return false;
    text = lf_sgf_past_blanks((lf_span){text.at + 1, text.end});
    if (!lf_starts_with(text, ";")) return false;
    text = lf_sgf_past_blanks((lf_span){text.at + 1, text.end});
    for (size_t i = 0; i < LF_COUNT(names); i++)
        if (lf_starts_with(text, names[i])) return true;
    return false;
}

static bool closes(lf_span text, int64_t depth) {
    for (bool in_value = false; text.at < text.end && depth > 0; text.at++) {
        char c = *text.at;
        in_value = c == '[' || (in_value && c != ']');
        if (!in_value) depth += (c == '(') - (c == ')');
        text.at += in_value && c == '\\' && text.at + 1 < text.end;
    }
    return depth == 0;
}

/* A variation may start as a game does, but then the brackets balance. Each answer holds for all
 * the text that was scanned for it, so that no text is scanned over and over. */
bool lf_sgf_meets_next_game(lf_sgf *sgf) {
    lf_reader *reader = sgf->reader;
    if (sgf->is_balanced || !lf_sgf_starts_root(lf_reader_window(reader, LOOKAHEAD))) return false;
    if (lf_reader_offset(reader) < sgf->unclosed_until) return true;
    lf_span ahead;
    for (int64_t size = LOOKAHEAD;; size *= 4) {
        ahead = lf_reader_window(reader, size);
        sgf->is_balanced = closes(ahead, sgf->depth);
        if (sgf->is_balanced || size >= LONGEST_SCAN || lf_span_size(ahead) < size) break;
    }
    if (!sgf->is_balanced) sgf->unclosed_until = lf_reader_offset(reader) + lf_span_size(ahead);
    return !sgf->is_balanced;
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
