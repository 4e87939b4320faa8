/* What the formats of the infinite plane share. */
#ifndef LF_LIFE_FORMATS_PATTERN_H
#define LF_LIFE_FORMATS_PATTERN_H

#include "life/formats/formats.h"

/* What a file says beside its cells. Set the first two, and zero the rest. */
typedef struct lf_pattern {
    lf_reader *reader;
    lf_world *world;
    bool is_marked;       /* see lf_marked_rule_suffix() */
    bool has_boundary;    /* a cell of state 6 under such a rule */
    lf_topology topology; /* that its rule names */
    bool has_position;    /* in a grid, from its middle */
    lf_topology filled;   /* that the cells go into meanwhile */
    int64_t x, y;         /* of the row or the word at hand */
    uint64_t *row;        /* in a grid */
    /* On the infinite plane: cells that the world has yet to get, in each plane and in any. */
    uint64_t words[LF_MOST_PLANES], word;
} lf_pattern;

typedef struct lf_state_run {
    int64_t x, y, length;
    int64_t state; /* not 0 */
} lf_state_run;

/* Leaves the world infinite and empty. */
lf_status lf_pattern_start(lf_pattern *pattern, bool as_tree);

/* A rule as files spell it, with its grid after a colon, and perhaps words after that. */
lf_status lf_pattern_rule(lf_pattern *pattern, lf_span text, int64_t line);
lf_status lf_pattern_generation(lf_pattern *pattern, lf_span text, int64_t line);

/* `tag` is 'N' for the name, 'O' for the author and 'C' for a comment. */
lf_status lf_pattern_comment(lf_pattern *pattern, char tag, lf_span text);

/* Warns that it is. */
void lf_pattern_skip_text(const lf_pattern *pattern, lf_span text, int64_t line);

/* Takes "key = value" off the start of the text. */
bool lf_take_field(lf_span *text, lf_span *key, lf_span *value);

/* Sets the width and the height if it gives them. */
lf_status lf_read_rle_header(lf_pattern *pattern, lf_span text, int64_t line, int64_t size[2]);

bool lf_is_rule(lf_span text);

/* A line such as "#C text" or "#R 23/36", by its second character. */
lf_status lf_pattern_hash_line(lf_pattern *pattern, lf_span line, int64_t number);

/* For a file whose cells come in reading order, before the first: makes the grid now if their
 * place in it is known. */
lf_status lf_pattern_expect_rows(lf_pattern *pattern);

/* Makes *state the one that the world gets for it, or fails if the rule lacks it. */
lf_status lf_pattern_state(lf_pattern *pattern, int64_t *state, lf_place place);

lf_status lf_pattern_run(lf_pattern *pattern, const lf_state_run *run, lf_place place);

/* Puts the cells in their grid, if the rule names one. */
lf_status lf_pattern_finish(lf_pattern *pattern);

/* Each of the three is put before the comments of its tag. */
void lf_write_comments(const lf_writing *to, const char *name, const char *author,
                       const char *comment);

/* "B3/S23", or "B3/S23:T10,20" for a grid. */
void lf_write_rule(const lf_writing *to);

#endif
