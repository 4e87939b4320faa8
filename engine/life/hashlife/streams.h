/* StreamLife: steps streams of ships that pass each other without meeting every offset of the two.
 */
#ifndef LF_LIFE_HASHLIFE_STREAMS_H
#define LF_LIFE_HASHLIFE_STREAMS_H

#include "life/hashlife/gosper.h"

/* Like lf_step_nodes() for one node. The table's `lanes` must have room. */
bool lf_step_streams(lf_stepper *run, uint32_t node, uint32_t *result, int level);

#endif
