/* Tells a gzip bomb from a large empty grid. They expand alike, but the grid has memory to show for
 * its text, and not so many lines. */
#ifndef LF_IO_EXPANSION_H
#define LF_IO_EXPANSION_H

#include "lifefast/records.h"

struct lf_reader;

typedef struct lf_expansion {
    const lf_record_totals *played; /* NULL unless the input is Go */
    double most_built;
    /* From when it began to expand so much. */
    uint64_t taken_before;
    double built_before;
} lf_expansion;

/* Fails the reader if its input is a gzip that has passed a limit. */
lf_status lf_check_expansion(struct lf_reader *reader);

#endif
