/* Between a tree and a list of quads. */
#ifndef LF_LIFE_HASHLIFE_QUADS_H
#define LF_LIFE_HASHLIFE_QUADS_H

#include "core/list.h"
#include "life/hashlife/tree.h"

/* `added` starts empty, and remembers the quads so far. */
lf_status lf_quads_add(lf_list *added, lf_worker *worker, const lf_quad *quad, lf_error *error);
int64_t lf_quads_level(const lf_list *added, const lf_nodes *table, uint64_t number);

/* Makes the last of them the tree's root, and empties the list. */
lf_status lf_quads_plant(lf_list *added, lf_tree *tree, lf_worker *worker, lf_error *error);

lf_status lf_quads_list(const lf_tree *tree, const lf_nodes *table, lf_quad_visitor *visit,
                        void *context, lf_budget *budget, lf_error *error);

#endif
