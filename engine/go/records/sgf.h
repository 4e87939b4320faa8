/* Reads SGF as a stream of events, a batch at a time. Nesting is only counted, so any depth works.
 */
#ifndef LF_GO_RECORDS_SGF_H
#define LF_GO_RECORDS_SGF_H

#include "core/list.h"
#include "go/play/event.h"
#include "io/reader.h"

enum { LF_MOST_SGF_SIDE = 52 };

typedef enum lf_sgf_charset {
    LF_SGF_OTHER_CHARSET,
    LF_SGF_SINGLE_BYTES,
    LF_SGF_SHIFT_JIS,
    LF_SGF_GBK_OR_BIG5
} lf_sgf_charset;

/* The properties that tell about a game. */
enum {
    LF_INFO_CHARSET,
    LF_INFO_KOMI,
    LF_INFO_HANDICAP,
    LF_INFO_RESULT,
    LF_INFO_BLACK,
    LF_INFO_WHITE,
    LF_INFO_BLACK_RANK,
    LF_INFO_WHITE_RANK,
    LF_INFO_DATE,
    LF_INFO_PROPERTIES
};

/* The first value of one of those. Its bytes follow, as the file has them. */
typedef struct lf_kept_property {
    size_t which, size;
} lf_kept_property;

/* Set the first three, and zero the rest. */
typedef struct lf_sgf {
    lf_reader *reader;
    bool variations, skips_info;

    lf_list events;               /* a node's setups come before its moves */
    size_t batch_end;             /* in `events` */
    lf_list properties;           /* the bytes of those that are kept */
    unsigned unwanted_properties; /* a bit for each that is kept already, or skipped */
    int width, height;
    int64_t depth; /* 0 between games */
    bool past_main_line, size_is_final;
    bool is_balanced;       /* this game is known to close */
    int64_t unclosed_until; /* an offset, up to which a game was found not to */
    lf_sgf_charset charset;
    size_t node_start; /* in `events` */
    bool follows_text; /* which was skipped */
    bool white_starts; /* by PL; it counts only in a game without moves */
} lf_sgf;

/* Whether `text` starts with a '(' that opens a game, and is not just part of other text. */
bool lf_sgf_starts_game(lf_span text);

/* Skips what is left of the game and the text after it, and reads the next game's first batch, by
 * which its size is known. False at the end, and after a failure, which stays in the reader. */
bool lf_sgf_next_game(lf_sgf *sgf);

/* Replaces the events by the game's next batch. False at its end. */
bool lf_sgf_next_batch(lf_sgf *sgf);

/* Adds all the game's other events to those at hand. */
void lf_sgf_read_rest(lf_sgf *sgf);

/* Whether `text` starts with a '(' and a property that belongs in a game's first node. */
bool lf_sgf_starts_root(lf_span text);

/* At a '(' within a game: whether that is cut short, and the next one starts here. */
bool lf_sgf_meets_next_game(lf_sgf *sgf);

/* Once the reader's failure is cleared: goes past the rest of the game. */
void lf_sgf_skip_damage(lf_sgf *sgf);

/* At a '[': gives what lies before its ']', with escapes left in, and takes nothing. In a value
 * that `is_text`, people leave a ']' unescaped. */
lf_status lf_sgf_find_value(lf_reader *reader, lf_sgf_charset charset, bool is_text,
                            lf_span *value);

/* Blanks include the "\r\n" that the Fox server writes out in letters. */
lf_span lf_sgf_past_blanks(lf_span text);

/* For the value of CA. */
lf_sgf_charset lf_sgf_charset_named(lf_span name);

static inline bool lf_sgf_is_blank(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool lf_sgf_is_letter(int c) {
    return (unsigned)((c | 0x20) - 'a') < 26;
}

#endif
