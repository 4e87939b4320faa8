/* Gives a store's cells to one of a rule with other states. */
#ifndef LF_LIFE_STATES_H
#define LF_LIFE_STATES_H

#include "life/store.h"

/* Replaces *store by one with job->planes, made by the chooser. The states that `to` lacks become
 * 0, except that a History rule's live ones become 1. A failure changes nothing. */
lf_status lf_store_restate(lf_store **store, const lf_chooser *chooser, lf_topology topology,
                           const lf_any_rule *from, const lf_any_rule *to, lf_error *error);

#endif
