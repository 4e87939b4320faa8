#ifndef LF_LIFE_WORLD_H
#define LF_LIFE_WORLD_H

#include "core/plane.h"
#include "kernels/job.h"
#include "life/hashlife/tree.h"
#include "life/sparse/tiles.h"
#include "life/waiting.h"
#include "lifefast/format.h"
#include "lifefast/world.h"

/* Between calls a grid's cells are in `plane`. The infinite plane's are in `tree` if there is one,
 * and else in `tiles`, or in `waiting` where grids are remote. The other stores are empty. */
struct lf_world {
    lf_job job;
    lf_plane plane;
    lf_tiles tiles;
    lf_tree *tree;
    lf_waiting *waiting; /* which can only be measured, and made a grid */
    lf_box frame;        /* the size that an infinite pattern's file gave; may be empty */
    lf_list comments;    /* lines, each after its tag: see lf_pattern_comment() */
    const char *record;  /* a comment to go first, while a checkpoint is written; else NULL */
    lf_engine engine, last_engine;
    uint64_t run_start, run_length; /* of the call to lf_world_step() */
    lf_rule rule;
    lf_edges edges;
    uint64_t generation;
    lf_format format;
    lf_block scratch; /* kept between calls, so that short ones need not allocate */
};

/* A world whose plane is still to be made. */
lf_status lf_world_new(lf_world **world, const lf_settings *settings, lf_error *error);

/* lf_world_create(), with its grids elsewhere unless `remote` is NULL. */
lf_status lf_world_create_at(const lf_remote_calls *remote, lf_world **world, int64_t width,
                             int64_t height, const lf_settings *settings, lf_error *error);

lf_status lf_check_grid_size(int64_t width, int64_t height, lf_error *error);

/* Each advances to generation `target`, and stops at a whole generation if it fails. */
lf_status lf_dense_step(lf_world *world, uint64_t target, lf_error *error);
lf_status lf_naive_step(lf_world *world, uint64_t target, lf_error *error);
lf_status lf_naive_infinite_step(lf_world *world, uint64_t target, lf_error *error);
lf_status lf_bounded_step(lf_world *world, uint64_t target, lf_error *error);
lf_status lf_infinite_step(lf_world *world, uint64_t target, lf_error *error);

lf_status lf_report_stepping(const lf_world *world, lf_error *error);

/* Move an infinite world's cells to that store, unless they are there. */
lf_status lf_world_into_tiles(lf_world *world, lf_error *error);
lf_status lf_world_into_tree(lf_world *world, lf_error *error);

/* Add live cells to the tiles, at any place in the world. Rows must lie in one row of tiles. */
lf_status lf_world_add_rows(lf_world *world, int64_t x, int64_t y, const uint64_t *rows,
                            int64_t count, lf_error *error);
lf_status lf_world_add_word(lf_world *world, int64_t x, int64_t y, uint64_t word, lf_error *error);
lf_status lf_world_add_plane(lf_world *world, const lf_plane *plane, int64_t x, int64_t y,
                             lf_error *error);

/* The block that holds a cell of the world. Returns the cell's row in it. */
int64_t lf_world_fetch_block(const lf_world *world, int64_t x, int64_t y, uint64_t rows[64]);

/* Replaces it, on the infinite plane. The second must follow the last such call, with its status.
 */
lf_status lf_world_put_block(lf_world *world, int64_t x, int64_t y, const uint64_t rows[64],
                             lf_error *error);
lf_status lf_world_end_puts(lf_world *world, lf_status status, lf_error *error);

void lf_plane_visit_words(const lf_plane *plane, lf_word_visitor *visit, void *context);
lf_status lf_world_visit_words(const lf_world *world, lf_word_visitor *visit, void *context,
                               lf_error *error);

/* A new plane of a window that holds every live cell. */
lf_status lf_world_to_plane(const lf_world *world, lf_box window, lf_plane *plane,
                            lf_budget *budget, lf_error *error);

/* The grid, or the frame grown to hold the cells; never empty. */
lf_box lf_world_frame(const lf_world *world);

/* Make the world a grid: with (x, y) at its top left, or with `frame` in its middle. */
lf_status lf_world_bound(lf_world *world, int64_t x, int64_t y, int64_t width, int64_t height,
                         lf_edges edges, lf_error *error);
lf_status lf_world_centre(lf_world *world, lf_box frame, int64_t width, int64_t height,
                          lf_edges edges, lf_error *error);

void lf_world_drop_cells(lf_world *world);

#endif
