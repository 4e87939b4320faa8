/* What people and programs draw round a grid:
 *
 *         A B C          a border
 *       +-------+        a border
 *     2 | . X . | 2  Black has captured 3 stones
 *     ^ ^ ^^^^^ ^    ^
 *     | | cells |    a note
 *     | '- bars-'
 *     a label                    Sensei's Library also starts every line with "$$". */
#ifndef LF_DRAWN_FRAME_H
#define LF_DRAWN_FRAME_H

#include "io/span.h"

enum { LF_DOLLARS = 1, LF_ROW_LABEL = 2, LF_LEFT_BAR = 4, LF_RIGHT_BAR = 8, LF_FRAME_KINDS = 16 };

typedef struct lf_framed_line {
    lf_span cells, note;
    unsigned frame; /* the parts that it has */
    int64_t label;
} lf_framed_line;

lf_framed_line lf_unframe(lf_span line);

bool lf_is_ruled(lf_span line);

/* How many columns the line gives letters or numbers to; 0 if it is no such line. */
int64_t lf_count_columns(lf_span line);

static inline bool lf_is_border(lf_span line) {
    return lf_is_ruled(line) || lf_count_columns(line) > 0;
}

#endif
