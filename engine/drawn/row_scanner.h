/* Finds the cells in a line of a text grid, however a person or a spreadsheet spaced them. */
#ifndef LF_DRAWN_ROW_SCANNER_H
#define LF_DRAWN_ROW_SCANNER_H

#include "io/reader.h"

enum { LF_BAD_CELL = -1, LF_END_OF_ROW = -2 };

#define LF_SPACES " " LF_NO_BREAK_SPACE
/* Go programs put these beside the last moves. */
#define LF_MOVE_SIGNS "()123"

typedef struct lf_alphabet {
    const char *subject, *blank, *expected; /* for messages */
    /* The characters for each value, with the usual one first; NULL after the last. */
    const char *symbols[4];
    const char *others[2]; /* of which a drawing may use one for 0 or for 1 instead */
    const char *skipped;   /* between cells, beside blanks; may be NULL */
    const char *remark;    /* starts one at the end of a row; may be NULL */
    bool gaps_part_grids;  /* an empty line ends the grid */
    bool numeric;          /* cells may be longer, like 1.0 or true */
} lf_alphabet;

extern const lf_alphabet lf_matrix_alphabet, lf_ascii_alphabet;

typedef struct lf_cell_scanner {
    const lf_alphabet *alphabet;
    lf_span rest;
    lf_span cell; /* the last one scanned; empty where one was left out */
    bool by_character, decimal_commas, started;
    bool spaces_are_cells;
} lf_cell_scanner;

/* What a line holds, as far as it reads like a row. */
typedef struct lf_row_shape {
    int64_t cells;
    int64_t good;    /* of those */
    int64_t near;    /* bad ones that look like a good one: O for 0, l for 1 */
    int64_t letters; /* in the bad ones */
    int64_t digits;
    int64_t kinds; /* of byte */
    bool by_character;
} lf_row_shape;

/* The value that a character stands for, or LF_BAD_CELL. */
int lf_mark_value(const lf_alphabet *alphabet, lf_span character);

lf_span lf_without_remark(lf_span line, const lf_alphabet *alphabet);

lf_cell_scanner lf_scan_row(lf_span line, const lf_alphabet *alphabet);

/* The next cell's value, LF_BAD_CELL or LF_END_OF_ROW. */
int lf_scan_cell(lf_cell_scanner *scanner);

lf_row_shape lf_measure_row(lf_span line, const lf_alphabet *alphabet);

/* Whether the start of a line speaks for this alphabet. */
bool lf_is_mostly_cells(lf_span line, const lf_alphabet *alphabet);

/* Whether a line with bad cells, above rows of `width`, is a title and not a mistyped row. */
bool lf_is_title(lf_row_shape shape, int64_t width);

/* A word has two characters that are no cells, or is all letters and has one. */
bool lf_has_word(lf_span line, const lf_alphabet *alphabet);

/* Whether the line is a '#' comment or a Markdown fence. Where '#' is a cell too, a comment
 * needs words after it. */
bool lf_is_comment(lf_span line, const lf_alphabet *alphabet);

/* 0 or 1 for a number that equals it, "false" and "true"; else LF_BAD_CELL. */
int lf_numeric_cell(lf_span text);

#endif
