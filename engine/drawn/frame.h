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

/* A ruled line, or the columns' letters or numbers. */
bool lf_is_border(lf_span line);

#endif
