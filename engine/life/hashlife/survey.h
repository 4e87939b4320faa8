/* Tells from samples whether StreamLife would pay. */
#ifndef LF_LIFE_HASHLIFE_SURVEY_H
#define LF_LIFE_HASHLIFE_SURVEY_H

#include "life/hashlife/gosper.h"

bool lf_tree_has_ships(const lf_stepper *run, uint32_t root);

/* While the tree is being stepped, and the table of nodes is full. */
bool lf_streams_would_pay(const lf_stepper *run, uint32_t root);

#endif
