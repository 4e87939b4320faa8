/* What the rest of the library may do with a world, beyond the public calls. */
#ifndef LF_LIFE_WORLD_H
#define LF_LIFE_WORLD_H

#include "core/list.h"
#include "life/store.h"
#include "lifefast/format.h"

/* What a world's file said, beside its cells and rule. */
typedef struct lf_notes {
    lf_format format;
    bool is_checkpoint;
    bool is_bare_rectangle; /* of dots and stars, with nothing to say that it is a pattern */
    lf_box frame;           /* the size that it gave an infinite pattern; may be empty */
    lf_list comments;       /* lines, each after its tag: see lf_pattern_comment() */
} lf_notes;

/* Until lf_world_start() or lf_world_start_tree(), it has no cells to ask about. */
lf_status lf_world_new(lf_world **world, const lf_chooser *chooser, const lf_settings *settings,
                       lf_error *error);

/* Returns `status`, and first frees and clears *world if that is a failure. */
lf_status lf_world_keep_if(lf_status status, lf_world **world);

/* lf_world_create(), in the stores that this chooser gives. */
lf_status lf_world_create_with(const lf_chooser *chooser, lf_world **world, int64_t width,
                               int64_t height, const lf_settings *settings, lf_error *error);

/* An empty world with another's rule, generation and settings. */
lf_status lf_world_like(lf_world **made, const lf_world *model, lf_topology topology, bool as_tree,
                        lf_error *error);

/* Gives a world the cells and the generation of a copy of it. A failure changes nothing. */
lf_status lf_world_assign(lf_world *world, const lf_world *from, lf_error *error);

lf_status lf_check_grid_size(int64_t width, int64_t height, lf_error *error);

const lf_chooser *lf_world_chooser(const lf_world *world);
lf_engine lf_world_asked_engine(const lf_world *world);
lf_job *lf_world_job(const lf_world *world);
lf_notes *lf_world_notes(const lf_world *world);
lf_topology lf_world_topology(const lf_world *world);
const lf_any_rule *lf_world_any_rule(const lf_world *world);
lf_compiled_rule *lf_world_compiled_rule(lf_world *world);
/* For a rule whose states the world's planes and cells already suit. */
void lf_world_assume_rule(lf_world *world, const lf_any_rule *rule);
/* Cells of a state that the rule lacks die. */
lf_status lf_world_use_rule(lf_world *world, const lf_any_rule *rule, lf_error *error);
void lf_world_set_generation(lf_world *world, uint64_t generation);

/* For the files of life/ itself. Formats use the calls of cells.h. */
lf_store *lf_world_store(const lf_world *world);

/* Each drops all cells. A grid with a height of 0 gets its rows from lf_world_add_row(). */
lf_status lf_world_start(lf_world *world, lf_topology topology, lf_error *error);
lf_status lf_world_start_tree(lf_world *world, lf_error *error);

/* `expected_height`, 0 if unknown, is a guess that saves regrowing. */
lf_status lf_world_add_row(lf_world *world, int64_t expected_height, lf_error *error);

/* Moves every cell into a new topology, which must have room for them. A failure changes nothing.
 */
lf_status lf_world_move(lf_world *world, lf_topology topology, int64_t dx, int64_t dy,
                        lf_error *error);

/* Each makes a world of the same cells for a moment's use, with its memory from `room`: a grid of a
 * window that holds them all, and the infinite plane as a tree or as blocks, with a grid's middle
 * at (0, 0). It cannot be stepped. */
lf_status lf_world_crop(lf_world **made, const lf_world *world, lf_box window, lf_budget room,
                        lf_error *error);
lf_status lf_world_recast(lf_world **made, const lf_world *world, bool as_tree, lf_budget room,
                          lf_error *error);

#endif
