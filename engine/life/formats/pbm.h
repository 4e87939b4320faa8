/* Netpbm's bitmaps, with black for alive. P1 and P4 are read, and P4 is written:
 *
 *     P4
 *     # life-fast generation=10 rule=B3/S23 edges=dead
 *     70 3
 *     (rows of whole bytes, with the leftmost cell in the top bit) */
#ifndef LF_LIFE_FORMATS_PBM_H
#define LF_LIFE_FORMATS_PBM_H

#include "life/formats/formats.h"

/* Set the first two, and zero the rest. */
typedef struct lf_pbm {
    lf_reader *reader;
    lf_world *world;
    bool is_raw, has_rule;
    lf_any_rule rule;
    lf_edges edges;
    lf_joins joins;
    int64_t x, y; /* of its top left, on the infinite plane */
} lf_pbm;

/* The steps of lf_read_pbm(). The first starts the world as a grid, and the last gives it the rule,
 * the edges and the position that the file records. */
lf_status lf_read_pbm_head(lf_pbm *file);
lf_status lf_read_pbm_rows(lf_pbm *file);
lf_status lf_place_pbm(lf_pbm *file);

/* The steps of lf_write_pbm(). */
void lf_write_pbm_head(const lf_writing *to);
void lf_write_pbm_rows(const lf_world *grid, lf_output *output);

#endif
