/* A world's cells, whichever store holds them. */
#ifndef LF_LIFE_CELLS_H
#define LF_LIFE_CELLS_H

#include "life/world.h"

/* A grid's row lasts until the next call for that world. Rows are cheapest in order. */
const uint64_t *lf_world_row(const lf_world *grid, int64_t y);
uint64_t *lf_world_edit_row(lf_world *grid, int64_t y);

/* 0 outside the grid. */
int lf_world_state_at(const lf_world *world, int64_t x, int64_t y);

/* Brings the patch's live cells to life. */
lf_status lf_world_add(lf_world *world, const lf_patch *patch, lf_error *error);

/* After lf_world_start_tree(): see lf_tree_calls. */
lf_status lf_world_add_quad(lf_world *world, const lf_quad *quad, lf_error *error);
int64_t lf_world_quad_level(lf_world *world, uint64_t number);

/* Must follow the last row, patch or quad that is added. */
lf_status lf_world_finish(lf_world *world, lf_error *error);

/* Each takes what memory it needs for a moment from `room`. Words come in reading order. A grid's
 * quads have its middle at (0, 0), as in Golly. */
lf_status lf_world_visit_words(const lf_world *world, lf_word_visitor *visit, void *context,
                               lf_budget room, lf_error *error);
lf_status lf_world_list_quads(const lf_world *world, lf_quad_visitor *visit, void *context,
                              lf_budget room, lf_error *error);

/* How many blocks of the infinite plane it takes up. */
double lf_world_blocks(const lf_world *world);

lf_status lf_world_checksum(const lf_world *world, uint64_t *checksum, lf_error *error);

#endif
