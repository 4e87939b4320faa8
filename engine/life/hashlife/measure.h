/* A tree's population, bounding box and checksum, with each distinct node measured once. */
#ifndef LF_LIFE_HASHLIFE_MEASURE_H
#define LF_LIFE_HASHLIFE_MEASURE_H

#include "life/hashlife/tree.h"

/* Fills in its size. */
lf_status lf_tree_measure(lf_tree *tree, const lf_nodes *table, lf_job *job, lf_error *error);

lf_status lf_tree_checksum(const lf_tree *tree, const lf_nodes *table, uint64_t *checksum,
                           lf_error *error);

/* See lf_tree_calls. The job is for its memory and kernels. */
lf_status lf_tree_count_squares(const lf_tree *tree, const lf_nodes *table, lf_job *job, int level,
                                lf_box places, lf_count_visitor *visit, void *context,
                                lf_error *error);

#endif
