/* Looks ahead at a grid that is drawn as text, to find its frame, its marks and its size line. */
#ifndef LF_DRAWN_DRAWING_H
#define LF_DRAWN_DRAWING_H

#include "drawn/frame.h"
#include "drawn/row_scanner.h"

enum { LF_MARK_SIZE = 5 };

/* What spaces are in a grid that has no mark for a dead cell or an empty point. */
typedef enum lf_spaces {
    LF_SPACES_NO_MATTER,
    LF_SPACES_ARE_CELLS,
    LF_SPACES_ARE_GAPS, /* "# # #" in every row, or one indent before full rows of stones */
    LF_SPACES_IN_DOUBT  /* "#   #": every other one may be a gap */
} lf_spaces;

/* It points into itself, so do not copy one. Lines count as the reader counts them. */
typedef struct lf_drawing {
    lf_alphabet alphabet;
    unsigned frame; /* the parts that each row has */
    lf_spaces spaces;
    int64_t width;               /* of the longest row, where spaces are cells */
    bool has_marks[2];           /* for 0, and for anything else */
    bool has_title, has_gaps;    /* text above the first row, and spaces or commas within one */
    char marks[2][LF_MARK_SIZE]; /* that replace the usual ones for 0 and 1 */
    char rival[LF_MARK_SIZE];    /* without a mark for 0, a second one that could be 1 */
    char expected[2 * LF_MARK_SIZE + 16];
    bool keeps_empty_lines;             /* as rows, since the size says so */
    int64_t first_line;                 /* of the rows */
    int64_t size[2];                    /* in either order; 0 without a size line */
    int64_t size_line, after_size_line; /* the lines that give it */
} lf_drawing;

/* Takes no input. */
void lf_survey_drawing(lf_reader *reader, const lf_alphabet *alphabet, lf_drawing *drawing);

/* Whether it is one or two numbers, such as "4 6", "4,6" or "4x6". */
bool lf_is_size_line(lf_span line);

/* Makes this the only mark for 0 or for 1. */
void lf_choose_mark(lf_drawing *drawing, int value, lf_span text);

#endif
