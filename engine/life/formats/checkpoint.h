/* A checkpoint is a PBM, RLE or macrocell file whose first comment is a record of the world:
 *
 *     #C life-fast checkpoint: generation=9 rule=B3/S23 edges=dead position=0,0 size=70x3 ...
 *
 * It is checked by making the record anew from what was read, so only its rule's spelling may
 * change. */
#ifndef LF_LIFE_FORMATS_CHECKPOINT_H
#define LF_LIFE_FORMATS_CHECKPOINT_H

#include "life/formats/formats.h"

#define LF_CHECKPOINT_MACROCELL "[M2] (life-fast checkpoint)"

/* Without its "#C ". */
lf_status lf_checkpoint_record(const lf_world *world, char record[LF_RECORD_SIZE], lf_error *error);

/* About the most memory that reading it back could take. For a grid, that holds whatever its cells
 * become. */
double lf_checkpoint_reading_bytes(const lf_world *world, lf_format format);

/* Whether a comment could be taken for a record. */
bool lf_resembles_record(lf_span comment);

/* Looks at the input without taking any. A damaged checkpoint is one too, as long as either end of
 * its record is left. */
bool lf_looks_like_checkpoint(lf_reader *reader, lf_format by_name);

/* After reading one, with that status. Takes the record out of the comments. */
lf_status lf_check_checkpoint(lf_reader *reader, lf_world *world, lf_status status);

#endif
