#ifndef LF_LIFE_CENSUS_APGCODE_H
#define LF_LIFE_CENSUS_APGCODE_H

#include "life/census/trial.h"
#include "lifefast/census.h"

/* Tries the cells in a trial world, and gives "" if they are not back within `most` generations. An
 * object that is too large for a code gets one such as "ov_p30". */
lf_status lf_apgcode_of(lf_world *trial, lf_cells cells, uint64_t most, char code[LF_APGCODE_SIZE],
                        lf_error *error);

#endif
